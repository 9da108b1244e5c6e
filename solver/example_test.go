package solver_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"fates/model"
	"fates/solver"
)

// A gambler with 2 coins bets one at a time, until broke or holding 5.
func Example() {
	gambler := model.Define(2, func(coins int, next *model.Next[int]) {
		switch coins {
		case 0:
			next.Stop("broke")
		case 5:
			next.Stop("rich")
		default:
			next.To(coins+1, big.NewRat(18, 37))
			next.To(coins-1, big.NewRat(19, 37))
		}
	})
	chain, err := model.Build(context.Background(), gambler, model.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), chain, solver.Options{Exact: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range result.Outcomes {
		fmt.Println(outcome.Name, outcome.Number)
	}
	fmt.Println(result.Expected[0].Decimal(5))
	// Output:
	// broke 370747/586531
	// rich 215784/586531
	// 5.9387 5.938738 5.938739
}

// Explore builds and solves in one call. This is the mean wait for two sixes in a row.
func ExampleExplore() {
	sixes := model.Define(0, func(streak int, next *model.Next[int]) {
		if streak == 2 {
			next.Stop("done")
			return
		}
		next.To(streak+1, big.NewRat(1, 6))
		next.To(0, big.NewRat(5, 6))
	})
	result, err := solver.Explore(context.Background(), sixes, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Expected[0].Name, result.Expected[0].Number)
	// Output: steps 42.00000000
}
