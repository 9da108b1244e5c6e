package mdp

import (
	"errors"
	"slices"

	"fates/solver/internal/arith"
	"fates/solver/internal/block"
)

var (
	// ErrUnproven says that the arithmetic was not fine enough for a game.
	ErrUnproven = errors.New("the optimum could not be proven")
	// ErrEndless says that two players can keep a run going, where that has no value.
	ErrEndless = errors.New("a play need not end")
)

// Solver solves games in numbers of type T. It is for one goroutine at a time.
type Solver[T any] struct {
	Values[T]
	// HasRival says that there are two players, even if only one chooses in the game at hand.
	HasRival bool

	blocks block.Solver[T]
	budget block.Budget
	// These are scratch space.
	block  block.Block
	vector []T
	sum    Value[T]
	floats floatGame
}

// NewSolver returns a solver whose blocks hold the precision's SolvedBits. If the numbers are exact, the precision is unused.
func NewSolver[T any](numbers arith.Real[T], weights *arith.Weights[T], blocks block.Solver[T], budget block.Budget, precision Precision) *Solver[T] {
	return &Solver[T]{Values: newValues(numbers, weights, precision), blocks: blocks, budget: budget}
}

// solution has a value for each node. Its radius covers the optimum, and every strategy of tied choices that makes progress.
type solution[T any] struct {
	values []Value[T]
	tied   []bool
}

// Solve gives each node's value, and its first choice that is tied for best and makes progress, counted within the node.
func (s *Solver[T]) Solve(g *Game[T]) (values []Value[T], picks []int32, err error) {
	found, err := s.solve(g)
	if err != nil {
		return nil, nil, err
	}
	picks = g.first(found.tied)
	for node := range picks {
		picks[node] -= g.firstChoice[node]
	}
	return found.values, picks, nil
}

// solve leaves only such choices tied that the first of each node makes progress.
func (s *Solver[T]) solve(g *Game[T]) (solution[T], error) {
	ends, err := g.endComponents(s.budget.Context, g.all())
	if err != nil {
		return solution[T]{}, err
	}
	var met, earnings Kind
	for c, choice := range g.choices {
		if met |= g.worths[c].Kind; ends != nil && ends.internal[c] {
			earnings |= choice.earnings()
		}
	}
	// endless is what a run is worth that never ends and does not idle.
	endless := s.Endless.Kind
	if endless == Finite {
		endless = met | earnings
	}
	switch {
	case ends != nil && s.HasRival && earnings|s.Endless.Kind != Finite:
		return solution[T]{}, ErrEndless
	case endless == Undefined:
		return solution[T]{slices.Repeat([]Value[T]{{Kind: Undefined}}, int(g.nodes())), g.all()}, nil
	case ends == nil:
		return s.solveBesideInfinities(g, endless, false, s.solveStopping)
	case !g.isShared(ends):
		return s.solveCollapsed(g, endless)
	}
	return s.solveBesideInfinities(g, endless, false, s.solveShared)
}

// earnings is what repeating a choice for ever would earn.
func (c choice) earnings() (kind Kind) {
	if c.gains {
		kind |= PlusInfinite
	}
	if c.loses {
		kind |= MinusInfinite
	}
	return kind
}

// isShared reports whether both players decide in one end component.
func (g *graph) isShared(ends *endComponents) bool {
	deciders := make([]Kind, g.nodes())
	for node := range g.nodes() {
		if g.decides(node) {
			deciders[ends.of[node]] |= BestFor(g.maximises[node])
		}
	}
	return slices.Contains(deciders, PlusInfinite|MinusInfinite)
}

// solveCollapsed takes each idle end component, where nothing is earned, as one node: its
// player can go from any member to any other, or stay for ever.
func (s *Solver[T]) solveCollapsed(g *Game[T], endless Kind) (found solution[T], err error) {
	idle, err := g.endComponents(s.budget.Context, g.where(func(c int32) bool { return g.choices[c].earnings() == Finite }))
	if err != nil {
		return found, err
	}
	if idle == nil {
		if found, err = s.solveBesideInfinities(g, endless, true, s.solveProper); err == nil {
			steering := g.newSteering(found.tied, g.first(found.tied), everyNode)
			steering.towards(g.exits)
			found.tied = g.only(steering.picks)
		}
		return found, err
	}
	nodeOf := idle.inNodeOrder()
	collapsed := s.derive(g, nodeOf, g.where(func(c int32) bool { return !idle.internal[c] }), idle.within)
	inner, err := s.solveBesideInfinities(&collapsed.Game, endless, true, s.solveProper)
	if err != nil {
		return found, err
	}
	tied := slices.Clone(idle.internal)
	for c, origin := range collapsed.origins {
		if origin != stays {
			tied[origin] = inner.tied[c]
		}
	}
	steering := g.newSteering(tied, g.first(tied), everyNode)
	steering.towards(g.exits)
	steering.towards(func(c int32) bool { return !idle.internal[c] }) // towards where it is best to idle, or to earn for ever
	found = solution[T]{make([]Value[T], g.nodes()), g.only(steering.picks)}
	for node := range found.values {
		s.Set(&found.values[node], &inner.values[nodeOf[node]])
	}
	return found, nil
}

// inNodeOrder numbers the components in the order of their first nodes, which suits iteration.
func (c components) inNodeOrder() []int32 {
	numbers, nodeOf, count := make([]int32, len(c.of)), make([]int32, len(c.of)), int32(0)
	for node, component := range c.of {
		if numbers[component] == 0 {
			count++
			numbers[component] = count
		}
		nodeOf[node] = numbers[component] - 1
	}
	return nodeOf
}

// solveStopping is for a game of finite worths that every strategy leaves.
func (s *Solver[T]) solveStopping(g *Game[T]) (solution[T], error) { return s.solveFrom(g, s.guess(g)) }

// solveProper is for a game of finite worths in which only the strategies that leave it count.
func (s *Solver[T]) solveProper(g *Game[T]) (solution[T], error) {
	steering := g.newSteering(g.all(), s.guess(g), everyNode)
	steering.towards(g.exits)
	return s.solveFrom(g, steering.picks)
}

func (s *Solver[T]) solveFrom(g *Game[T], picks []int32) (found solution[T], err error) {
	if found, err = s.iterate(g, picks); err == nil && s.rounded != nil {
		err = s.findRadii(g, found, picks)
	}
	return found, err
}
