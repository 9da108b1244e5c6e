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
	Name, Value, Lower, Upper, Exact string
	At                               int
}

// answer runs fates once more, untimed, for its JSON.
func (b bench) answer(ctx context.Context, args []string) (numbers answer, transitions int, err error) {
	run, err := timeOnce(ctx, slices.Concat([]string{b.fates}, args, []string{"--format", "json"}), b.patience)
	if err != nil {
		return nil, 0, err
	}
	return readAnswer(run.output)
}

// document is the part of our JSON that has numbers.
type document struct {
	Model                       string
	Transitions                 int
	Outcomes, Expected, Queries []number
	Variants                    []document
	Distributions               []struct {
		Mean number
		Rows []number
	}
	Rolls []struct {
		Mean number
		Rows []struct{ Equal number }
	}
}

func readAnswer(text []byte) (numbers answer, transitions int, err error) {
	var d document
	if err := json.Unmarshal(text, &d); err != nil {
		return nil, 0, err
	}
	numbers = answer{}
	numbers.add("", d)
	return numbers, d.Transitions, nil
}

func (a answer) add(prefix string, d document) {
	for _, n := range slices.Concat(d.Outcomes, d.Expected, d.Queries) {
		a[prefix+n.Name] = n
	}
	for _, variant := range d.Variants {
		a.add(variant.Model+": ", variant)
	}
	for _, distribution := range d.Distributions {
		a["mean"] = distribution.Mean
		for _, row := range distribution.Rows {
			a[fmt.Sprint("row ", row.At)] = row
		}
	}
	for _, roll := range d.Rolls {
		a["mean"], a["middle row"] = roll.Mean, roll.Rows[len(roll.Rows)/2].Equal
	}
}

// overlaps requires that we have every number of some JSON like ours, with bounds that meet its own.
func (a answer) overlaps(output []byte) error {
	theirs, _, err := readAnswer(output)
	if err != nil || len(theirs) == 0 {
		return fmt.Errorf("its answers cannot be read: %.100s", output)
	}
	isAtMost := func(lower, upper string) bool {
		x, hasLower := new(big.Rat).SetString(lower)
		y, hasUpper := new(big.Rat).SetString(upper)
		return hasLower && hasUpper && x.Cmp(y) <= 0
	}
	for name, other := range theirs {
		if own := a[name]; !isAtMost(own.Lower, other.Upper) || !isAtMost(other.Lower, own.Upper) {
			return fmt.Errorf("%s is %q for fates and %q for the peer", name, own.Value, other.Value)
		}
	}
	return nil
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
