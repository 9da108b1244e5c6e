package code

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"fates/internal/game/heap"
	"fates/model/dice"
)

// analysis is of the code from Begin on. Its slices are by register, unless they say otherwise.
type analysis struct {
	*Program
	heap *heap.Heap
	// isWritten says that it is assigned after the preamble, and isFixed that it is a constant from then on.
	isWritten, isFixed []bool
	sorts              []sort
	isPrivate          []bool
	// By instruction: isNeeded says that it matters whether it runs, and isDropped that it never has to.
	isNeeded, isDropped []bool
	// regions has, for each Branch and Next, the instructions that it decides between.
	regions []span
}

// Analyse finishes a program, given the registers and the heap as its preamble left them. It
// makes constants of what no longer changes, finds what is live, and drops what only serves a print.
func (p *Program) Analyse(registers []heap.Value, h *heap.Heap) error {
	count := len(p.Registers)
	a := &analysis{
		Program: p, heap: h, isWritten: make([]bool, count), isFixed: make([]bool, count),
		isNeeded: make([]bool, len(p.Code)), isDropped: make([]bool, len(p.Code)),
	}
	for i := range a.rest() {
		for _, register := range a.rest()[i].writes() {
			a.isWritten[register] = true
		}
	}
	a.findSorts(registers)
	a.findPrivate()
	a.fix(registers)
	a.findExplosions()
	if err := a.findLive(); err != nil {
		return err
	}
	a.describeTallies()
	a.findCounters()
	a.findChoices()
	a.compact()
	return nil
}

func (a *analysis) rest() []Instruction { return a.Code[a.Begin:] }

// fix makes a constant of each register that keeps its value, and whose lists and dicts nothing can change.
func (a *analysis) fix(registers []heap.Value) {
	isChanged, sharedChange, isPrivate := make([]bool, len(registers)), false, a.privateInPlay()
	for i := range a.rest() {
		if changed := a.rest()[i].changes(); changed != NoRegister {
			isChanged[changed], sharedChange = true, sharedChange || !isPrivate[changed]
		}
	}
	for register, v := range registers {
		a.heap.Work = 0
		if a.isWritten[register] || !v.IsPlain() && (isChanged[register] || a.Names[register] == "") {
			continue
		}
		if _, isFlat := a.heap.Flat(v); v.IsPlain() || !sharedChange || isPrivate[register] && isFlat {
			a.isFixed[register], a.Registers[register] = true, a.heap.Fix(v)
		}
	}
}

// fixedRoll is the roll that a register is sure to name, or nil.
func (a *analysis) fixedRoll(text Register, registers []heap.Value) *dice.Expr {
	if a.isWritten[text] || a.heap.Kind(registers[text]) != heap.String {
		return nil
	}
	roll, _ := dice.Parse(a.heap.Text(registers[text])) // a run that gets there has the fault
	return roll
}

// findExplosions takes a roll whose text is worked out to explode if any string of the game is one that does.
func (a *analysis) findExplosions() {
	namesOne := slices.ContainsFunc(a.Registers, a.explodes)
	for i := range a.rest() {
		if in := &a.rest()[i]; in.Op == Roll || in.Op == Rolls {
			roll := a.fixedRoll(in.Args[0], a.Registers)
			if roll != nil && !roll.Explodes() {
				in.C = NoRegister
			} else {
				a.Explodes = a.Explodes || roll != nil || namesOne
			}
		}
	}
}

func (a *analysis) explodes(v heap.Value) bool {
	if a.heap.Kind(v) != heap.String {
		return slices.ContainsFunc(a.heap.Contents(v), a.explodes)
	}
	if !strings.Contains(a.heap.Text(v), "!") { // most strings are no rolls, and the parser is slow to say why
		return false
	}
	roll, err := dice.Parse(a.heap.Text(v))
	return err == nil && roll.Explodes()
}

func (a *analysis) describeTallies() {
	a.Tallies = slices.Repeat([]Tally{{Rises: true, Counts: true}}, len(a.Request.Earned))
	first := slices.Repeat([]sort{natural}, len(a.Tallies))
	for i := range a.rest() {
		in := &a.rest()[i]
		if in.Op != Earn || in.Target < 0 {
			continue
		}
		tally, amount := &a.Tallies[in.Target], a.sorts[in.B]
		if in.Operator == syntax.EQ {
			first[in.Target] = amount
		}
		tally.IsNumber = tally.IsNumber || amount&^number == 0
		tally.Rises = tally.Rises && in.Operator != syntax.MINUS && amount&number == natural
		tally.Counts = tally.Counts && tally.Rises && a.isFixed[in.B] && (a.Registers[in.B] == heap.Small(0) || a.Registers[in.B] == heap.Small(1))
	}
	for i, name := range a.Request.Earned {
		tally, register := &a.Tallies[i], a.Variable(name)
		tally.IsNumber = first[i]&^number == 0 || tally.IsNumber && first[i]&number != 0
		tally.IsRead = a.IsRead(register)
	}
}

// IsRead reports whether the value of a register matters anywhere.
func (p *Program) IsRead(register Register) bool {
	return slices.ContainsFunc(p.Live, func(live []Use) bool { return LevelIn(live, register) >= Shaped })
}

// Carried names the variables whose values matter where a round of some loop begins, in order.
func (p *Program) Carried() (names []string) {
	for pc := range p.Code {
		if back := &p.Code[pc]; back.Op == Jump && int(back.Target) <= pc {
			for _, use := range p.Live[back.Target] {
				if use.Level == Whole && p.Names[use.Register] != "" {
					names = append(names, p.Names[use.Register])
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (a *analysis) findCounters() {
	for end, back := range a.Code {
		if !back.isWhile || end < int(a.Begin) {
			continue
		}
		body := a.Code[back.Target:end]
		if !slices.ContainsFunc(body, func(in Instruction) bool { return in.Op.IsEvent() }) {
			continue
		}
		a.Loops = true
		for _, in := range body {
			isArithmetic := in.Op == Binary || in.Op == Update || in.Builtin == heap.Functions["min"] || in.Builtin == heap.Functions["max"]
			if isArithmetic && a.Names[in.A] != "" && !slices.Contains(a.Counters, in.A) {
				a.Counters = append(a.Counters, in.A)
			}
		}
	}
}

// compact takes out the preamble and the instructions that were dropped.
func (a *analysis) compact() {
	places, kept := make([]int32, len(a.Code)), 0
	for pc := int(a.Begin); pc < len(a.Code); pc++ {
		places[pc] = int32(kept)
		if in := &a.Code[pc]; !a.isDropped[pc] && (in.Op != Jump || int(in.Target) != pc+1) {
			a.Code[kept], a.Live[kept] = *in, a.Live[pc]
			kept++
		}
	}
	a.Code, a.Live, a.Begin = a.Code[:kept], a.Live[:kept], 0
	a.retarget(places)
}

// retarget makes each jump lead to the new place of its target.
func (p *Program) retarget(places []int32) {
	for i := range p.Code {
		if in := &p.Code[i]; in.jumps() {
			if in.Target = places[in.Target]; in.Idle != nil {
				in.Idle.End = places[in.Idle.End]
			}
		}
	}
}
