package solver

import (
	"context"
	"errors"
	"slices"

	"fates/model"
)

// Classes are the communicating classes of a chain: the largest sets of states that
// all reach each other. They are numbered in the order of their first states.
// An ending counts as a state that leads to itself.
type Classes struct {
	parts *components
	spans []span
	of    []int32
	// periods is 0 for a class that can be left.
	periods []int32
	// destinies has the one closed class that each class leads to, or several.
	destinies []int32
}

const several = -1

// Classify finds the classes of a complete chain.
func Classify(ctx context.Context, chain *model.Chain) (*Classes, error) {
	switch {
	case chain.HasChoices():
		return nil, model.ErrChoices
	case !chain.Complete():
		return nil, errors.New("the chain is not built whole")
	}
	parts, err := findComponents(ctx, graph{chain: chain}, nil)
	if err != nil {
		return nil, err
	}
	c := &Classes{parts: parts, of: make([]int32, chain.States())}
	for component := range parts.sinksFirst {
		c.spans = append(c.spans, component)
	}
	slices.SortFunc(c.spans, func(a, b span) int { return int(parts.order[a.start] - parts.order[b.start]) })
	for class, component := range c.spans {
		for _, state := range parts.members(component) {
			c.of[state] = int32(class)
		}
	}
	c.periods, c.destinies = make([]int32, len(c.spans)), make([]int32, len(c.spans))
	for component := range parts.sinksFirst {
		class := c.classOf(component)
		if c.destinies[class] = c.destiny(component); c.destinies[class] == class {
			c.periods[class] = c.period(component)
		}
	}
	return c, nil
}

// Len counts the classes.
func (c *Classes) Len() int { return len(c.spans) }

// Of returns the class of a state.
func (c *Classes) Of(state int) int { return int(c.of[state]) }

// States lists those of a class in rising order. The caller must not change them.
func (c *Classes) States(class int) []int32 { return c.parts.members(c.spans[class]) }

// Closed reports whether no run leaves a class. The states of any other are transient.
func (c *Classes) Closed(class int) bool { return c.periods[class] > 0 }

// Period is the greatest common divisor of the lengths of a closed class's cycles, and 0 for any other class.
func (c *Classes) Period(class int) int { return int(c.periods[class]) }

// Cycle is a multiple of the periods, or of as many as leave it at most so long. The chances come to repeat after so many steps.
func (c *Classes) Cycle(longest int) int {
	cycle := 1
	for _, period := range c.periods {
		for multiple := cycle; period > 1 && multiple <= longest; multiple += cycle {
			if multiple%int(period) == 0 {
				cycle = multiple
				break
			}
		}
	}
	return cycle
}

func (c *Classes) classOf(component span) int32 { return c.of[c.parts.order[component.start]] }

func (c *Classes) isRecurrent(state int) bool { return c.Closed(c.Of(state)) }

// destiny needs those of the classes that the component leads to.
func (c *Classes) destiny(component span) int32 {
	own := c.classOf(component)
	found := own
	for _, state := range c.parts.members(component) {
		for _, edge := range c.parts.row(state) {
			if !c.parts.leaves(component, edge) {
				continue
			}
			next := c.destinies[c.of[edge.To]]
			if found != own && found != next {
				return several
			}
			found = next
		}
	}
	return found
}

// period searches a closed class breadth first. The period divides the levels by
// which a transition falls short of the next, and is the greatest number that does.
func (c *Classes) period(component span) (period int32) {
	if component.size() == 1 {
		return 1
	}
	levels := make([]int32, component.size()) // from 1
	level := func(state int32) *int32 { return &levels[c.parts.within(component, state)] }
	queue := []int32{c.parts.order[component.start]}
	*level(queue[0]) = 1
	for i := 0; i < len(queue) && period != 1; i++ {
		next := *level(queue[i]) + 1
		for _, edge := range c.parts.row(queue[i]) {
			if *level(edge.To) == 0 {
				*level(edge.To), queue = next, append(queue, edge.To)
			}
			for short := next - *level(edge.To); short > 0; {
				period, short = short, period%short
			}
		}
	}
	return period
}
