package game

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"

	"fates/internal/final"
	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/layers"
	"fates/model"
	"fates/model/query"
)

// tracker is the model of one program of a game.
type tracker struct {
	*beginning
	game    *Game
	program *machine.Program
	words   int
	// results has, for each need, its place among what a Stop holds, or 0 if it is earned.
	results []int
	// sketch is a quick abstraction, or nil. The proofs take longer, and are made only if a bound is asked for.
	sketch func() *abstraction
	proofs func() []*abstraction
	// earning has, for what is asked, the proofs of a program that earns it instead, or nil.
	earning func() [][]*abstraction
	// turning is the same model by turns, or nil.
	turning func() *tracker
	// firstFault is the fault with the shortest run, or nil if that is too far to find.
	firstFault func() error
	reader     *reader
	// sum is as in machine.Stepper.
	sum []machine.Weight
	// isFinite says that its chain is known to have an end.
	isFinite bool
}

// Track implements query.Game.
func (g *Game) Track(needs []query.Need) (query.Tracker, error) { return g.track(needs) }

func (g *Game) track(needs []query.Need) (*tracker, error) {
	request, results := code.Request{Ceilings: map[string]int{}}, make([]int, len(needs))
	for i, need := range needs {
		tally := g.tally(need.Name)
		if !need.Earned {
			request.Asked = append(request.Asked, need.Name)
			if results[i] = len(request.Asked); tally != nil && tally.Rises && need.Ceiling != query.Unbounded {
				request.Ceilings[need.Name] = need.Ceiling
			}
			continue
		}
		if request.Earned = append(request.Earned, need.Name); need.ByEnding {
			request.Apart = append(request.Apart, need.Name)
		}
	}
	program, err := g.program(request)
	if err != nil {
		return nil, err
	}
	return g.newTracker(program, results)
}

func (g *Game) newTracker(program *machine.Program, results []int) (*tracker, error) {
	begun, err := g.beginIn(program)
	if err != nil {
		return nil, err
	}
	return g.trackerFrom(begun, program, results), nil
}

func (g *Game) trackerFrom(begun *beginning, program *machine.Program, results []int) *tracker {
	t := &tracker{beginning: begun, game: g, program: program, results: results, words: program.Words(begun.starts, machine.IsPlace), reader: newReader(program)}
	t.sketch, t.proofs = sync.OnceValue(t.findSketch), sync.OnceValue(t.findProofs)
	t.firstFault = sync.OnceValue(func() error { return firstFault(program, t.starts, g.tallyRegisters()) })
	t.earning = sync.OnceValue(t.findEarning)
	t.turning = sync.OnceValue(func() *tracker { return t.byTurns(layers.LeastTurns) })
	return t
}

func (t *tracker) Shape() model.Shape {
	shape := model.Shape{
		Words: t.words, Outcomes: t.game.Outcomes(), Rewards: t.program.Request.Earned, Bytes: t.program.Bytes,
		Name:     func(state model.State) string { return t.reader.name(t.program.Unpack(state, nil)) },
		Frontier: &model.Frontier{RewardLeft: t.rewardLeft, Growing: t.growing},
	}
	for _, name := range shape.Rewards {
		if !t.game.tally(name).Rises {
			shape.Signed = append(shape.Signed, name)
		}
	}
	switch {
	case t.isFinite:
		shape.Frontier = nil
	case t.program.Explodes:
		shape.Frontier.Infinite = "limit the rounds of the game, and write a roll that explodes as a for loop of a few plain rolls"
	case t.program.Loops:
		shape.Frontier.Infinite = "limit the rounds of the game, or cap its variables with min()"
	}
	return shape
}

func (t *tracker) NewStepper(fractions *model.Fractions) model.Stepper {
	s := stepper{t.program.NewStepper(t.words, fractions), t, fractions}
	s.Strategy, s.Sum = t.game.strategy, t.sum
	return s
}

type stepper struct {
	*machine.Stepper
	tracker   *tracker
	fractions *model.Fractions
}

func (s stepper) Start(add func(model.State, model.Fraction) error) error {
	return addStarts(s.tracker.starts, s.tracker.words, s.fractions, add)
}

