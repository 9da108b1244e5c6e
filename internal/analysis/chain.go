// Package analysis asks the textbook questions of a finite model of any kind: its classes, its long run, and what lies ahead of each state.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"fates/internal/kind"
	"fates/internal/option"
	"fates/model"
	"fates/solver"
)

// Chain is a whole model with its classes. It is for one goroutine at a time.
type Chain struct {
	*model.Chain
	Classes *solver.Classes
	Title   string
	// Start stands in for Initial, which may be every state.
	Start    []model.Edge
	Warnings []string
	// IsCompiled says that its steps are those that were made of some rules, and not the user's own.
	IsCompiled bool
	firstNamed map[string]int
	namedUpTo  int
}

// Build takes a model that is listed state by state whole, also where its start does not reach.
func Build(ctx context.Context, loaded kind.Loaded, options solver.Options) (*Chain, error) {
	m, err := loaded.Source.Model()
	if err != nil {
		return nil, err
	}
	_, isChecked := loaded.Source.(kind.Checked)
	c := &Chain{Title: loaded.Title, IsCompiled: !isChecked, firstNamed: map[string]int{}}
	limits := options.Limits
	limits.Digits = max(limits.Digits, options.Digits)
	if listing := kind.ListingOf(loaded.Source); listing != nil {
		err = c.build(ctx, m, numbered(listing.States), limits)
	} else if c.Chain, err = solver.BuildFinite(ctx, m, limits); err == nil {
		c.Start = c.Initial()
		err = c.sortSmall(ctx, m, limits)
	}
	if err == nil {
		c.Classes, err = solver.Classify(ctx, c.Chain)
	}
	if errors.Is(err, model.ErrChoices) {
		err = option.Errorf("%s: %w; solve it with a %v such as Pmax=? [ F ... ]", loaded.Title, err, option.Queries)
	}
	c.Warnings = slices.Concat(loaded.Decoding, loaded.Source.Warnings())
	return c, err
}

func numbered(states int) iter.Seq[model.State] {
	return func(yield func(model.State) bool) {
		for state := (model.State{0}); int(state[0]) < states && yield(state); {
			state[0]++
		}
	}
}

// sortSmall puts states that people will read in the order of their variables.
func (c *Chain) sortSmall(ctx context.Context, m model.Model, limits model.Limits) error {
	const fewStates = 10_000
	if c.IsCompiled || c.States() > fewStates {
		return nil
	}
	states, variables := make([]model.State, c.States()), c.Shape().Variables
	for state := range states {
		states[state] = c.State(state)
	}
	slices.SortFunc(states, func(a, b model.State) (order int) {
		for _, variable := range variables {
			order = cmp.Or(order, cmp.Compare(variable.Value(a), variable.Value(b)))
		}
		return order
	})
	return c.build(ctx, m, slices.Values(states), limits)
}

// build numbers the states in the order given.
func (c *Chain) build(ctx context.Context, m model.Model, states iter.Seq[model.State], limits model.Limits) (err error) {
	own, err := model.NewBuilder(ctx, m, limits)
	if err == nil {
		c.Chain, err = model.Build(ctx, startingIn{m, states}, limits)
	}
	if err != nil {
		return err
	}
	c.Start = nil
	starts, from, to := own.Chain(), own.Chain().Fractions(), c.Fractions()
	for state := 0; len(c.Start) < starts.States(); state++ {
		if at, isStart := starts.Number(c.State(state)); isStart {
			c.Start = append(c.Start, model.Edge{To: int32(state), Chance: to.Of(from.Rat(starts.Initial()[at].Chance))})
		}
	}
	return nil
}

// startingIn is a model with other initial states.
type startingIn struct {
	model.Model
	states iter.Seq[model.State]
}

func (s startingIn) NewStepper(fractions *model.Fractions) model.Stepper {
	return startingStepper{s.Model.NewStepper(fractions), s.states}
}

type startingStepper struct {
	model.Stepper
	states iter.Seq[model.State]
}

func (s startingStepper) Start(add func(model.State, model.Fraction) error) error {
	for state := range s.states {
		if err := add(state, model.One); err != nil {
			return err
		}
	}
	return nil
}

// Name differs for each state. Compiled rules may name several alike, so all but the first have their numbers too.
func (c *Chain) Name(state int) string {
	if !c.IsCompiled {
		return c.Chain.Name(state)
	}
	for ; c.namedUpTo <= state; c.namedUpTo++ {
		name := c.compiledName(c.namedUpTo)
		if _, isTaken := c.firstNamed[name]; !isTaken {
			c.firstNamed[name] = c.namedUpTo
		}
	}
	name := c.compiledName(state)
	if c.firstNamed[name] != state {
		return fmt.Sprintf("%s #%d", name, state+1)
	}
	return name
}

// compiledName is its outcome for an ending, which has forgotten its variables.
func (c *Chain) compiledName(state int) string {
	if outcome, stops := c.Outcome(state); stops {
		return outcome
	}
	return c.Chain.Name(state)
}

// ClassName is the name of a class's first state.
func (c *Chain) ClassName(class int) string { return c.Name(int(c.Classes.States(class)[0])) }

// ClassesThat lists the classes that are closed, or those that are not.
func (c *Chain) ClassesThat(areClosed bool) (classes []int) {
	for class := range c.Classes.Len() {
		if c.Classes.Closed(class) == areClosed {
			classes = append(classes, class)
		}
	}
	return classes
}
