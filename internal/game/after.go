package game

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"sync"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/game/play"
	"fates/internal/option"
	"fates/internal/prose"
	"fates/internal/shown"
	"fates/model"
	"fates/solver"
)

// A trace is cut into pieces at commas and line ends. A line that the game prints may hold commas, and so take several.

func split(trace string) (pieces []string) {
	for piece := range strings.FieldsFuncSeq(trace, func(letter rune) bool { return letter == ',' || letter == '\n' || letter == '\r' }) {
		if piece = strings.Join(strings.Fields(piece), " "); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// maxHidden limits the states between one line and the next.
const maxHidden = 200_000

// possibility is one way that things may stand after some pieces. Its Weight is the chance of both.
type possibility struct {
	moment machine.Moment
	play.Opening
}

// follower keeps every moment that fits a trace so far.
type follower struct {
	program *machine.Program
	pieces  []string
	// zeros are the tallies, if they are lost.
	zeros []code.Register
	// after has the possibilities by how many pieces they have taken.
	after map[int][]possibility
	// straddled says that a line which fits may go on past so many pieces.
	straddled []bool
	// weights finds one that a second way leads to, as lines with commas can.
	weights map[string]*big.Rat
}

// follow takes a program through all the pieces.
func (c *compiled) follow(request code.Request, pieces []string) (*follower, error) {
	request.Prints, request.Heads = true, true
	p, err := c.program(request)
	if err != nil {
		return nil, err
	}
	f := &follower{program: p, pieces: pieces, straddled: make([]bool, len(pieces)+1), weights: map[string]*big.Rat{}, after: map[int][]possibility{0: {{p.First, play.Opening{Weight: big.NewRat(1, 1)}}}}}
	if c.losesTallies && !c.printsTallies {
		f.zeros = c.tallyRegisters()
	}
	for taken := 0; err == nil && taken < len(pieces); taken++ {
		err = f.pass(taken)
	}
	return f, err
}

// following takes a copy of the game through a trace, with all its tallies if it can.
func (c compiled) following(pieces []string) (*compiled, *follower, error) {
	printing, err := c.program(code.Request{Earned: c.Tallies(), Prints: true})
	if err != nil {
		return nil, nil, err
	}
	c.printsTallies = slices.ContainsFunc(printing.Tallies, func(tally code.Tally) bool { return tally.IsRead })
	f, err := c.follow(code.Request{Earned: c.Tallies(), Asked: c.Tallies()}, pieces)
	if c.losesTallies = model.IsLimit(err) && len(c.Tallies()) > 0; c.losesTallies { // one may grow unseen
		f, err = c.follow(c.plain.Request, pieces)
	}
	return &c, f, err
}

func (c *compiled) after(pieces []string) (*Game, error) {
	c, f, err := c.following(pieces)
	if err != nil {
		return nil, option.Errorf("%v: %w", option.After, err)
	}
	return c.startingAfter(f, len(pieces))
}

// startingAfter starts runs after so many of the pieces that have been followed.
func (c *compiled) startingAfter(all *follower, taken int) (*Game, error) {
	return c.startingBy(func(p *machine.Program) (begun *beginning, err error) {
		f := all
		if p != c.plain {
			if f, err = c.follow(p.Request, all.pieces[:taken]); err != nil {
				return nil, option.Errorf("%v: %w", option.After, err)
			}
		}
		if begun = c.beginningOf(f, taken, p); p == c.plain && !c.losesTallies {
			begun.soFar = c.totalsOf(f.program, f.after[taken])
		}
		return begun, nil
	})
}

func (c *compiled) beginningOf(f *follower, taken int, p *machine.Program) *beginning {
	begun := &beginning{setsTallies: c.losesTallies}
	var tallies map[code.Register]heap.Value
	if c.losesTallies {
		tallies = c.talliesAt(nil, p)
		begun.warnings = []string{"the trace hides too many rolls to tell what the tallies hold, so they count from 0: " + prose.List(c.Tallies(), "and")}
	}
	for _, possible := range f.after[taken] {
		begun.starts = append(begun.starts, machine.Start{Moment: f.program.Translate(possible.moment, p, tallies), Weight: machine.WeightOf(possible.Weight)})
		begun.openings = append(begun.openings, possible.Opening)
	}
	if slices.ContainsFunc(f.after[taken], func(other possibility) bool { return !slices.Equal(other.moment, f.after[taken][0].moment) }) {
		begun.warnings = append(begun.warnings, "the trace does not show every roll, so these odds average over all that fit it")
	}
	return begun
}

// totalsOf reads the tallies of a program that keeps them all.
func (c *compiled) totalsOf(p *machine.Program, possibilities []possibility) map[string]total {
	totals := map[string]total{}
	for i, name := range c.Tallies() {
		valueIn := func(possible possibility) *big.Rat {
			register := p.Variable(name)
			if stop := p.Place(possible.moment); stop.Op == code.Stop {
				register = stop.Args[1+i]
			}
			return cmp.Or(p.Rat(p.Value(possible.moment, register)), new(big.Rat))
		}
		sum, chance := total{Rat: new(big.Rat)}, new(big.Rat)
		for _, possible := range possibilities {
			sum.isOpen = sum.isOpen || valueIn(possible).Cmp(valueIn(possibilities[0])) != 0
			sum.Add(sum.Rat, new(big.Rat).Mul(possible.Weight, valueIn(possible)))
			chance.Add(chance, possible.Weight)
		}
		if sum.Quo(sum.Rat, chance); sum.Sign() != 0 || sum.isOpen {
			totals[name] = sum
		}
	}
	return totals
}

// pass takes the possibilities after so many pieces to the end of their next line.
func (f *follower) pass(taken int) error {
	from := f.after[taken]
	if from == nil {
		return nil
	}
	var starts []machine.Start
	total := new(big.Rat)
	for _, possible := range from {
		starts = append(starts, machine.Start{Moment: possible.moment, Weight: machine.WeightOf(possible.Weight)})
		total.Add(total, possible.Weight)
	}
	w, lines := newWalk(f.program, starts, f.zeros), &lineMatcher{rest: f.pieces[taken:], strays: map[string]bool{}}
	w.mark = lines.mark
	result, err := solveHidden(w)
	if err != nil {
		return err
	}
	chances := map[string]*big.Rat{}
	for _, outcome := range result.Outcomes {
		chances[outcome.Name] = outcome.Exact()
	}
	routes := w.routes(result.Chain)
	for state := range result.Chain.States() {
		mark := markOf(result.Chain.State(state))
		if mark != faulted && mark < matched {
			continue
		}
		first, moves := routes.to(state)
		if mark == faulted {
			return moves[len(moves)-1].Err
		}
		name, _ := result.Chain.Outcome(state)
		next := possibility{f.program.Unpack(result.Chain.State(state), nil), from[first].Opening}
		for _, move := range moves {
			next.Opening = extended(next.Opening, &move.Move)
		}
		next.Weight = new(big.Rat).Mul(total, chances[name])
		f.add(taken+int(mark-matched), next)
		for within := range int(mark-matched) - 1 {
			f.straddled[taken+1+within] = true
		}
	}
	if slices.Max(slices.Collect(maps.Keys(f.after))) == taken {
		return lines.mismatch(f.pieces[:taken])
	}
	return nil
}

func solveHidden(w *walk) (*solver.Result, error) {
	ctx := context.Background()
	limits := model.Limits{MaxStates: maxHidden, MaxMemory: searchLimits.MaxMemory}
	chain, err := model.Build(ctx, w, limits)
	if err == nil && w.program.MayChoose {
		if w.chosen, err = choicesShown(w.program, chain); len(w.chosen) > 0 {
			chain, err = model.Build(ctx, w, limits)
		}
	}
	if model.IsLimit(err) {
		return nil, &model.LimitError{Cause: fmt.Sprintf("the rolls between two lines can fall in more than %d ways, or in no end of them; have the game print each roll", maxHidden)}
	} else if err != nil {
		return nil, err
	}
	return solver.Solve(ctx, chain, solver.Options{Exact: true})
}

// choicesShown has, for each choice on the way to a matching line, the state that it must have led to.
// A choice is no matter of chance, so where two options fit there is no telling the odds.
func choicesShown(p *machine.Program, chain *model.Chain) (map[string]model.State, error) {
	sources, fits := make([][]int, chain.States()), make([]bool, chain.States())
	var queue []int
	for state := range chain.States() {
		for _, e := range chain.Row(state) {
			sources[e.To] = append(sources[e.To], state)
		}
		if fits[state] = markOf(chain.State(state)) >= matched; fits[state] {
			queue = append(queue, state)
		}
	}
	chosen := map[string]model.State{}
	for i := 0; i < len(queue); i++ {
		for _, source := range sources[queue[i]] {
			in := p.PlaceOf(chain.State(source))
			if in.Op == code.Choose && fits[source] {
				return nil, p.Script.Errorf(in.At, "the trace does not show what was chosen here; have the game print it")
			} else if in.Op == code.Choose {
				chosen[fmt.Sprint(chain.State(source))] = slices.Clone(chain.State(queue[i]))
			}
			if !fits[source] {
				fits[source], queue = true, append(queue, source)
			}
		}
	}
	return chosen, nil
}

func (f *follower) add(taken int, next possibility) {
	key := fmt.Sprint(taken, next.moment)
	if weight := f.weights[key]; weight != nil {
		weight.Add(weight, next.Weight)
		return
	}
	f.after[taken], f.weights[key] = append(f.after[taken], next), next.Weight
}

// lineMatcher tells whether a line is what comes next in a trace. It is for any goroutine.
type lineMatcher struct {
	rest   []string
	mutex  sync.Mutex
	strays map[string]bool
}

func (m *lineMatcher) mark(line string) uint64 {
	pieces := split(line)
	switch {
	case len(pieces) == 0:
		return 0
	case len(pieces) <= len(m.rest) && slices.EqualFunc(pieces, m.rest[:len(pieces)], strings.EqualFold):
		return matched + uint64(len(pieces))
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.strays[line] = true
	return strayed
}

func (m *lineMatcher) mismatch(before []string) error {
	place := "first"
	if len(before) > 0 {
		place = fmt.Sprintf("after %q", strings.Join(before[max(0, len(before)-3):], ", "))
	}
	if len(m.strays) == 0 {
		return fmt.Errorf("%q cannot come %s, since the run is over", m.rest[0], place)
	}
	return fmt.Errorf("%q cannot come %s%s", m.rest[0], place, shown.Possible(slices.Sorted(maps.Keys(m.strays)), m.rest[0]))
}
