package games

import (
	"context"
	"slices"

	"fates/internal/game"
	"fates/internal/rulefile"
	"fates/model"
)

// The work of finding idle rules is bounded. A rule that is left untried is taken to play a part.
const (
	mostTrials = 100
	// mostTrialStates is for a whole chain. A game with a rule PLAY is judged by its first states, which are enough for
	// a few draws: however large it is, it must not be told with the habits or the weights that it does not play by.
	mostTrialStates, firstStates = 20_000, 3000
)

// A trial finds the rules that play no part: with other values the game has the very same chain, so nothing need be solved.
type trial struct {
	setup
	ctx          context.Context
	chain        *model.Chain
	states, left int
}

func (s setup) newTrial(ctx context.Context) *trial {
	t := &trial{setup: s, ctx: ctx, states: mostTrialStates}
	if s.hasPlayRule() {
		t.states = firstStates
	}
	if t.chain, _ = s.openChain(ctx, t.states); t.chain != nil && (t.chain.Complete() || s.hasPlayRule()) {
		t.left = mostTrials
	}
	return t
}

// openChain leaves the choices open, and has the goal as a reward. It is nil for a goal that cannot be one.
func (s setup) openChain(ctx context.Context, mostStates int) (*model.Chain, error) {
	g, err := game.New(s.rules.Script(), s.start, s.goalInForce())
	if err != nil {
		return nil, err
	}
	valued, err := g.Exported(ctx)
	if err != nil || g.MayChoose() && g.Goal() != nil && valued == g.Model() {
		return nil, err
	}
	const mostBytes = 256 << 20
	return model.Build(ctx, valued, model.Limits{MaxStates: mostStates, MaxMemory: mostBytes})
}

// changesNothing passes over a value that the game refuses, so long as it takes another.
func (t *trial) changesNothing(key string, values []string) (idle bool) {
	for _, value := range values {
		if t.left--; t.left < 0 {
			return false
		}
		var chain *model.Chain
		changed, err := t.with(rulefile.Swept(key), key, value)
		if err == nil {
			chain, err = changed.openChain(t.ctx, t.states)
		}
		if err != nil && !model.IsLimit(err) && t.ctx.Err() == nil {
			continue
		}
		if idle = chain != nil && areAlike(t.chain, chain); !idle {
			return false
		}
	}
	return idle
}

func areAlike(a, b *model.Chain) bool {
	inA, inB := a.Fractions(), b.Fractions()
	equal := func(x, y model.Fraction) bool { return inA.Rat(x).Cmp(inB.Rat(y)) == 0 }
	sameEdge := func(x, y model.Edge) bool { return x.To == y.To && equal(x.Chance, y.Chance) }
	alike := a.States() == b.States() && slices.Equal(a.Shape().Rewards, b.Shape().Rewards) && slices.EqualFunc(a.Initial(), b.Initial(), sameEdge)
	for state := 0; alike && state < a.States(); state++ {
		endsA, _ := a.Outcome(state)
		endsB, _ := b.Outcome(state)
		alike = endsA == endsB && a.IsRival(state) == b.IsRival(state) && slices.EqualFunc(a.Row(state), b.Row(state), sameEdge)
		for reward := range a.Shape().Rewards {
			alike = alike && equal(a.Reward(reward, state), b.Reward(reward, state))
		}
	}
	return alike
}
