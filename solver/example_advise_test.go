package solver_test

import (
	"context"
	"fmt"
	"math/big"

	"fates/model"
	"fates/solver"
)

// Roll a die up to three times, and keep the last roll.
func ExampleAdvise() {
	type position struct{ Die, RollsLeft int }
	game := model.Definition[position]{
		Start: position{RollsLeft: 3}, Rewards: []string{"score"},
		Step: func(from position, next *model.Next[position]) {
			if from.RollsLeft == 0 {
				next.Earn("score", big.NewRat(int64(from.Die), 1))
				next.Stop("done")
				return
			}
			if from.Die > 0 {
				next.Choose("keep")
				next.To(position{Die: from.Die}, big.NewRat(1, 1))
				next.Choose("again")
			}
			for die := 1; die <= 6; die++ {
				next.To(position{die, from.RollsLeft - 1}, big.NewRat(1, 6))
			}
		},
	}.Model()
	goal := solver.Goal{Aim: solver.Maximize, Rewards: map[string]*big.Rat{"score": big.NewRat(1, 1)}}
	advice, err := solver.Advise(context.Background(), game, goal, solver.Options{Exact: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("best:", advice.Value)

	state, err := model.NumberOf(advice.Chain, position{Die: 4, RollsLeft: 2})
	if err != nil {
		fmt.Println(err)
		return
	}
	options := advice.Options(state)
	for _, option := range options {
		fmt.Println(option.Name, option.Worth)
	}
	fmt.Println("with a 4 and two rolls left:", options[advice.Choice(state)].Name)
	// Output:
	// best: 14/3
	// keep 4
	// again 17/4
	// with a 4 and two rolls left: again
}
