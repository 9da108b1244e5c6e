package model_test

import (
	"context"
	"fmt"
	"log"

	"fates/model"
)

// coins tosses a coin until it shows heads, at most ten times. Its state packs
// the tosses so far above one bit for heads.
type coins struct{}

func (coins) Shape() model.Shape { return model.Shape{Words: 1, Rewards: []string{"tosses"}} }

func (coins) NewStepper(fractions *model.Fractions) model.Stepper {
	return coinStepper{half: fractions.Ratio(1, 2)}
}

type coinStepper struct{ half model.Fraction }

func (coinStepper) Start(add func(model.State, model.Fraction) error) error {
	return add(model.State{0}, model.One)
}

func (s coinStepper) Step(from model.State, row *model.Row) error {
	tosses, heads := from[0]>>1, from[0]&1 == 1
	switch {
	case heads:
		row.Stop("heads")
	case tosses == 10:
		row.Stop("gave up")
	default:
		row.Earn(0, model.One)
		row.To(model.State{(tosses+1)<<1 | 1}, s.half)
		row.To(model.State{(tosses + 1) << 1}, s.half)
	}
	return nil
}

// A model that packs its own states builds on all cores, with no allocation for a state.
func ExampleModel() {
	chain, err := model.Build(context.Background(), coins{}, model.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chain.States(), "states,", chain.Transitions(), "transitions")
	// Output: 21 states, 20 transitions
}
