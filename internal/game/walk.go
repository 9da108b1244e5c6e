package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/machine"
	"fates/internal/game/script"
	"fates/internal/option"
	"fates/model"
)

// walk is a game as a chain with a transition for each move, for searches.
// A state is a moment and then one word, its mark. A state with a mark is absorbing.
type walk struct {
	program *machine.Program
	starts  []machine.Start
	// zeros are the tallies that stay at 0.
	zeros []code.Register
	// mark, if set, gives that of the state after a move with a line.
	mark func(line string) uint64
	// chosen has the state that some choices lead to. The others are made at random.
	chosen map[string]model.State
	words  int
}

// The marks. That of a fault is on the moment before it, and a stray line leaves no moment.
const (
	faulted uint64 = iota + 1
	strayed
	matched // and upward
)

// searchLimits hold for each search.
var searchLimits = model.Limits{MaxStates: 4_000_000, MaxMemory: 512 << 20}

func newWalk(p *machine.Program, starts []machine.Start, zeros []code.Register) *walk {
	return &walk{program: p, starts: starts, zeros: zeros, words: 1 + p.Words(starts, machine.IsPause)}
}

func (w *walk) Shape() model.Shape { return model.Shape{Words: w.words, Bytes: w.program.Bytes} }

func (w *walk) NewStepper(fractions *model.Fractions) model.Stepper { return w.newStepper(fractions) }

func (w *walk) newStepper(fractions *model.Fractions) *walkStepper {
	s := &walkStepper{walk: w, fractions: fractions, walker: w.program.NewWalker(w.zeros), next: make(model.State, w.words)}
	s.walker.Describes = w.mark != nil
	return s
}

func markOf(state model.State) uint64 { return state[len(state)-1] }

type walkStepper struct {
	*walk
	fractions *model.Fractions
	walker    *machine.Walker
	from      machine.Moment
	next      model.State
}

func (s *walkStepper) Start(add func(model.State, model.Fraction) error) error {
	return addStarts(s.starts, s.words, s.fractions, add)
}

func (s *walkStepper) Step(from model.State, row *model.Row) error {
	if markOf(from) != 0 || s.program.PlaceOf(from).Op == code.Stop {
		row.Stop(fmt.Sprint(from))
		return nil
	}
	if len(s.chosen) > 0 && s.chosen[fmt.Sprint(from)] != nil {
		row.To(s.chosen[fmt.Sprint(from)], model.One)
		return nil
	}
	s.from = s.program.Unpack(from, s.from)
	hasMatched := false
	for move := range s.walker.Moves(s.from) {
		if model.IsLimit(move.Err) {
			return move.Err
		}
		next := s.after(move)
		if hasMatched && !move.HasLine { // a roll that explodes has no total in two stages
			machine.Moment(nil).Pack(next)[s.words-1] = strayed
		}
		hasMatched = hasMatched || markOf(next) > matched
		row.To(next, move.Chance.In(s.fractions))
	}
	return nil
}

// after is the state that a move leads to, until the next call.
func (s *walkStepper) after(move *machine.Move) model.State {
	to, mark := move.To, uint64(0)
	if move.Err != nil {
		to, mark = s.from, faulted
	}
	if s.mark != nil && move.HasLine {
		if said := s.mark(move.Line); said == strayed {
			to, mark = nil, strayed
		} else if mark == 0 {
			mark = said
		}
	}
	to.Pack(s.next)[s.words-1] = mark
	return s.next
}

// search explores breadth first, and shows each state once, for as long as visit asks for more.
func (w *walk) search(visit func(chain *model.Chain, state int) (more bool)) (*model.Chain, error) {
	ctx := context.Background()
	builder, err := model.NewBuilder(ctx, w, searchLimits)
	if err != nil {
		return nil, err
	}
	chain := builder.Chain()
	for state := 0; ; err = builder.Widen(ctx, 2*chain.States()) {
		for ; state < chain.States(); state++ {
			if !visit(chain, state) {
				return chain, nil
			}
		}
		if err != nil || chain.Complete() {
			return chain, err
		}
	}
}

// routes has a way to each state of a search.
type routes struct {
	walk    *walk
	state   func(number int) model.State
	parents []int32
}

// routes are the shortest, in a chain that was built breadth first.
func (w *walk) routes(chain *model.Chain) *routes {
	r := &routes{w, chain.State, slices.Repeat([]int32{-1}, chain.States())}
	for state := range chain.States() {
		for _, e := range chain.Row(state) {
			if r.parents[e.To] < 0 && int(e.To) >= len(chain.Initial()) {
				r.parents[e.To] = int32(state)
			}
		}
	}
	return r
}

// step is a move, without its moment, and the place that it is made from.
type step struct {
	machine.Move
	from *code.Instruction
}

// to gives the steps to a state, and the initial state that they begin in.
func (r *routes) to(state int) (first int, moves []step) {
	s := r.walk.newStepper(nil)
	s.walker.Describes = true
	for ; r.parents[state] >= 0; state = int(r.parents[state]) {
		s.from = s.program.Unpack(r.state(int(r.parents[state])), s.from)
		for move := range s.walker.Moves(s.from) {
			if slices.Equal(s.after(move), r.state(state)) {
				moves = append(moves, step{machine.Move{Err: move.Err, Event: move.Event, Line: move.Line, HasLine: move.HasLine}, s.program.Place(s.from)})
				break
			}
		}
	}
	slices.Reverse(moves)
	return state, moves
}

// firstFault returns the fault with the shortest run, or nil if it finds none.
func firstFault(p *machine.Program, starts []machine.Start, tallies []code.Register) error {
	w, found := newWalk(p, starts, tallies), -1
	chain, _ := w.search(func(chain *model.Chain, state int) bool { // at a limit, the fault goes without its run
		if markOf(chain.State(state)) == faulted {
			found = state
		}
		return found < 0
	})
	if found < 0 {
		return nil
	}
	_, moves := w.routes(chain).to(found)
	return withRun(moves)
}

// withRun is the fault of the last move, with the events that lead to it.
func withRun(moves []step) error {
	const most = 30
	var events []string
	for _, move := range moves {
		if move.Event != "" {
			events = append(events, script.Harmless(move.Event))
		}
	}
	if count := len(events); count > most {
		events = slices.Replace(events, most/2, count-most/2, fmt.Sprintf("(%d more)", count-most))
	}
	var fault *machine.Fault
	if err := moves[len(moves)-1].Err; !errors.As(err, &fault) || len(events) == 0 {
		return err
	}
	return option.Errorf("%w\nthe shortest run that reaches it: %s", fault.Unwrap(), strings.Join(events, ", "))
}
