package duel

import (
	"math"
	"slices"

	"fates/model"
	"fates/model/input"
	"fates/model/query"
)

const roundsTerm, hpTerm = "rounds", "hp"

// game is a duel with its dice worked out.
type game struct {
	rules         *Rules
	fighters      [2]fighter
	actions       []*action
	hasHalfAttack bool
	start         *position // nil before the first round
}

// Game returns the duel as something to ask questions about: its outcomes,
// "rounds", and "hp(SIDE)" at the end. It needs two sides.
func (r *Rules) Game() (query.Game, error) {
	g, err := r.newGame()
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (r *Rules) newGame() (*game, error) {
	if len(r.Sides) != 2 {
		return nil, r.file.Get("sides").Errorf("a duel needs two sides, and this file has %d; \"fates sheet\" takes any number", len(r.Sides))
	}
	fighters, actions, err := planFighters(r)
	if err != nil {
		return nil, input.Position{File: r.file.At.File}.Errorf("%v", err)
	}
	hasHalfAttack := slices.ContainsFunc(r.Sides, func(side Side) bool { return side.HalfAttacks%2 == 1 })
	return &game{rules: r, fighters: fighters, actions: actions, hasHalfAttack: hasHalfAttack}, nil
}

// Model returns the duel as a model to build. Its one reward is "rounds".
func (r *Rules) Model() (model.Model, error) {
	g, err := r.Game()
	if err != nil {
		return nil, err
	}
	return g.Track(nil)
}

func (g *game) Vocabulary() query.Vocabulary {
	first, second := g.rules.Sides[0], g.rules.Sides[1]
	return query.Vocabulary{
		Outcomes: []string{first.Outcome(), second.Outcome(), BothFall},
		Terms:    []query.Term{{Name: roundsTerm, Counts: true}, {Name: hpTerm, Arguments: []string{first.Name, second.Name}}},
	}
}

func (g *game) Outcomes() []string {
	first, second := g.rules.Sides[0], g.rules.Sides[1]
	outcomes := []string{first.Outcome(), second.Outcome()}
	if g.rules.Initiative == Simultaneous {
		outcomes = append(outcomes, BothFall)
	}
	if g.mayNeverEnd() {
		outcomes = append(outcomes, model.Endless)
	}
	return outcomes
}

func (g *game) mayNeverEnd() bool {
	return g.rules.Sides[0].HalfAttacks+g.rules.Sides[1].HalfAttacks == 0
}

func (g *game) sideOf(hp query.Quantity) int {
	return slices.IndexFunc(g.rules.Sides, func(side Side) bool { return side.Name == hp.Argument })
}

func (g *game) Range(quantity query.Quantity, outcome string) (least, most int) {
	if quantity.Name == roundsTerm {
		return 1, g.mostRounds()
	}
	if side := g.sideOf(quantity); g.rules.Sides[side].Outcome() == outcome {
		return 1, g.fighters[side].mostHP
	}
	return 0, 0
}

// mostRounds is the length of the longest fight that ends. Any attack may miss.
func (g *game) mostRounds() int {
	if g.mayNeverEnd() {
		return max(1, len(g.fighters[0].casts), len(g.fighters[1].casts))
	}
	return query.Unbounded
}

// chain is a game that keeps what some question needs.
type chain struct {
	*game
	layout
	needs         []query.Need
	roundsCeiling int
	hpCeiling     [2]int // at the end; at least 1, which tells who won
}

func (g *game) Track(needs []query.Need) (query.Tracker, error) { return g.track(needs), nil }

func (g *game) track(needs []query.Need) *chain {
	c := &chain{game: g, needs: needs, hpCeiling: [2]int{1, 1}}
	for _, need := range needs {
		switch {
		case need.Earned:
		case need.Name == roundsTerm:
			c.roundsCeiling = max(c.roundsCeiling, min(need.Ceiling, g.mostRounds()))
		default:
			side := g.sideOf(need.Quantity)
			c.hpCeiling[side] = max(c.hpCeiling[side], need.Ceiling)
		}
	}
	c.layout = newLayout(&g.fighters, c.roundsCeiling)
	return c
}

func (c *chain) Shape() model.Shape {
	shape := model.Shape{Words: c.Words(), Outcomes: c.Outcomes(), Rewards: []string{roundsTerm}}
	shape.Name = func(state model.State) string {
		outcome, _ := c.Ending(state, make([]int, len(c.needs)))
		return outcome
	}
	for i, side := range c.rules.Sides {
		shape.Variables = append(shape.Variables, model.Variable{
			Name: query.Quantity{Name: hpTerm, Argument: side.Name}.String(), Value: func(state model.State) int64 { return int64(c.hp[i].Get(state)) },
		})
	}
	if c.roundsCeiling == query.Unbounded {
		shape.Frontier = &model.Frontier{
			Infinite:   "a fight has no last round; compare rounds with a number, as in \"rounds <= 10\"",
			RewardLeft: func(from model.State, _ int) float64 { return c.roundsLeft(c.unpack(from)) },
		}
	}
	return shape
}

func (c *chain) outcome(p position) string {
	switch {
	case p.hp[0] > 0:
		return c.rules.Sides[0].Outcome()
	case p.hp[1] > 0:
		return c.rules.Sides[1].Outcome()
	}
	return BothFall
}

func (c *chain) Ending(state model.State, values []int) (outcome string, ended bool) {
	p := c.unpack(state)
	if p.phase != over {
		return "", false
	}
	for i, need := range c.needs {
		if values[i] = p.rounds; need.Name != roundsTerm {
			values[i] = p.hp[c.sideOf(need.Quantity)]
		}
	}
	return c.outcome(p), true
}

func (c *chain) MeanAtMost(state model.State, need int) float64 {
	return c.MomentAtMost(state, need, 1)
}

// MomentAtMost bounds the mean of a power of a final number. No state expects more
// than the same M rounds, so the mean of their p-th power is at most p! M^p, and so (pM)^p.
func (c *chain) MomentAtMost(state model.State, need, power int) float64 {
	p := c.unpack(state)
	bound := float64(p.rounds) + float64(power)*c.roundsLeft(p)
	if quantity := c.needs[need].Quantity; quantity.Name != roundsTerm {
		bound = float64(c.fighters[c.sideOf(quantity)].mostHP)
	}
	return math.Pow(bound*(1+1e-9), float64(power)) // the factor covers the rounding
}

// roundsLeft bounds the expected rounds to come. Once all spells are spent, a side
// that attacks at all does so every other round, and deals 1 or more on a natural 20.
func (c *chain) roundsLeft(p position) float64 {
	const roundsPerPoint = 2 * 20
	switch {
	case p.phase == over:
		return 0
	case c.mayNeverEnd():
		return math.Inf(1)
	}
	first, second := c.fighters[0], c.fighters[1]
	return float64(1 + len(first.casts) + len(second.casts) + roundsPerPoint*max(first.mostHP, second.mostHP))
}
