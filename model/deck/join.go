package deck

import (
	"math/big"

	"fates/model"
)

// Join returns a chain that starts wherever one of some games does, and the state
// of each Start of each game. They must have the same cards, and unlimited draws.
func (*chain) Join(games []*Game) (joined model.Model, starts [][]model.State) {
	var all []Start
	places := map[Position]int{}
	for _, game := range games {
		for _, start := range game.starts {
			if _, seen := places[start.Position]; !seen {
				places[start.Position], all = len(all), append(all, Start{start.Position, big.NewRat(1, 1)})
			}
		}
	}
	whole := newChain(newGame(games[0].rules, all), nil)
	starts = make([][]model.State, len(games))
	for i, game := range games {
		for _, start := range game.starts {
			starts[i] = append(starts[i], whole.startState(&whole.starts[places[start.Position]].Position))
		}
	}
	return whole, starts
}
