package model

import "slices"

// Induced returns the Markov chain in which each state with choices makes the one that the
// strategy gives, counted from 0, and earns its rewards. The states keep their numbers, even those that
// the strategy never reaches. The two chains share their memory, so the first must not be built further.
func (c *Chain) Induced(strategy func(state int) int) (*Chain, error) {
	induced := *c
	induced.groups, induced.rows, induced.rewards = rowGroups{}, slices.Clone(c.rows), make([][]Fraction, len(c.rewards))
	induced.edges = edgeList{pages: slices.Clip(c.edges.pages), used: edgesPerPage}
	for reward, amounts := range c.rewards {
		induced.rewards[reward] = slices.Clone(amounts)
	}
	fractions := c.Fractions()
	for state, group := range c.groups.byState {
		if group.length == 0 {
			continue
		}
		choice := strategy(state)
		if choice < 0 || choice >= int(group.length) {
			return nil, noSuchChoice(choice, int(group.length), c.Name(state))
		}
		at, offset := c.groups.locate(state, choice)
		whole, length := c.rows[state], c.groups.choices[at].length
		induced.rows[state] = induced.edges.part(whole, offset, length)
		induced.transitions -= int(whole.length - length)
		for reward, amounts := range induced.rewards {
			amounts[state] = fractions.Add(amounts[state], c.groups.rewards[at*len(c.rewards)+reward])
		}
	}
	return &induced, nil
}

// part locates some edges of a row. A span cannot start far into a row that is longer than a page, so those are copied.
func (l *edgeList) part(row rowSpan, offset, length uint32) rowSpan {
	if offset < edgesPerPage {
		return rowSpan{row.start + offset, length}
	}
	span := l.reserve(int(length))
	copy(l.at(span), l.at(row)[offset:])
	return span
}
