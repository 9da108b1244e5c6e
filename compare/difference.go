package compare

import (
	"cmp"
	"math/big"
	"slices"

	"fates/internal/kind"
	"fates/solver"
)

// Difference is a rule that is not the same in all variants.
type Difference struct {
	Key string
	// Values has each variant's, or is empty where it does not have the rule.
	Values []string
}

// Differences lists the rules in which some variants of the same kind differ.
func Differences(variants []*Variant) []Difference {
	var all []Difference
	places := map[string]int{}
	for i, variant := range variants {
		for _, rule := range variant.Rules() {
			key := variant.ruleKey(rule.Key) // files spell their cards as they like
			place, seen := places[key]
			if !seen {
				place, places[key] = len(all), len(all)
				all = append(all, Difference{Key: rule.Key, Values: make([]string, len(variants))})
			}
			all[place].Values[i] = rule.Value
		}
	}
	return slices.DeleteFunc(all, func(d Difference) bool { return !d.complete(variants) })
}

// complete fills in the values that go without saying, and reports whether the
// variants to which the rule applies differ in it.
func (d Difference) complete(variants []*Variant) (differ bool) {
	owner := variants[max(0, slices.IndexFunc(d.Values, func(value string) bool { return value != "" }))]
	var counted []string
	for i, variant := range variants {
		applies := kind.Of(variant).Kind == kind.Of(owner).Kind
		if defaulted, has := variant.source().(kind.Defaulted); has && applies && d.Values[i] == "" {
			d.Values[i], applies = defaulted.Unstated(d.Key)
		}
		if applies {
			counted = append(counted, d.Values[i])
		}
	}
	return len(slices.Compact(counted)) > 1
}

// Chance is that of an outcome in a solved column. One that is not listed
// cannot happen, unless the search for it was cut short. Until the column is solved, it is anything from 0 to 1.
func (c *Column) Chance(outcome string) solver.Number {
	for _, listed := range c.outcomes() {
		if listed.Name == outcome {
			return listed.Number
		}
	}
	return c.unlisted()
}

func (c *Column) outcomes() []Outcome { return cmp.Or(c.Answer, &Answer{}).Outcomes }

// unlisted bounds the chance of all the outcomes that are not listed.
func (c *Column) unlisted() solver.Number {
	if c.Answer != nil && c.Limit == nil {
		return c.Answer.unmet
	}
	rest := big.NewRat(1, 1)
	for _, listed := range c.outcomes() {
		lower, _ := listed.Bounds()
		rest.Sub(rest, lower)
	}
	return solver.Between(new(big.Rat), rest)
}

// Distance is the total variation between the outcomes of two solved columns:
// the share of runs that would have to end otherwise to turn one into the other.
func (c *Column) Distance(other *Column) solver.Number {
	sum := c.unlisted().Add(other.unlisted())
	seen := map[string]bool{}
	for _, outcome := range slices.Concat(c.outcomes(), other.outcomes()) {
		if !seen[outcome.Name] {
			seen[outcome.Name] = true
			sum = sum.Add(c.Chance(outcome.Name).Sub(other.Chance(outcome.Name)).Abs())
		}
	}
	return sum.Mul(solver.Exactly(big.NewRat(1, 2))).Min(solver.Exactly(big.NewRat(1, 1)))
}

// rank sorts the columns by their distance from the first. Those that the
// bounds cannot tell apart keep their order, whatever the rounding.
func (c *Comparison) rank() {
	type ranked struct {
		Column
		place        int
		lower, upper *big.Rat
	}
	var others []ranked
	for place, column := range c.Columns[1:] {
		lower, upper := column.Distance(&c.Columns[0]).Bounds()
		others = append(others, ranked{column, place, lower, upper})
	}
	slices.SortStableFunc(others, func(a, b ranked) int { return b.lower.Cmp(a.lower) })
	c.Columns = c.Columns[:1]
	for len(others) > 0 {
		tied := 1
		for tied < len(others) && others[tied].upper.Cmp(others[0].lower) >= 0 {
			tied++
		}
		slices.SortFunc(others[:tied], func(a, b ranked) int { return cmp.Compare(a.place, b.place) })
		for _, other := range others[:tied] {
			c.Columns = append(c.Columns, other.Column)
		}
		others = others[tied:]
	}
}
