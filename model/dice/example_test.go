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

func ExampleTablesAt() {
	roll, err := dice.Parse("d6!")
	if err != nil {
		log.Fatal(err)
	}
	tables, err := dice.TablesAt(context.Background(), 13, 10, roll)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tables[0].Mean.Lower, tables[0].Rows[0].AtLeast.Lower)
	// Output: 21/5 1/36
}
