package solver_test

import (
	"fmt"
	"iter"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"fates/model"
	"fates/solver"
)

// arena is a game written out. A state with no moves stops.
type arena struct {
	moves  [][]arenaMove
	rivals []bool
	finals []*big.Rat
}

type arenaMove struct {
	row    map[int]*big.Rat
	reward *big.Rat
}

// arenaKind says what a random arena may have.
type arenaKind struct {
	rival, rewards, signed bool
	stiffness              int
}

// randomArena has few distinct numbers and many certain moves, so that ties and end components are common.
func randomArena(random *rand.Rand, states int, kind arenaKind) *arena {
	const endings = 3
	a := &arena{make([][]arenaMove, states+endings), make([]bool, states+endings), make([]*big.Rat, states+endings)}
	amount := func() *big.Rat {
		if kind.signed {
			return big.NewRat(random.Int64N(5)-2, 2)
		}
		return big.NewRat(random.Int64N(3), 2)
	}
	for state := range a.moves {
		a.finals[state], a.rivals[state] = amount(), kind.rival && random.IntN(2) == 0
		for choice := random.IntN(3); state < states && choice >= 0; choice-- {
			move := arenaMove{randomTable(random, states, 1+random.IntN(3), kind.stiffness).rows[0], new(big.Rat)}
			if kind.rewards && random.IntN(2) == 0 {
				move.reward = amount()
			}
			a.moves[state] = append(a.moves[state], move)
		}
	}
	return a
}

func (a *arena) Shape() model.Shape {
	return model.Shape{Words: 1, Rewards: []string{"score"}, Signed: []string{"score"}}
}

func (a *arena) NewStepper(fractions *model.Fractions) model.Stepper {
	return arenaStepper{a, fractions}
}

type arenaStepper struct {
	*arena
	fractions *model.Fractions
}

// Start adds every state, so that each keeps its number.
func (s arenaStepper) Start(add func(model.State, model.Fraction) error) error {
	for state := range s.moves {
		if err := add(model.State{uint64(state)}, model.One); err != nil {
			return err
		}
	}
	return nil
}

func (s arenaStepper) Step(from model.State, row *model.Row) error {
	state := int(from[0])
	if s.moves[state] == nil {
		row.Earn(0, s.fractions.Of(s.finals[state]))
		row.Stop(outcomeOf(state))
	}
	if s.rivals[state] {
		row.Rival()
	}
	for i, move := range s.moves[state] {
		if len(s.moves[state]) > 1 {
			row.Choose(fmt.Sprint(i))
		}
		row.Earn(0, s.fractions.Of(move.reward))
		for _, to := range slices.Sorted(maps.Keys(move.row)) {
			row.To(model.State{uint64(to)}, s.fractions.Of(move.row[to]))
		}
	}
	return nil
}

func arenaMeasure(chain *model.Chain, endless solver.EndlessValue) solver.Measure {
	score := func(state int) model.Fraction { return chain.Reward(0, state) }
	return solver.Measure{
		Each: score, Final: score, Endless: endless,
		EachChoice: func(_ int, choice model.Choice) model.Fraction { return choice.Rewards[0] },
	}
}

func (a *arena) everyState() []int {
	states := make([]int, len(a.moves))
	for state := range states {
		states[state] = state
	}
	return states
}

// extended is a fraction, or an infinity of some sign.
type extended struct {
	value *big.Rat
	sign  int
}

func (x extended) cmp(y extended) int {
	if x.sign != 0 || y.sign != 0 {
		return x.sign - y.sign
	}
	return x.value.Cmp(y.value)
}

func (x extended) String() string {
	if x.sign != 0 {
		return fmt.Sprintf("%+d × infinity", x.sign)
	}
	return x.value.RatString()
}

// isIn reports whether a number is this infinity, or has this fraction within its bounds.
func (x extended) isIn(n solver.Number) bool {
	lower, upper := n.Bounds()
	if x.sign != 0 {
		return x.sign > 0 && upper == nil || x.sign < 0 && lower == nil
	}
	return !n.IsInf() && (lower == nil || lower.Cmp(x.value) <= 0) && (upper == nil || upper.Cmp(x.value) >= 0)
}

