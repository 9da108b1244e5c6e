package dice_test

import (
	"context"
	"fmt"
	"log"

	"fates/model/dice"
)

func ExampleExpr_Distribution() {
	roll, err := dice.Parse("2d3kh1")
	if err != nil {
		log.Fatal(err)
	}
	outcomes, err := roll.Distribution()
	fmt.Println(outcomes, err)
	// Output: [{1 1/9} {2 1/3} {3 5/9}] <nil>
}

func ExampleExpr_TableAt() {
	roll, err := dice.Parse("d6!")
	if err != nil {
		log.Fatal(err)
	}
	table, err := roll.TableAt(context.Background(), 13, 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Mean.Lower, table.Rows[0].AtLeast.Lower)
	// Output: 21/5 1/36
}
