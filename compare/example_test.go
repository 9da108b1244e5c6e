package compare_test

import (
	"context"
	"fmt"
	"log"

	"fates/compare"
	"fates/solver"
)

func ExampleVariant_Solve() {
	variant, err := compare.Load("srd22", compare.Settings{Set: []string{"draws=2"}})
	if err != nil {
		log.Fatal(err)
	}
	questions := compare.Questions{Queries: []string{"safe and count(bad) = 0"}}
	answer, err := variant.Solve(context.Background(), questions, solver.Options{Exact: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range answer.Outcomes {
		fmt.Println(outcome.Name, outcome.Number)
	}
	fmt.Println(answer.Queries[0].Name+":", answer.Queries[0].Number)
	// Output:
	// safe 1086929/1371800
	// donjon 284871/2743600
	// void 284871/2743600
	// safe and count(bad) = 0: 22025/101871
}
