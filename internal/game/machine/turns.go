package machine

// A program that goes by turns holds back all but one turn of a countdown, so that each turn meets the same states.
// With r turns to come, the true counter is r further from its bounds than the one that is held. While that one
// is short of a bound, both compare alike. At the bound a run pauses, and is given a turn or told that r is 0.

import (
	"slices"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/model"
)

// The phases of a run, which are the last value of its moment. The counter is the true one if early or out of turns.
var early, inTurn, paused, outOfTurns = heap.Small(0), heap.Small(1), heap.Small(2), heap.Small(3)

// mostCount keeps a counter small after one more turn.
const mostCount = 1<<30 - 2

// ByTurns returns the program that goes by turns of its longest countdown, with the starts in that program.
// It is nil if there is none of so many turns. A poor guess at their number costs states, but changes no run.
func (p *Program) ByTurns(starts []Start, least int) (longest *Program, itsStarts []Start) {
	const mostTried = 16
	countdowns := p.Countdowns()
	for _, countdown := range countdowns[:min(len(countdowns), mostTried)] {
		pausing, places := p.Pausing(countdown)
		q, moved := &Program{Program: pausing, Store: p.Store}, slices.Clone(starts)
		q.findSlots()
		for i, start := range starts {
			moved[i].Moment = slices.Concat(Moment{heap.Small(int(places[start.Moment.pc()]))}, start.Moment[1:])
			if !p.HasEnded(start.Moment) {
				moved[i].Moment = append(moved[i].Moment, early)
			}
		}
		if gap := q.firstGap(moved); abs(gap) >= least {
			q.Turns, q.turn = abs(gap), gap/abs(gap)
			longest, itsStarts, least = q, moved, q.Turns+1
		}
	}
	return longest, itsStarts
}

func abs(n int) int { return max(n, -n) }

// firstGap is the widest that it finds between the counter and its bound, where runs first test it.
func (p *Program) firstGap(starts []Start) (widest int) {
	const mostMoves = 500
	w, moves := p.NewWalker(nil), 0
	var waiting []Moment
	for _, start := range starts {
		waiting = append(waiting, start.Moment)
	}
	for len(waiting) > 0 {
		from := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if p.Place(from).Op == code.Pause {
			var gap int
			if w.catch(func() { gap = w.gap(w.thaw(from)) }) == nil && abs(gap) > abs(widest) && abs(gap) <= mostCount {
				widest = gap
			}
			continue
		}
		for move := range w.Moves(from) {
			if moves++; moves > mostMoves {
				break
			}
			if move.Err == nil {
				waiting = append(waiting, slices.Clone(move.To))
			}
		}
	}
	return widest
}

// gap is the counter of a Pause, less what the next instruction compares it with.
func (m *machine) gap(pause int32) int {
	counter, bound := m.Code[pause].B, heap.Small(0)
	switch test := &m.Code[pause+1]; {
	case test.Op == code.Branch:
	case test.Op == code.Next && !m.heap.IsVague(m.registers[test.B]):
		bound = m.heap.Whole(int64(max(m.heap.Len(m.registers[test.B]), 1))) // no turn may take a place below 0
	case test.B == counter:
		bound = m.registers[test.C]
	default:
		bound = m.registers[test.B]
	}
	return countOf(m.registers[counter]) - countOf(bound)
}

func countOf(v heap.Value) int {
	if !v.IsSmall() || abs(v.Int()) > mostCount {
		panic(&model.LimitError{Cause: "only a small whole number counts turns"})
	}
	return v.Int()
}

// pauses reports whether a run must stop at a Pause. All do while the turns are not known.
func (m *machine) pauses(pc int32) bool {
	phase, counter := &m.registers[m.Code[pc].A], &m.registers[m.Code[pc].B]
	if *phase == early && m.Turns > 0 {
		*phase, *counter = inTurn, m.heap.Whole(int64(countOf(*counter)-m.turn*(m.Turns-1)))
	}
	if *phase == early || *phase == inTurn && m.gap(pc)*m.turn <= 0 {
		*phase = paused
	}
	return *phase == paused
}

// IsPaused reports whether a run waits to be told if it has another turn.
func (p *Program) IsPaused(m Moment) bool {
	return p.Place(m).Op == code.Pause && m[len(m)-1] == paused
}

// Resume changes a moment that has paused to one with another turn.
func (p *Program) Resume(m Moment) {
	counter := 1 + slices.IndexFunc(p.Slots(m), func(slot code.Use) bool { return slot.Register == p.Place(m).B })
	m[counter], m[len(m)-1] = heap.Small(m[counter].Int()+p.turn), inTurn
}

// runOut changes it to one with none.
func runOut(m Moment) { m[len(m)-1] = outOfTurns }

// leavePause yields the two moves from a moment that has paused.
func (w *Walker) leavePause(from Moment, yield func(*Move) bool) {
	for _, isTurn := range [...]bool{false, true} {
		told := slices.Clone(from)
		if isTurn {
			w.Resume(told)
		} else {
			runOut(told)
		}
		if !yield(w.attempt(Certain, false, func() int32 {
			w.move.IsFree, w.move.IsTurn = true, isTurn
			return w.thaw(told)
		})) {
			return
		}
	}
}
