package solver

import (
	"context"
	"slices"

	"fates/model"
)

// nature is what the graph tells of a measure's mean from one state.
type nature uint8

const (
	alwaysZero nature = iota
	alwaysOne
	// A rational mean is the same in the stored chain as in the true one.
	rational
	// An irrational one may differ.
	irrational
)

// naturePass works back through a stage as backwardPass does, but on natures.
type naturePass struct {
	stage
	fractions *model.Fractions
}

func naturesOf(ctx context.Context, stages []stage) (natures []nature, err error) {
	for _, s := range slices.Backward(stages) {
		if p := (naturePass{s, s.graph.chain.Fractions()}); s.Bounded {
			natures = p.steps(ctx, natures)
		} else {
			natures = p.untilStopped()
		}
	}
	return natures, ctx.Err()
}

func (p naturePass) of(amount func(int) model.Fraction, state int32) nature {
	if amount == nil {
		return alwaysZero
	}
	switch earned := amount(int(state)); {
	case earned == model.Zero:
		return alwaysZero
	case earned == model.One:
		return alwaysOne
	case p.fractions.IsRounded(earned):
		return irrational
	}
	return rational
}

// mixed is the nature of an average, with exact weights, of means whose natures are the bits of a set.
func mixed(set uint8) nature {
	switch {
	case set == 1<<alwaysZero:
		return alwaysZero
	case set == 1<<alwaysOne:
		return alwaysOne
	case set&(1<<irrational) != 0:
		return irrational
	}
	return rational
}

// step is the nature of a state, given those of the states after it.
func (p naturePass) step(state int32, after []nature) nature {
	row := p.graph.row(state)
	if len(row) == 0 {
		if p.graph.chain.Explored(int(state)) || p.graph.stops != nil && p.graph.stops[state] {
			return p.of(p.Final, state)
		}
		return rational
	}
	var all, rounded uint8
	for _, edge := range row {
		if all |= 1 << after[edge.To]; p.fractions.IsRounded(edge.Chance) {
			rounded |= 1 << after[edge.To]
		}
	}
	// The rounded chances of a row have an exact sum, so they do no harm if they all lead to one value.
	if rounded != 0 && mixed(rounded) >= rational {
		return irrational
	}
	if each := p.of(p.Each, state); each != alwaysZero {
		return max(each, mixed(all), rational)
	}
	return mixed(all)
}

func (p naturePass) steps(ctx context.Context, after []nature) []nature {
	natures := make([]nature, p.graph.chain.States())
	if after == nil {
		for state := range int32(len(natures)) {
			if after = append(after, rational); p.knowsFinal(state) {
				after[state] = p.of(p.Final, state)
			}
		}
	}
	for taken := 0; taken < p.Steps && ctx.Err() == nil; taken++ {
		for state := range natures {
			natures[state] = p.step(int32(state), after)
		}
		if natures, after = after, natures; slices.Equal(natures, after) {
			break
		}
		if taken == mostSteps {
			return slices.Repeat([]nature{irrational}, len(after))
		}
	}
	return after
}

// untilStopped gives all the states of an SCC one nature: the first that their steps bear out.
func (p naturePass) untilStopped() []nature {
	natures := make([]nature, p.graph.chain.States())
	for component := range p.parts.sinksFirst {
		members := p.parts.members(component)
		assume := func(guess nature) (holds bool) {
			for _, state := range members {
				natures[state] = guess
			}
			return !slices.ContainsFunc(members, func(state int32) bool {
				found := p.step(state, natures)
				return found > guess || found < guess && guess < rational
			})
		}
		guess := alwaysZero
		if p.parts.isBottom(component) { // where every guess would bear itself out
			guess = p.ofEndless(members)
		}
		for !assume(guess) {
			guess++
		}
	}
	return natures
}

// ofEndless is the nature of what a run is worth for staying in a bottom SCC, before its chances are looked at.
func (p naturePass) ofEndless(members []int32) nature {
	if p.Average == nil {
		return [...]nature{EndlessZero: alwaysZero, EndlessOne: alwaysOne, EndlessInfinite: rational}[p.Endless]
	}
	var all uint8
	for _, state := range members {
		all |= 1 << p.of(p.Average, state)
	}
	return mixed(all)
}
