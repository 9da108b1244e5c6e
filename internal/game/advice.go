package game

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"fates/internal/game/code"
	"fates/internal/game/machine"
	"fates/internal/game/play"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// Advice is best play for a goal.
type Advice struct {
	*solver.Advice
	pursuit  *pursuit
	strategy *machine.Strategy
}

// MayChoose is false if the rules keep every run from a choice.
func (c *compiled) MayChoose() bool { return c.plain.MayChoose }

// NeedsAdvice reports whether there are choices that no strategy makes yet. With no goal, a run must soon come to one.
func (g *Game) NeedsAdvice(ctx context.Context) (meets bool) {
	if isOpen := g.MayChoose() && g.strategy == nil; !isOpen || g.goal != nil {
		return isOpen
	}
	for states := 100; !meets && states <= glance; states *= 100 {
		chain, _ := model.Build(ctx, g.own, model.Limits{MaxStates: states, MaxMemory: searchLimits.MaxMemory}) // a fault is met again in solving
		if meets = chain != nil && chain.HasChoices(); chain == nil || chain.Complete() {
			break
		}
	}
	return meets
}

// Advise finds best play. With a *model.LimitError it also returns what it reached, if anything.
func (g *Game) Advise(ctx context.Context, options solver.Options) (*Advice, error) {
	p, err := g.pursue(ctx, nil)
	if err != nil {
		return nil, err
	}
	found, err := solver.Advise(ctx, p.model, p.weights, options)
	if found == nil {
		return nil, err
	}
	choice := func(state model.State) (int, bool) {
		if number, has := found.Chain.Number(state); has {
			return found.Choice(number), true
		}
		return 0, !found.Chain.Complete()
	}
	return &Advice{found, p, &machine.Strategy{Program: p.tracker.program, Words: p.tracker.words, Choice: choice}}, err
}

// Serves reports whether the strategy is known wherever a later Stage of the same run may go.
func (a *Advice) Serves(later *Game) bool { return a.Chain.Complete() && !later.losesTallies }

// Played is a game in which the strategy makes every choice. It must be the one that was advised, or a Stage of the same run.
func (a *Advice) Played(g *Game) (_ *Game, err error) {
	if !g.MayChoose() {
		return g, nil
	}
	played := *g
	played.strategy = a.strategy
	program, err := played.program(g.plain.Request)
	if err == nil {
		played.own, err = played.newTracker(program, nil)
	}
	if err != nil {
		return nil, err
	}
	played.own.isFinite = a.Chain.Complete() && a.strategy.Program.CoversAll(program)
	return &played, nil
}

// program also keeps all that the strategy looks at.
func (g *Game) program(request code.Request) (*machine.Program, error) {
	if g.strategy == nil {
		return g.compiled.program(request)
	}
	goal, ceilings := g.strategy.Program.Request, map[string]int{}
	for _, name := range slices.Concat(request.Asked, goal.Asked) {
		own, hasOwn := request.Ceilings[name]
		goals, hasGoals := goal.Ceilings[name]
		if hasOwn == slices.Contains(request.Asked, name) && hasGoals == slices.Contains(goal.Asked, name) {
			ceilings[name] = max(own, goals)
		}
	}
	request.Asked, request.Weighed, request.Ceilings = union(request.Asked, goal.Asked), goal.Earned, ceilings
	return g.compiled.program(request)
}

// Openings are how a simulator gets to where the strategy takes over.
func (a *Advice) Openings() []play.Opening { return a.pursuit.tracker.openings }

// NewChooser returns what makes the choices in a simulator's runs, and scores them.
func (a *Advice) NewChooser() play.Chooser {
	p := a.pursuit
	// Outcomes are counted anyway, and the simulator cannot start a tally afresh.
	scores := p.weights.Rewards != nil && (!p.tracker.setsTallies || len(p.tracker.program.Request.Earned) == 0 && !p.readsTally())
	return chooser{a.strategy.NewCompanion(p.tracker.starts), p.question, scores}
}

func (p *pursuit) readsTally() bool {
	return slices.ContainsFunc(p.tallyRegisters(), p.tracker.program.IsRead)
}

type chooser struct {
	*machine.Companion
	goal   *query.Question
	scores bool
}

func (c chooser) Score(outcome string, word func(string) (*big.Rat, string)) *big.Rat {
	if !c.scores {
		return nil
	}
	return c.goal.ValueOf(outcome, func(quantity query.Quantity) (*big.Rat, string) { return word(quantity.Name) })
}

// IsChance reports whether the goal is a condition.
func (a *Advice) IsChance() bool { return a.pursuit.isChance }

// AtHand weighs the options of the choice that every run comes to before any roll, if there is one.
func (a *Advice) AtHand() (state int, options []solver.Option) {
	chain, earned := a.Chain, new(big.Rat)
	for edges, steps := chain.Initial(), 0; len(edges) == 1 && steps < chain.States(); steps++ {
		state = int(edges[0].To)
		if chain.ChoiceCount(state) > 0 {
			options = a.Options(state)
			for i := 0; i < len(options) && earned.Sign() != 0; i++ {
				options[i].Worth = options[i].Worth.Add(solver.Exactly(earned))
			}
			return state, options
		}
		for _, name := range slices.Sorted(maps.Keys(a.pursuit.weights.Rewards)) {
			amount := chain.Fractions().Rat(chain.Reward(slices.Index(chain.Shape().Rewards, name), state))
			earned.Add(earned, new(big.Rat).Mul(amount, a.pursuit.weights.Rewards[name]))
		}
		edges = chain.Row(state)
	}
	return 0, nil
}
