package sim

import (
	"errors"
	"math/rand/v2"

	"fates/compare/internal/sample"
	"fates/internal/kind"
	"fates/internal/pack"
	"fates/model"
)

// mostCachedMoves bounds the part of a chain that one core keeps, in which a place takes the room of movesInPlace.
const mostCachedMoves, movesInPlace = 1 << 22, 28

// chainGame walks any model through its Stepper, without building it. The cells of a state's row are needed only for a trace.
func chainGame(m model.Model, cells func(model.State) string, cutsTrapped bool) game {
	return func(trace *kind.Trace) kind.Player {
		fractions := model.NewFractions()
		return &walker{
			stepper: m.NewStepper(fractions), fractions: fractions, row: model.NewRow(m.Shape(), fractions),
			words: m.Shape().Words, places: map[string]*place{}, numbers: map[string]int{},
			trace: trace, cells: cells, cutsTrapped: cutsTrapped || trace == nil,
		}
	}
}

type walker struct {
	stepper   model.Stepper
	fractions *model.Fractions
	row       *model.Row
	words     int

	trace       *kind.Trace
	cells       func(model.State) string
	cutsTrapped bool

	start  *place // not a state: its moves lead to the initial states
	places map[string]*place
	cached int
	key    []byte

	names   []string
	numbers map[string]int
}

// A place is a visited state. It ends the run if it has no moves.
type place struct {
	outcome int
	cells   string
	targets []uint64 // the states that it moves to, end to end
	upTo    sample.RunningTotals
	next    []*place // filled in as the moves are taken
}

func (w *walker) Outcomes() []string { return w.names }

func (w *walker) Play(random *rand.Rand, maxSteps int) (outcome, steps int, err error) {
	if w.start == nil {
		if w.start, err = w.initial(); err != nil {
			return 0, 0, err
		}
	}
	here := w.start
	for nextLook := 64; ; steps++ {
		if here, err = w.follow(here, here.upTo.Pick(random)); err != nil {
			return 0, 0, err
		}
		if w.trace != nil {
			w.trace.Row(here.cells)
		}
		switch {
		case len(here.next) == 0:
			return here.outcome, steps, nil
		case steps == maxSteps:
			return kind.CutOff, steps, nil
		case steps == nextLook && w.cutsTrapped:
			if w.isTrapped(here, steps/4) {
				return kind.CutOff, steps, nil
			}
			nextLook *= 4
		}
	}
}

func (w *walker) target(from *place, move int) model.State {
	return from.targets[move*w.words : (move+1)*w.words]
}

func (w *walker) follow(from *place, move int) (next *place, err error) {
	if from.next[move] == nil {
		next, err = w.visit(w.target(from, move))
		from.next[move] = next
	}
	return from.next[move], err
}

func (w *walker) keyOf(state model.State) []byte {
	w.key = pack.AppendKey(w.key[:0], state)
	return w.key
}

func (w *walker) visit(state model.State) (*place, error) {
	if known := w.places[string(w.keyOf(state))]; known != nil {
		return known, nil
	}
	if w.cached > mostCachedMoves {
		clear(w.places)
		clear(w.start.next)
		w.cached = 0
	}
	if err := w.row.Fill(w.stepper, state); err != nil {
		return nil, err
	}
	if w.row.HasChoices() {
		return nil, model.ErrChoices
	}
	found := &place{}
	if w.trace != nil {
		found.cells = w.cells(state)
	}
	if name, stops := w.row.Outcome(); stops {
		found.outcome = w.number(name)
	}
	for i := range w.row.Len() {
		next, chance := w.row.Transition(i)
		w.addMove(found, next, chance)
	}
	w.places[string(w.key)] = found
	w.cached += movesInPlace + w.row.Len()*(1+w.words/8)
	return found, nil
}

func (w *walker) addMove(from *place, to model.State, chance model.Fraction) {
	from.targets = append(from.targets, to...)
	from.upTo = from.upTo.With(w.fractions.Float64(chance))
	from.next = append(from.next, nil)
}

func (w *walker) initial() (*place, error) {
	const mostInitial = 1 << 22
	start := &place{}
	err := w.stepper.Start(func(state model.State, weight model.Fraction) error {
		switch {
		case len(state) != w.words:
			return errors.New("an initial state does not have the length that the model's shape says")
		case len(start.next) == mostInitial:
			return &model.LimitError{Cause: "the model has more than 4,194,304 initial states, which is too many to simulate"}
		case weight != model.Zero:
			w.addMove(start, state, weight)
		}
		return nil
	})
	if err == nil && len(start.next) == 0 {
		err = errors.New("the model has no initial state")
	}
	if err != nil {
		return nil, err
	}
	return start, nil
}

func (w *walker) number(outcome string) int {
	number, known := w.numbers[outcome]
	if !known {
		number = len(w.names)
		w.numbers[outcome], w.names = number, append(w.names, outcome)
	}
	return number
}

// isTrapped reports whether a look at so many moves proves that no ending can
// be reached, which saves playing on to the step limit. It goes by states and
// not by places, so that the answer does not depend on what is cached.
func (w *walker) isTrapped(from *place, moves int) bool {
	seen := map[string]bool{}
	for pending := []*place{from}; len(pending) > 0; pending = pending[1:] {
		here := pending[0]
		if moves -= len(here.next); moves < 0 || len(here.next) == 0 {
			return false
		}
		for move := range here.next {
			key := string(w.keyOf(w.target(here, move)))
			if seen[key] {
				continue
			}
			next, err := w.follow(here, move)
			if err != nil {
				return false // reported if a run gets there
			}
			seen[key], pending = true, append(pending, next)
		}
	}
	return true
}
