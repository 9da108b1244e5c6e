package duel_test

import (
	"context"
	"fmt"
	"log"

	"fates/model/duel"
	"fates/solver"
)

func Example() {
	rules, err := duel.Parse("rats", `
initiative: listed
sides:
  Quick: {hp: 1, thac0: 20, ac: 9, damage: 1}
  Slow: {hp: 1, thac0: 20, ac: 9, damage: 1}`)
	if err != nil {
		log.Fatal(err)
	}
	fight, err := rules.Model()
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Explore(context.Background(), fight, solver.Options{Exact: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range result.Outcomes {
		fmt.Println(outcome.Name, outcome.Number)
	}
	// Output:
	// quick 2/3
	// slow 1/3
}