// strategies yields every way to fill in the picks of one side.
func (a *arena) strategies(picks []int, rival bool) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		var fill func(state int) bool
		fill = func(state int) bool {
			if state == len(picks) {
				return yield(picks)
			}
			if a.rivals[state] != rival || a.moves[state] == nil {
				return fill(state + 1)
			}
			for picks[state] = range a.moves[state] {
				if !fill(state + 1) {
					return false
				}
			}
			return true
		}
		fill(0)
	}
}

// played is the chain of some picks, with what each state earns.
type played struct {
	table
	earns []*big.Rat
}

func (a *arena) play(picks []int) *played {
	p := &played{table{make([]map[int]*big.Rat, len(picks))}, slices.Clone(a.finals)}
	for state, moves := range a.moves {
		if moves != nil {
			p.rows[state], p.earns[state] = moves[picks[state]].row, moves[picks[state]].reward
		}
	}
	return p
}

func (p *played) isRecurrent(state int) bool {
	returns := p.reaches(func(other int) bool { return other == state })
	return p.rows[state] != nil && !p.reaches(func(other int) bool { return !returns[other] })[state]
}

// gainSign is the sign of what is earned from a recurrent state until the run is back.
func (p *played) gainSign(state int) int {
	cut := table{append(slices.Clone(p.rows), p.rows[state])}
	earns := append(slices.Clone(p.earns), p.earns[state])
	cut.rows[state], earns[state] = nil, new(big.Rat)
	return cut.naive(func(state int) *big.Rat { return earns[state] })[len(p.rows)].Sign()
}

// values needs the recurrent states to earn nothing negative, unless endless is infinite.
func (p *played) values(endless extended) []extended {
	stopped, earns, infinite := table{slices.Clone(p.rows)}, slices.Clone(p.earns), make([]bool, len(p.rows))
	for state := range p.rows {
		if p.isRecurrent(state) {
			stopped.rows[state], earns[state], infinite[state] = nil, endless.value, endless.sign != 0 || p.earns[state].Sign() != 0
		}
	}
	infinite = p.reaches(func(state int) bool { return infinite[state] })
	values := make([]extended, len(p.rows))
	for state, value := range stopped.naive(func(state int) *big.Rat { return earns[state] }) {
		if values[state].value = value; infinite[state] {
			values[state].sign = 1 + min(2*endless.sign, 0)
		}
	}
	return values
}

// bestOf is each state's best value over some lists of them.
func bestOf(sign int, lists iter.Seq[[]extended]) (best []extended) {
	for values := range lists {
		if best == nil {
			best = values
		}
		for state, value := range values {
			if sign*value.cmp(best[state]) > 0 {
				best[state] = value
			}
		}
	}
	return best
}

// bestReply is what some picks earn against the other side's best, who wants the given sign.
func (a *arena) bestReply(picks []int, rival bool, sign int, endless extended) []extended {
	return bestOf(sign, func(yield func([]extended) bool) {
		for both := range a.strategies(slices.Clone(picks), rival) {
			yield(a.play(both).values(endless))
		}
	})
}

// optimum enumerates the strategies. The player wants the given sign.
func (a *arena) optimum(sign int, endless extended) []extended {
	return bestOf(sign, func(yield func([]extended) bool) {
		for picks := range a.strategies(make([]int, len(a.moves)), false) {
			yield(a.bestReply(picks, true, -sign, endless))
		}
	})
}

// unlimited finds the states from which a lone player can circle with a gain, without ever losing the way to end the run.
func (a *arena) unlimited(sign int, optimum []extended) []bool {
	found := make([]bool, len(a.moves))
	for picks := range a.strategies(make([]int, len(a.moves)), false) {
		p := a.play(picks)
		isDoomed := p.reaches(func(state int) bool { return optimum[state].sign != 0 })
		gains := make([]bool, len(found))
		for state := range gains {
			gains[state] = !isDoomed[state] && p.isRecurrent(state) && p.gainSign(state) == sign
		}
		for state, reaches := range p.reaches(func(state int) bool { return gains[state] }) {
			found[state] = found[state] || reaches && !isDoomed[state]
		}
	}
	return found
}

// canBeEndless reports whether some picks keep a run going, through a reward if that is asked for.
func (a *arena) canBeEndless(earning bool) bool {
	for own := range a.strategies(make([]int, len(a.moves)), false) {
		for picks := range a.strategies(own, true) {
			p := a.play(picks)
			for state := range picks {
				if (!earning || p.earns[state].Sign() != 0) && p.isRecurrent(state) {
					return true
				}
			}
		}
	}
	return false
}
