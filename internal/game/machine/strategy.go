package machine

import (
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/model"
)

// Strategy makes choices by the states of one program. It serves any other that has the
// same Tallies and keeps all that this one does, so one strategy is played whatever is asked.
type Strategy struct {
	Program *Program
	Words   int
	// Choice counts from 0. It is called from several goroutines.
	Choice func(model.State) (choice int, known bool)
}

// consult gives the choice to make at the Choose where the machine stands. It may lower a tally to the strategy's ceiling, for the while.
func (m *machine) consult(s *Strategy) int {
	for name, most := range s.Program.Request.Ceilings {
		register, ceiling := m.Variable(name), m.heap.Whole(int64(most))
		if v := m.registers[register]; m.heap.Kind(v).IsNumber() && m.binary(syntax.GT, v, ceiling) == heap.True {
			m.registers[register] = ceiling
			defer func() { m.registers[register] = v }()
		}
	}
	m.consulted = slices.Grow(m.consulted[:0], s.Words)[:s.Words]
	choice, known := s.Choice(m.freezeAs(s.Program, m.Code[m.pc].Origin).Pack(m.consulted))
	if !known {
		heap.Fail("best play cannot be followed to this choice while the question changes a list or a dict")
	}
	return choice
}

// Companion keeps up with one run that is played elsewhere, to say what a strategy does in it. It is for one goroutine.
type Companion struct {
	*machine
	strategy *Strategy
	starts   []Start
	// events counts those since the heap was last swept.
	events int
}

// NewCompanion returns a Companion, which is yet to Begin.
func (s *Strategy) NewCompanion(starts []Start) *Companion {
	return &Companion{machine: s.Program.newMachine(), strategy: s, starts: starts}
}

// Begin starts a run at one of the starts.
func (c *Companion) Begin(start int) { c.thaw(c.starts[start].Moment) }

// Rolled takes the total of a roll, or the totals of rolls, the highest first.
func (c *Companion) Rolled(totals ...int64) error {
	return c.happen(func(in *code.Instruction) {
		c.args = c.args[:0]
		for _, total := range totals {
			c.args = append(c.args, c.heap.Whole(total))
		}
		if in.Op == code.Roll {
			c.registers[in.A] = c.args[0]
		} else {
			c.registers[in.A] = c.heap.Make(heap.List, c.args)
		}
	})
}

// Chanced takes the result of a chance.
func (c *Companion) Chanced(happens bool) error {
	return c.happen(func(in *code.Instruction) { c.registers[in.A] = heap.Bool(happens) })
}

// Picked takes the place, among all the items or keys, of what was picked or drawn.
func (c *Companion) Picked(place int) error {
	return c.happen(func(in *code.Instruction) {
		pile := c.registers[in.Args[0]]
		item := c.heap.Items(pile)[place]
		if in.Op == code.Draw { // which gives the first that is equal
			item = c.heap.Items(pile)[slices.IndexFunc(c.heap.Items(pile), func(other heap.Value) bool { return c.heap.Equal(other, item) })]
		}
		c.take(&event{Instruction: in}, item)
	})
}

// Choose makes the strategy's choice, and gives its place among the different options.
func (c *Companion) Choose() (choice int, err error) {
	err = c.happen(func(*code.Instruction) {
		var e event
		c.open(&e, c.pc)
		choice = c.consult(c.strategy)
		c.take(&e, e.outcomes[choice].value)
		c.close(&e)
	})
	return choice, err
}

// happen goes on to the next event, and has it take place.
func (c *Companion) happen(take func(*code.Instruction)) error {
	const sweepAfter = 1000
	return c.catch(func() {
		c.reachEvent()
		if c.events++; c.events%sweepAfter == 0 {
			c.thaw(c.freeze(c.pc))
		}
		c.heap.Work = 0
		take(&c.Code[c.pc])
		c.pc++
	})
}

func (c *Companion) reachEvent() {
	for pc := c.pc; ; {
		switch pc = c.run(pc); c.Code[pc].Op {
		case code.Earn:
			pc++
		case code.Choose:
			var e event
			c.open(&e, pc)
			if c.close(&e); !e.isMoot() {
				return
			}
			pc = c.take(&e, e.outcomes[0].value)
		default:
			return
		}
	}
}
