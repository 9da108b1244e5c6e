package model

import (
	"errors"
	"iter"
)

// A state with choices has a group of rows, one for each. They lie side by side
// among the edges, so a search of the graph can take them as one.

// ErrChoices is returned by work that needs a Markov chain, where nobody decides anything.
var ErrChoices = errors.New("the model has choices, so it has no odds until a strategy makes them")

// Choose begins the row of one of the state's choices: the calls of To and Earn
// that follow belong to it, and its chances must sum to 1. A state with choices
// has no transitions of its own, but what it earns before the first is earned by all.
func (r *Row) Choose(name string) {
	switch {
	case r.fault != nil:
	case r.choosing:
		r.fault = r.finish()
	case len(r.chances) > r.first:
		r.fault = errors.New("the model both moves on by chance and has choices")
	default:
		r.fault = r.checkRewards()
	}
	r.first, r.choosing = len(r.chances), true
	r.choices = append(r.choices, rowChoice{name: name})
	r.choiceRewards = append(r.choiceRewards, make([]Fraction, r.rewardCount)...)
}

// Rival says that the state's choices, if it has any, are made by an opponent who works against the goal.
func (r *Row) Rival() { r.rival = true }

// HasChoices reports, after Fill, whether the state has choices.
func (r *Row) HasChoices() bool { return r.choosing }

// ChoiceEnds has, after Fill, the number of the transition that follows each choice's last.
func (r *Row) ChoiceEnds() (ends []int) {
	for _, choice := range r.choices {
		ends = append(ends, choice.end)
	}
	return ends
}

// rowChoice is a choice whose row ends at some transition of its batch.
type rowChoice struct {
	name string
	end  int
}

// Choice is one thing that can be done in a state. Its slices must not be changed.
type Choice struct {
	Name string
	Row  []Edge
	// Rewards are earned by making the choice, beside those of the state.
	Rewards []Fraction
}

// HasChoices reports whether any state has choices, so that the chain is a Markov decision process.
func (c *Chain) HasChoices() bool { return len(c.groups.choices) > 0 }

// HasRival reports whether a rival makes the choices of any state, so that the chain is a game for two.
func (c *Chain) HasRival() bool { return len(c.groups.rivals) > 0 }

// IsRival reports whether a state has choices, and a rival makes them.
func (c *Chain) IsRival(state int) bool {
	return state < len(c.groups.rivals) && c.groups.rivals[state]
}

// ChoiceCount counts the choices of a state.
func (c *Chain) ChoiceCount(state int) int { return int(c.groups.of(state).length) }

// Choice returns one of a state's choices, counted from 0.
func (c *Chain) Choice(state, choice int) Choice {
	g, rewards := &c.groups, len(c.rewards)
	at, offset := g.locate(state, choice)
	length := g.choices[at].length
	return Choice{g.names.list[g.choices[at].name], c.Row(state)[offset:][:length:length], g.rewards[at*rewards:][:rewards:rewards]}
}

// Choices yields those of a state, in the model's order. A state that goes on by chance alone has none.
func (c *Chain) Choices(state int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		g, rewards := &c.groups, len(c.rewards)
		edges, group := c.Row(state), g.of(state)
		for i := int(group.start); i < int(group.start+group.length); i++ {
			choice := g.choices[i]
			if !yield(Choice{g.names.list[choice.name], edges[:choice.length:choice.length], g.rewards[i*rewards:][:rewards:rewards]}) {
				return
			}
			edges = edges[choice.length:]
		}
	}
}

// rowGroups splits the rows of states into choices. A chain without any pays nothing for it.
type rowGroups struct {
	// byState locates each state's choices, up to the last state that has some.
	byState []rowSpan
	choices []storedChoice
	rewards []Fraction // for each choice in turn
	names   nameList
	// rivals marks the states where a rival chooses, up to the last of them.
	rivals []bool
}

type storedChoice struct{ name, length uint32 }

func (g *rowGroups) of(state int) rowSpan {
	if state >= len(g.byState) {
		return rowSpan{}
	}
	return g.byState[state]
}

// locate finds a choice among those of all states, and its first edge within the state's row.
func (g *rowGroups) locate(state, choice int) (at int, offset uint32) {
	group := g.of(state)
	choices := g.choices[group.start:][:group.length:group.length]
	for _, earlier := range choices[:choice+1][:choice] {
		offset += earlier.length
	}
	return int(group.start) + choice, offset
}

// add copies the choices of one row of a batch, which follows the previous one.
func (g *rowGroups) add(state int, batch *Row, previous, row *finishedRow) {
	g.byState = append(g.byState, make([]rowSpan, max(0, state+1-len(g.byState)))...)
	g.byState[state] = rowSpan{uint32(len(g.choices)), uint32(row.choicesEnd - previous.choicesEnd)}
	if row.rival {
		g.rivals = append(g.rivals, make([]bool, max(0, state+1-len(g.rivals)))...)
		g.rivals[state] = true
	}
	first := previous.end
	for _, choice := range batch.choices[previous.choicesEnd:row.choicesEnd] {
		g.choices = append(g.choices, storedChoice{g.names.number(choice.name), uint32(choice.end - first)})
		first = choice.end
	}
	g.rewards = append(g.rewards, batch.choiceRewards[previous.choicesEnd*batch.rewardCount:row.choicesEnd*batch.rewardCount]...)
}

func (g *rowGroups) bytes() int64 {
	return int64(8*cap(g.byState) + 8*cap(g.choices) + 4*cap(g.rewards) + cap(g.rivals))
}
