package deck

import (
	"math/big"
	"slices"

	"fates/internal/pack"
	"fates/internal/seek"
	"fates/model"
)

// GameFrom returns the game from the one reachable state that fits values such as "wishes=2" and "gone(Fool)=1".
// Where several fit, what is left out may be as it was before the first draw, as a warning then tells.
func (r *Rules) GameFrom(values []string) (game *Game, warnings []string, err error) {
	whole := r.wholeChain()
	state, warnings, err := whole.space().Find(values)
	if err != nil {
		return nil, nil, err
	}
	rest := r.clone()
	for i, card := range whole.cards {
		if !card.lasts {
			rest.Cards[r.Find(card.Name)].Copies = whole.left[i].Get(state)
		}
	}
	return newGame(rest, []Start{{whole.position(state, r.Draws != None), big.NewRat(1, 1)}}), warnings, nil
}

// wholeChain forgets nothing, where a reduced one keeps only what can change an answer. It shows
// which states can be reached, but not how often: it takes one copy of each card that lasts.
func (r *Rules) wholeChain() *chain {
	rules := r.clone()
	rules.Cards = slices.DeleteFunc(rules.Cards, func(card Card) bool { return !card.InDeck() })
	game := NewGame(rules)
	whole := chainOf(reduced{game.bounds, make([][]int, len(rules.Cards))}, game.outcomes, nil)
	whole.canStall = false
	return whole
}

func (c *chain) space() *seek.Space {
	number := func(name string, field pack.Field, usual, least, most int) seek.Variable {
		start := int64(usual)
		return seek.Variable{
			Variable: model.Variable{Name: name, Value: func(state model.State) int64 { return int64(field.Get(state)) }},
			Usual:    &start, Bounds: &seek.Span{Least: int64(least), Most: int64(most)},
		}
	}
	start := c.rules.Start()
	expired := number("expired", c.expired, 0, 0, min(c.mostWishes(), c.rules.WishExpiry.Sign()))
	expired.IsBool, expired.NeverFalls = true, true
	countdown := number("countdown", c.countdown, 0, 0, c.mostCountdown())
	countdown.Word = "none"
	draws := number("draws", c.draws, max(start.Draws, 0), min(1, c.mostDraws()), c.mostDraws())
	if start.Draws == None {
		draws.Word = "unlimited"
	}
	variables := []seek.Variable{
		number(intelligenceTerm, c.intelligence, start.Intelligence, max(c.rules.IntelligenceFloor, 0)+1, c.mostIntelligence()),
		number(wishesTerm, c.wishes, start.Wishes, 0, c.mostWishes()), expired,
		number("fates", c.fates, start.Fates, 0, c.mostFates()), countdown, draws,
	}
	goesOn := func(state model.State) bool { return c.ending.Get(state) == 0 }
	for i, card := range c.cards {
		if !card.lasts {
			gone := number("gone("+card.Name+")", c.left[i], 0, 0, card.Copies)
			gone.Value = func(state model.State) int64 {
				if !goesOn(state) {
					return 0 // an ending forgets the cards, which is not to say that all are gone
				}
				return int64(card.Copies - c.left[i].Get(state))
			}
			gone.NeverFalls = true
			variables = append(variables, gone)
		}
	}
	return &seek.Space{Model: c, Variables: variables, CanStart: goesOn}
}
