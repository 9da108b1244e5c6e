package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unsafe"

	"fates/model"
	"fates/solver/internal/block"
)

// Reach returns, for each of some closed classes, the chance that each transient state's runs come to it.
func (c *Classes) Reach(ctx context.Context, closed []int, options Options) ([]Vector, error) {
	options, err := options.checkedForVectors(c.parts.chain)
	if err != nil {
		return nil, err
	}
	for _, class := range closed {
		if class < 0 || class >= c.Len() || !c.Closed(class) {
			return nil, fmt.Errorf("there is no closed class %d", class)
		}
	}
	return newPasses(ctx, c.parts.chain, c.parts.cost(), options).reach(c, closed)
}

// reach solves only the classes that lead to each, along only the transitions that do, so that many endings cost no more than their figures.
func (e *engine[T]) reach(c *Classes, closed []int) (vectors []Vector, err error) {
	defer e.release()
	v, lineage := make([]T, len(c.of)), c.newLineage()
	isCertain := func(state int) bool { return c.destinies[c.of[state]] != several }
	for _, class := range closed {
		var states []int32
		for _, component := range lineage.ancestors(int32(class)) {
			states = append(states, c.parts.members(component)...)
			if err := e.reachFrom(lineage, component, v); err != nil {
				return nil, err
			}
		}
		slices.Sort(states)
		x := make([]T, len(states))
		for i, state := range states {
			if !c.isRecurrent(int(state)) {
				e.Set(&x[i], &v[state])
			}
			e.Clear(&v[state])
			e.budget.Held += int64(unsafe.Sizeof(x[i])) + int64(2*unsafe.Sizeof(state)) + int64(e.Bytes(&x[i]))
		}
		chances, err := e.chances(x, states, isCertain)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, chances)
	}
	return vectors, nil
}

// reachFrom solves a component whose entries of v hold what its ways out are worth, and adds its own worth to the ways in.
func (e *engine[T]) reachFrom(l lineage, component span, v []T) (err error) {
	class, members := l.classOf(component), l.parts.members(component)
	switch {
	case l.destinies[class] != several:
		for _, state := range members {
			e.Set(&v[state], e.weights.Of(model.One))
		}
	case len(members) == 1:
		e.Mul(&v[members[0]], e.weights.Visits(l.stays[members[0]]))
	default:
		if err = e.fill(l.parts, component); err == nil {
			err = e.solveBlock(members, block.Backward, v)
		}
	}
	for _, way := range l.waysIn[class] {
		e.AddMul(&v[way.from], &v[way.To], e.weights.Of(way.Chance))
	}
	return cmp.Or(err, e.checkpoint(v, len(members)))
}

// lineage is the graph of the classes, backwards.
type lineage struct {
	*Classes
	waysIn [][]wayIn
	stays  []model.Fraction
	seen   []bool
}

type wayIn struct {
	from int32
	model.Edge
}

func (c *Classes) newLineage() lineage {
	l := lineage{c, make([][]wayIn, c.Len()), make([]model.Fraction, len(c.of)), make([]bool, c.Len())}
	for state := range int32(len(c.of)) {
		l.stays[state] = stayOf(state, c.parts.row(state))
		for _, edge := range c.parts.row(state) {
			if class := c.of[edge.To]; class != c.of[state] {
				l.waysIn[class] = append(l.waysIn[class], wayIn{state, edge})
			}
		}
	}
	return l
}

// ancestors lists a class and all that lead to it, each after all that it leads to.
func (l lineage) ancestors(class int32) []span {
	found := []span{l.spans[class]}
	for i := 0; i < len(found); i++ {
		for _, way := range l.waysIn[l.classOf(found[i])] {
			if parent := l.of[way.from]; !l.seen[parent] {
				l.seen[parent], found = true, append(found, l.spans[parent])
			}
		}
	}
	for _, component := range found {
		l.seen[l.classOf(component)] = false
	}
	slices.SortFunc(found, func(a, b span) int { return int(a.start - b.start) })
	return found
}
