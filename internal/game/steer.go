package game

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/model"
)

// A search that has no fit after so many states, breadth first, is steered: through so many more at most, and so many past its first fit.
const steerAfter, steeredStates, pastFit = 50_000, 50_000, 3000

// lead is a state that a steered search has yet to leave.
type lead struct {
	state    int32
	distance float64
}

// steer always goes on from the state that is nearest to the conditions, and so gets to the late rounds of a long game.
// It sets the fits, and is nil unless they settle the matter: there are several, or one with no likely rival.
func (s *seeker) steer(searched *model.Chain) *routes {
	var states []model.State
	var parents []int32
	var leads []lead // the nearest last, and the newest among equals
	var fits []int
	seen, stepper := map[string]bool{}, s.newStepper(nil)
	meet := func(state model.State, parent int32) {
		key, _ := binary.Append(nil, binary.LittleEndian, state)
		if seen[string(key)] {
			return
		}
		moment, number := s.program.Unpack(state, nil), len(states)
		seen[string(key)], states, parents = true, append(states, slices.Clone(state)), append(parents, parent)
		if rankOf(s.program.Place(moment)) == s.best && s.isFit(moment) {
			fits = append(fits, number)
		}
		next := lead{int32(number), s.distance(moment)}
		at, _ := slices.BinarySearchFunc(leads, next, func(a, b lead) int { return cmp.Or(cmp.Compare(b.distance, a.distance), -1) })
		leads = slices.Insert(leads, at, next)
	}
	meet(s.starts[0].Moment.Pack(make(model.State, s.words)), -1)
	for len(leads) > 0 && len(states) < steeredStates && (fits == nil || len(states) < fits[0]+pastFit) {
		from := leads[len(leads)-1].state
		leads = leads[:len(leads)-1]
		for move := range stepper.walker.Moves(s.program.Unpack(states[from], nil)) {
			if move.Err == nil {
				meet(stepper.after(move), from)
			}
		}
	}
	found := &routes{s.walk, func(number int) model.State { return states[number] }, parents}
	if len(fits) == 0 || len(fits) == 1 && (s.variesFrom(states[fits[0]], found.state, len(states)) || s.variesFrom(states[fits[0]], searched.State, searched.States())) {
		return nil
	}
	s.fits = fits
	return found
}

// variesFrom reports whether one of some states is at the place of a fit, and differs from it in a variable that no condition names.
func (s *seeker) variesFrom(fit model.State, stateOf func(int) model.State, states int) bool {
	var other machine.Moment
	moment := s.program.Unpack(fit, nil)
	unnamed := s.unpinned(moment, true)
	differs := func(register code.Register) bool {
		return s.program.Value(other, register) != s.program.Value(moment, register)
	}
	for state := range states {
		if other = s.program.Unpack(stateOf(state), other); s.program.Place(other) == s.program.Place(moment) && slices.ContainsFunc(unnamed, differs) {
			return true
		}
	}
	return false
}

// distance is 0 if the conditions hold. It takes logarithms, so that no variable counts for more by having a smaller unit.
func (s *seeker) distance(moment machine.Moment) (sum float64) {
	h, value := s.reader.walker.Read(moment)
	for i := range s.conditions {
		c := &s.conditions[i]
		switch v := c.found(h, value(c.register)); {
		case v == heap.Unbound || h.IsVague(v):
			sum += math.MaxInt32
		case h.Kind(v).IsNumber() && c.number != nil:
			gap, _ := new(big.Rat).Sub(c.number, h.Rat(v)).Float64()
			sum += math.Log1p(math.Abs(gap))
		case !isTyped(h, v, c.value):
			sum++
		}
	}
	return sum
}
