//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
)

// answer is the numbers that fates gave, by name.
type answer map[string]number

type number struct {
	Name, Value, Exact string
}

// answer runs fates once more, untimed, for its JSON.
func (b bench) answer(ctx context.Context, args []string) (numbers answer, transitions int, err error) {
	run, err := timeOnce(ctx, slices.Concat([]string{b.fates}, args, []string{"--format", "json"}), b.patience)
	if err != nil {
		return nil, 0, err
	}
	return readAnswer(run.output)
}

func readAnswer(text []byte) (numbers answer, transitions int, err error) {
	var document struct {
		Transitions                 int
		Outcomes, Expected, Queries []number
		Rolls                       []struct {
			Mean number
			Rows []struct{ Equal number }
		}
	}
	if err := json.Unmarshal(text, &document); err != nil {
		return nil, 0, err
	}
	numbers = answer{}
	for _, n := range slices.Concat(document.Outcomes, document.Expected, document.Queries) {
		numbers[n.Name] = n
	}
	for _, roll := range document.Rolls {
		numbers["mean"], numbers["middle row"] = roll.Mean, roll.Rows[len(roll.Rows)/2].Equal
	}
	return numbers, document.Transitions, nil
}

// agrees compares the named numbers with a peer's, as fractions if the tolerance is 0.
func (a answer) agrees(names, theirs []string, tolerance float64) error {
	if len(theirs) != len(names) {
		return fmt.Errorf("%d answers for %d questions", len(theirs), len(names))
	}
	for i, name := range names {
		text := a[name].Value
		if tolerance == 0 {
			text = a[name].Exact
		}
		ours, weRead := new(big.Rat).SetString(text)
		other, theyRead := new(big.Rat).SetString(theirs[i])
		if !weRead || !theyRead || ours.Cmp(other) != 0 && !near(ours, other, tolerance) {
			return fmt.Errorf("%s is %q for fates and %q for the peer", name, text, theirs[i])
		}
	}
	return nil
}

func near(a, b *big.Rat, tolerance float64) bool {
	x, _ := a.Float64()
	y, _ := b.Float64()
	return math.Abs(x-y) < tolerance*math.Abs(x)
}
