package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fates/compare/internal/load"
	"fates/internal/kind"
	"fates/internal/option"
)

// Comparison is variants side by side. [Sweep] or [WithoutEach] lays one out,
// and [Comparison.Solve] fills in the answers.
type Comparison struct {
	// Models are the variants before any axis or card changed them.
	Models []*Variant
	Axes   []Axis
	// Columns are in the order of Models, and then of Axes, the last of which
	// changes fastest. The others are measured against the first.
	Columns []Column
	// Ranked says that each column after the first lacks one card. Once solved,
	// they are in falling order of their Distance.
	Ranked   bool
	Warnings []string
}

// Column is one variant of a Comparison.
type Column struct {
	*Variant
	// Base is the place in Models of the model that it is made from.
	Base int
	// Values has one value of each axis.
	Values []string
	// Without is the card that was taken out, if any.
	Without string
	// Answer is set by Solve. It is empty if a limit came before any result.
	Answer *Answer
	// Limit is the *model.LimitError that stopped the work, if one did.
	Limit error
}

// Sweep lays out each model with every combination of the axes' values.
func Sweep(models []*Variant, axes ...Axis) (*Comparison, error) {
	if err := checkAxes(models, axes); err != nil {
		return nil, err
	}
	c := &Comparison{Models: distinctlyNamed(models), Axes: axes}
	for base, variant := range c.Models {
		for _, values := range combinations(axes) {
			changed, err := variant.withAll(axes, values)
			if err != nil {
				return nil, err
			}
			c.Columns = append(c.Columns, Column{Variant: changed, Base: base, Values: values})
		}
	}
	shareVocabulary(c.Columns)
	return c, nil
}

// ByDraws lays out each deck among the models with 1 to most declared draws. It
// leaves out the numbers that a run in mid-game has already passed.
func ByDraws(models []*Variant, most int) *Comparison {
	axis := Axis{Key: "draws"}
	for draws := 1; draws <= most; draws++ {
		axis.Values = append(axis.Values, fmt.Sprint(draws))
	}
	decks := slices.DeleteFunc(distinctlyNamed(models), func(v *Variant) bool {
		declared, has := v.source().(kind.Declared)
		return !has || declared.DrawsKey() == ""
	})
	c := &Comparison{Models: decks, Axes: []Axis{axis}}
	for base, variant := range decks {
		own := []Axis{{Key: variant.source().(kind.Declared).DrawsKey()}}
		for _, values := range combinations(c.Axes) {
			if changed, err := variant.withAll(own, values); err == nil {
				c.Columns = append(c.Columns, Column{Variant: changed, Base: base, Values: values})
			}
		}
	}
	return c
}

// WithoutEach lays out a deck, and then that deck without each of its cards.
func WithoutEach(variant *Variant) (*Comparison, error) {
	removable, err := load.Can[kind.Removable](kind.Of(variant), option.WithoutEach)
	if err != nil {
		return nil, err
	}
	if len(removable.Parts()) == 0 {
		return nil, option.Errorf(`%v has nothing to take out of %s; it needs a rule that is a dict of counts, as in CARDS = {"Sun": 1, "Void": 2}`, option.WithoutEach, variant.Name())
	}
	c := &Comparison{Models: []*Variant{variant}, Columns: []Column{{Variant: variant}}, Ranked: true}
	for _, card := range removable.Parts() {
		without, err := variant.With(card.Key, card.Value)
		if err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s cannot be taken out: %v", card.Name, err))
			continue
		}
		c.Columns = append(c.Columns, Column{Variant: without.named(variant.Name() + " without " + card.Name), Without: card.Name})
	}
	return c, nil
}

func checkAxes(models []*Variant, axes []Axis) error {
	if len(models) == 0 {
		return errors.New("there is no model to compare")
	}
	if slices.ContainsFunc(models, func(v *Variant) bool { return kind.Of(v).Kind == nil }) {
		return kind.ErrEmpty
	}
	size, spelling := len(models), models[0].ruleKey
	for i, axis := range axes {
		if len(axis.Values) == 0 {
			return option.Errorf("%v %s has no values", option.Axis, axis.Key)
		}
		if slices.ContainsFunc(axes[:i], func(earlier Axis) bool { return spelling(earlier.Key) == spelling(axis.Key) }) {
			return option.Errorf("%v %s is given twice; list its values together, split by commas", option.Axis, axis.Key)
		}
		size = min(size*len(axis.Values), maxVariants+1)
	}
	if size > maxVariants {
		return errTooManyVariants
	}
	return nil
}

// distinctlyNamed numbers the models whose names repeat.
func distinctlyNamed(models []*Variant) []*Variant {
	named := slices.Clone(models)
	taken := map[string]bool{}
	for i, variant := range models {
		for n := 2; taken[named[i].Name()]; n++ {
			named[i] = variant.named(fmt.Sprintf("%s (%d)", variant.Name(), n))
		}
		taken[named[i].Name()] = true
	}
	return named
}

func combinations(axes []Axis) [][]string {
	all := [][]string{nil}
	for _, axis := range axes {
		var longer [][]string
		for _, values := range all {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(values), value))
			}
		}
		all = longer
	}
	return all
}

// withAll sets one value of each axis. One that is refused waits for the others,
// since a lower score, say, may be legal only under the lower floor.
func (v *Variant) withAll(axes []Axis, values []string) (*Variant, error) {
	name := []string{v.Name()}
	var waiting []int
	for i, axis := range axes {
		name, waiting = append(name, axis.Key+"="+values[i]), append(waiting, i)
	}
	for len(waiting) > 0 {
		var refused []int
		var failure error
		for _, i := range waiting {
			if changed, err := v.With(axes[i].Key, values[i]); err == nil {
				v = changed
			} else if refused = append(refused, i); failure == nil {
				failure = fmt.Errorf("%w%s", err, rangeHint(values[i]))
			}
		}
		if len(refused) == len(waiting) {
			return nil, fmt.Errorf("%s: %w", strings.Join(name, " "), failure)
		}
		waiting = refused
	}
	return v.named(strings.Join(name, " ")), nil
}