func addStarts(starts []machine.Start, words int, fractions *model.Fractions, add func(model.State, model.Fraction) error) error {
	for _, start := range starts {
		if err := add(start.Moment.Pack(make(model.State, words)), start.Weight.In(fractions)); err != nil {
			return err
		}
	}
	return nil
}

func (s stepper) Step(from model.State, row *model.Row) error {
	err := s.Stepper.Step(from, row)
	if err != nil && errors.As(err, new(*machine.Fault)) {
		if first := s.tracker.firstFault(); first != nil {
			return first
		}
	}
	return err
}

// Values implements final.Tracker.
func (t *tracker) Values(state model.State, values []final.Value) (outcome string, ended bool) {
	p := t.program
	stop := p.PlaceOf(state)
	if stop.Op != code.Stop {
		return "", false
	}
	moment := p.Unpack(state, nil)
	for need, result := range t.results {
		if result > 0 {
			values[need] = t.finalValue(p.Value(moment, stop.Args[result]), p.Request.Asked[result-1])
		}
	}
	return p.Text(p.Value(moment, stop.Args[0])), true
}

func (t *tracker) finalValue(v heap.Value, asked string) final.Value {
	switch p := t.program; {
	case v == heap.True:
		return final.Value{Number: big.NewRat(1, 1), Text: "True"}
	case v == heap.False:
		return final.Value{Number: new(big.Rat), Text: "False"}
	case p.KindOf(v) == heap.String:
		return final.Value{Text: p.Text(v)}
	case p.KindOf(v) == heap.Failure && strings.HasPrefix(p.Text(v), asked+" "):
		return final.Value{Fault: errors.New(p.Text(v))}
	case p.KindOf(v) == heap.Failure:
		return final.Value{Fault: fmt.Errorf("%s: %s", asked, p.Text(v))}
	default:
		return final.Value{Number: p.Rat(v)}
	}
}

// Ending implements query.Tracker, with only the outcome: Values gives the rest.
func (t *tracker) Ending(state model.State, _ []int) (outcome string, ended bool) {
	return t.Values(state, make([]final.Value, len(t.results)))
}

// MeanAtMost implements query.Tracker.
func (t *tracker) MeanAtMost(state model.State, need int) float64 {
	return t.MomentAtMost(state, need, 1)
}

// MomentAtMost implements final.Tracker.
func (t *tracker) MomentAtMost(state model.State, need, power int) float64 {
	norm := func(a *abstraction, largest float64) float64 { return a.norm(t.results[need], power, largest) }
	if t.results[need] == 0 {
		reward := need - slices.Max(t.results[:need+1]) // the needs before it that are not earned are numbered from 1
		norm = func(a *abstraction, largest float64) float64 { return a.rewardNorm(reward, power, largest) }
	} else if earning := t.earning()[t.results[need]-1]; earning != nil {
		// The tally so far is among the state's numbers, and the state may lie within a step of that program.
		root := t.tightest(state, earning, func(a *abstraction, largest float64) float64 {
			longer := *a
			longer.steps++
			return largest + longer.rewardNorm(0, power, largest)
		})
		if !math.IsInf(root, 1) {
			return math.Pow(root, float64(power))
		}
	}
	return math.Pow(t.tightest(state, t.proofs(), norm), float64(power))
}

func (t *tracker) rewardLeft(state model.State, reward int) float64 {
	if t.program.PlaceOf(state).Op == code.Stop {
		return 0
	}
	return t.tightest(state, t.proofs(), func(a *abstraction, largest float64) float64 { return a.rewardLeft(reward, largest) })
}

// tightest is the least of the bounds that some proofs give, from the size of a state's largest number.
func (t *tracker) tightest(state model.State, proofs []*abstraction, bound func(a *abstraction, largest float64) float64) float64 {
	const margin = 1 + 1e-9 // far above the rounding in any bound
	least, largest := math.Inf(1), t.reader.largest(t.program.Unpack(state, nil))
	for _, proof := range proofs {
		least = min(least, bound(proof, largest))
	}
	return least * margin
}
