package game

import (
	"fates/internal/game/machine"
	"fates/internal/layers"
	"fates/model"
)

// byTurns is the same model with its longest countdown taken one turn at a time, or nil if none has so many.
func (t *tracker) byTurns(least int) *tracker {
	if t.program.Turns > 0 {
		return nil
	}
	program, starts := t.program.ByTurns(t.starts, least)
	if program == nil {
		return nil
	}
	turning := t.game.trackerFrom(&beginning{starts: starts}, program, t.results)
	turning.firstFault = func() error { return nil } // it may be in a run that has the wrong number of turns
	return turning
}

// Horizon implements layers.Limited. A strategy needs the true counter, and a roll that explodes makes a turn infinite.
func (t *tracker) Horizon() *layers.Horizon {
	if t.program.MayChoose || t.program.Explodes || t.turning() == nil {
		return nil
	}
	return t.turning().horizon()
}

// horizon is for a model that goes by turns.
func (t *tracker) horizon() *layers.Horizon {
	p := t.program
	var moment machine.Moment
	needs := func(state model.State) int {
		if moment = p.Unpack(state, moment); p.IsPaused(moment) {
			return 1
		}
		return 0
	}
	resume := func(state model.State, _ int) {
		moment = p.Unpack(state, moment)
		p.Resume(moment)
		moment.Pack(state)
	}
	return &layers.Horizon{Model: t, Turns: p.Turns, Open: func(model.State) {}, Needs: needs, Resume: resume, Lasting: 1}
}

// endsByTurns reports whether a sketch shows that each of a countdown's turns comes to an end, and so does what follows the last.
func (t *tracker) endsByTurns() bool {
	return t.turning() != nil && t.turning().sketch() != nil && t.turning().sketch().leaks
}
