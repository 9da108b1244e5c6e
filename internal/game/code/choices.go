package code

import (
	"go.starlark.net/syntax"

	"fates/internal/game/heap"
)

// findChoices looks for a way to a Choose, past the tests that only compare rules, such as PLAY == "habit".
func (a *analysis) findChoices() {
	tests := a.settledTests()
	seen, waiting := make([]bool, len(a.Code)), []int32{a.Begin}
	for len(waiting) > 0 && !a.MayChoose {
		pc := waiting[len(waiting)-1]
		if waiting = waiting[:len(waiting)-1]; seen[pc] {
			continue
		}
		in := &a.Code[pc]
		seen[pc], a.MayChoose = true, in.Op == Choose
		truth, isSettled := tests[in.B]
		isSettled = isSettled && in.Op == Branch
		if in.jumps() && (!isSettled || truth == in.When) {
			waiting = append(waiting, in.Target)
		}
		if in.Op != Jump && in.Op != Stop && (!isSettled || truth != in.When) {
			waiting = append(waiting, pc+1)
		}
	}
}

// settledTests has the truth of each register whose value is the same in every run.
func (a *analysis) settledTests() map[Register]bool {
	isSimple := func(register Register) bool {
		kind := a.heap.Kind(a.Registers[register])
		return a.isFixed[register] && (kind == heap.String || kind == heap.Truth || kind == heap.Whole)
	}
	tests, writes := map[Register]bool{}, make([]int, len(a.Registers))
	for i := range a.rest() {
		for _, register := range a.rest()[i].writes() {
			writes[register]++
		}
	}
	for _, in := range a.rest() {
		switch isEquality := in.Operator == syntax.EQL || in.Operator == syntax.NEQ; {
		case in.Op == Branch && isSimple(in.B):
			tests[in.B] = a.heap.IsTrue(a.Registers[in.B])
		case in.Op == Binary && isEquality && writes[in.A] == 1 && a.Names[in.A] == "" && isSimple(in.B) && isSimple(in.C):
			tests[in.A] = a.heap.Binary(in.Operator, a.Registers[in.B], a.Registers[in.C]) == heap.True
		}
	}
	return tests
}
