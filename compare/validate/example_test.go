package validate_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"fates/compare"
	"fates/compare/validate"
)

func ExampleTraces() {
	variant, err := compare.Load("challenge", compare.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	runs := strings.NewReader("Sun, Star (12), Talons\nMoon (2), Skull\n")
	report, err := validate.Traces(context.Background(), variant, "runs", runs, validate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("run %d: %s\n", report.Illegal[0].Run, report.Illegal[0].Reason)
	// Output: run 2: the run ends at Skull, but 2 wishes were left and had not expired
}
