package machine

import (
	"fmt"
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/script"
	"fates/model"
)

const (
	// A row takes in the next event while it has up to fewPaths paths. It goes up to manyPaths
	// while all its results are still live, since a state in between would merge nothing.
	fewPaths, manyPaths = 48, 1 << 16
	// A choice takes in an event with up to fewOutcomes. A state before a larger one is worth its room, since many choices lead there.
	fewOutcomes = 8
	// A row takes in no more events after foldingWork steps, and is refused after maxRowWork.
	foldingWork, maxRowWork = script.MaxSteps, 100 * script.MaxSteps
)

// IsPlace reports whether a Stepper can leave a state at an instruction.
func IsPlace(in *code.Instruction) bool {
	return in.Op.IsEvent() || in.Op == code.Stop || in.Op == code.Pause || in.IsApart
}

// Stepper gives the rows of a game's chain.
type Stepper struct {
	*machine
	// Strategy, if set, makes every choice.
	Strategy *Strategy
	// Sum, if set, weighs the first rewards into one more, after the last.
	Sum       []Weight
	fractions *model.Fractions
	from      Moment
	// taken has the events on the path that is being followed.
	taken  []*code.Instruction
	work   int
	earned []Weight
	next   successors
}

// NewStepper returns a Stepper for states of so many words.
func (p *Program) NewStepper(words int, fractions *model.Fractions) *Stepper {
	return &Stepper{machine: p.newMachine(), fractions: fractions, earned: make([]Weight, len(p.Request.Earned)), next: newSuccessors(words)}
}

// Step implements model.Stepper. An error is a *Fault or a limit.
func (s *Stepper) Step(from model.State, row *model.Row) error {
	s.from = s.Unpack(from, s.from)
	if in := s.Place(s.from); in.Op == code.Stop {
		row.Stop(s.Text(s.Value(s.from, in.Args[0])))
		return nil
	}
	if s.IsPaused(s.from) { // a layers.Horizon wants a row that earns nothing
		runOut(s.from)
		s.next.add(s.from, Certain)
		s.flush(row)
		return nil
	}
	s.taken, s.work = s.taken[:0], 0
	return s.catch(func() {
		pc := s.thaw(s.from)
		switch in := &s.Code[pc]; {
		case in.Op == code.Choose:
			s.choose(pc, row)
			return
		case in.IsApart:
			s.earn(in, Certain)
			s.follow(pc+1, Certain, 1)
		case s.earnsAhead(pc):
			s.earn(&s.Code[pc+1], Certain)
			s.fold(pc, Certain, 1)
		default:
			s.follow(pc, Certain, 1)
		}
		s.flush(row)
	})
}

// earnsAhead reports whether an event is followed, however it goes, by a constant amount that is earned apart.
// The state before the event then earns that, which spares one after each outcome.
func (p *Program) earnsAhead(pc int32) bool {
	in := &p.Code[pc]
	return in.Op.IsEvent() && p.Code[pc+1].IsApart && in.Op != code.Choose && in.C == code.NoRegister &&
		code.LevelIn(p.Live[pc+1], p.Code[pc+1].B) == code.Unused
}

func (s *Stepper) choose(pc int32, row *model.Row) {
	var e event
	s.open(&e, pc)
	switch {
	case e.isMoot():
	case s.Strategy != nil:
		e.outcomes = e.outcomes[s.consult(s.Strategy):][:1]
	case s.heap.IsTrue(s.registers[e.Args[1]]):
		row.Rival()
	}
	s.save(&e)
	spell := s.heap.String
	if s.areSpeltAlike(e.outcomes) {
		spell = s.heap.Repr
	}
	for _, option := range e.outcomes {
		if s.restore(&e); !e.isMoot() {
			row.Choose(spell(option.value))
		}
		s.follow(s.take(&e, option.value), Certain, 1)
		s.flush(row)
	}
}

// areSpeltAlike reports whether two options need quotes to be told apart, as 1 and "1" do.
func (s *Stepper) areSpeltAlike(options []outcome) bool {
	isText := func(o outcome) bool { return s.heap.Kind(o.value) == heap.String }
	if !slices.ContainsFunc(options, func(o outcome) bool { return isText(o) != isText(options[0]) }) {
		return false
	}
	names := map[string]bool{}
	for _, option := range options {
		names[s.heap.String(option.value)] = true
	}
	return len(names) < len(options)
}

// follow goes on along one path of a row that has about so many.
func (s *Stepper) follow(pc int32, chance Weight, paths int) {
	for {
		pc = s.advance(pc)
		in := &s.Code[pc]
		switch {
		case in.Op == code.Earn && (!in.IsApart || s.registers[in.B] == heap.Small(0)):
			s.earn(in, chance)
			pc++
			continue
		case in.Op == code.Choose:
			var e event
			if s.open(&e, pc); e.isMoot() {
				pc = s.take(&e, e.outcomes[0].value)
				s.close(&e)
				continue
			}
			s.close(&e)
		case in.Op.IsEvent() && !s.earnsAhead(pc) && s.fold(pc, chance, paths):
			return
		}
		s.arrive(pc, chance)
		return
	}
}

// fold follows each outcome of an event within this row, unless a state is better left before it.
func (s *Stepper) fold(pc int32, chance Weight, paths int) (folded bool) {
	depth := len(s.taken)
	if depth > 0 && (s.taken[depth-1].Origin >= s.Code[pc].Origin || s.work > foldingWork) {
		return false
	}
	var e event
	s.open(&e, pc)
	isAfterChoice := depth == 0 && s.Place(s.from).Op == code.Choose
	if paths *= len(e.outcomes); isAfterChoice && paths > fewOutcomes || depth > 0 && paths > fewPaths && (paths > manyPaths || !s.holdsResults(pc)) {
		s.close(&e)
		return false
	}
	var earned int32 // the instructions to pass over
	if s.earnsAhead(pc) {
		earned = 1
	}
	s.taken = append(s.taken, e.Instruction)
	s.save(&e)
	for _, o := range e.outcomes {
		s.restore(&e)
		s.work, s.heap.Work = s.work+s.heap.Work, 0
		s.follow(s.take(&e, o.value)+earned, chance.times(o.chance), paths)
		if s.work > maxRowWork {
			s.pc = pc
			panic(&model.LimitError{Cause: fmt.Sprintf("following every outcome of this roll takes more than %d steps", maxRowWork)})
		}
	}
	s.taken = s.taken[:depth]
	s.close(&e)
	return true
}

func (s *Stepper) holdsResults(pc int32) bool {
	return !slices.ContainsFunc(s.taken, func(in *code.Instruction) bool { return code.LevelIn(s.Live[pc], in.A) != code.Whole })
}

// amount is what an Earn adds to its tally.
func (m *machine) amount(in *code.Instruction) heap.Value {
	if in.Operator == syntax.MINUS {
		return m.binary(syntax.MINUS, heap.Small(0), m.registers[in.B])
	}
	return m.binary(syntax.PLUS, heap.Small(0), m.registers[in.B])
}

func (s *Stepper) earn(in *code.Instruction, chance Weight) {
	s.earned[in.Target] = s.earned[in.Target].plus(chance.times(s.weightOf(s.amount(in))))
}

func (s *Stepper) arrive(pc int32, chance Weight) { s.next.add(s.freeze(pc), chance) }

// flush hands over what has been added up.
func (s *Stepper) flush(row *model.Row) {
	for i, chance := range s.next.chances {
		row.To(s.next.state(i), chance.In(s.fractions))
	}
	s.next.clear()
	var sum Weight
	for reward, weight := range s.Sum {
		sum = sum.plus(weight.times(s.earned[reward]))
	}
	if !sum.isZero() {
		row.Earn(len(s.earned), sum.In(s.fractions))
	}
	for reward, amount := range s.earned {
		if !amount.isZero() {
			row.Earn(reward, amount.In(s.fractions))
			s.earned[reward] = Weight{}
		}
	}
}
