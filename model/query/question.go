package query

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"fates/internal/final"
	"fates/internal/option"
	"fates/model"
)

// The outcomes of a question's model. That of a distribution has the values, in decimal,
// in place of Yes and No, and that of a mean has "0". Any may also have model.Endless.
const (
	Yes      = "yes"
	No       = "no"
	Excluded = "excluded" // what follows "given" does not hold
)

// Question is a parsed condition, distribution or mean, bound to its game.
type Question struct {
	game Game
	// A condition has an event, and any other question a value.
	event, value, given *expression
	// isMean says that the values need not be told apart. Those of earned are then added to them.
	isMean bool
	earned []addend
	// addends are those of a mean as it was written.
	addends []addend
	// endsAsValue says that a mean's class is its value, which is then no reward.
	endsAsValue bool
	// lone is the word that the number consists of, if it is no more than that.
	lone word
	// mayFail says that something is divided by what may be 0.
	mayFail bool

	words []word
	needs []Need
	// ranges has, for each outcome of a run that ends, the range of each need. widest holds them all, and 0.
	ranges map[string][]span
	widest []span
	// cuts has, for each need, the values at which some comparison changes.
	cuts [][]float64
	// decided has, for each Decisive need, the class that it decides.
	decided []string
}

// Condition parses a question such as "skull given count(Moon) >= 1".
func Condition(text string, game Game) (*Question, error) {
	event, given, err := parse(text, game, aCondition, (*parser).condition)
	if err != nil {
		return nil, err
	}
	return planned(Question{game: game, event: event, given: given}), nil
}

// Distribution parses a question such as "cards" or "intelligence // 2 given safe". Its values must be whole.
func Distribution(text string, game Game) (*Question, error) {
	value, given, err := parse(text, game, aNumber, func(p *parser, o operand) (*expression, error) {
		if o.isComparison {
			return nil, p.errorAt(o.at, "this is a condition, not a number; use %v, or put it in brackets to count it as 1 or 0", option.Queries)
		}
		return p.number(o)
	})
	if err != nil {
		return nil, err
	}
	return planned(Question{game: game, value: value, given: given, lone: value.word}), nil
}

// Mean parses a question such as "2 * cards - wishes given safe". The counts that it
// is linear in are Earned, and so stay out of the state.
func Mean(text string, game Game) (*Question, error) {
	value, given, err := parse(text, game, aNumber, (*parser).number)
	if err != nil {
		return nil, err
	}
	return meanOf(value, given, game), nil
}

func meanOf(value, given *expression, game Game) *Question {
	q := Question{game: game, value: number(zero), given: given, isMean: true, lone: value.word, addends: value.addends(one)}
	for _, a := range q.addends {
		if a.word.isEarnable && a.word.soFar != nil {
			q.value = apply(sum, q.value, scaled(a.weight, number(a.word.soFar)))
		}
		switch at := slices.IndexFunc(q.earned, func(other addend) bool { return other.word == a.word }); {
		case !a.word.isEarnable:
			q.value = apply(sum, q.value, scaled(a.weight, a.expression))
		case at < 0:
			q.earned = append(q.earned, a)
		default:
			q.earned[at].weight = new(big.Rat).Add(q.earned[at].weight, a.weight)
		}
	}
	return planned(q)
}

// ValueOf is a mean's number in one run, given what each quantity came to: a number, or else a text. It is nil if the run has none.
func (q *Question) ValueOf(outcome string, quantity func(Quantity) (number *big.Rat, text string)) *big.Rat {
	values := make([]final.Value, len(q.needs))
	for i, need := range q.needs {
		values[i].Number, values[i].Text = quantity(need.Quantity)
	}
	value := q.value.amount(outcome, values)
	if value.Fault != nil {
		return nil
	}
	total := new(big.Rat).Set(value.Number)
	for _, a := range q.earned {
		amount, _ := quantity(a.word.Quantity)
		earned := new(big.Rat).Sub(cmp.Or(amount, zero), cmp.Or(a.word.soFar, zero))
		total.Add(total, earned.Mul(earned, a.weight))
	}
	return total
}

// Conditional reports whether the question has a "given".
func (q *Question) Conditional() bool { return q.given != nil }

// UsesNumbers reports whether the question looks at more than the outcome, or may divide by zero.
func (q *Question) UsesNumbers() bool { return len(q.needs)+len(q.earned) > 0 || q.mayFail }

// Term is that of the quantity of a distribution or mean. It has no Name if there is more to the number than one quantity.
func (q *Question) Term() Term {
	terms := q.game.Vocabulary().Terms
	if at := slices.IndexFunc(terms, func(term Term) bool { return term.Name == q.lone.Name }); at >= 0 {
		return terms[at]
	}
	return Term{Name: q.lone.Name, Counts: q.lone.counts}
}

// Range bounds the values of a distribution. The most may be Unbounded, and the least its opposite.
func (q *Question) Range() (least, most int) {
	all := span{math.Inf(1), math.Inf(-1)}
	q.cases(nil, func(outcome string, values []span) {
		if q.given.span(outcome, values) != never {
			all = all.hull(q.value.span(outcome, values))
		}
	})
	if all.least > all.most {
		return Unbounded, 0
	}
	return all.wholes()
}

// Possible is false if it is proven that no run meets what follows "given".
func (q *Question) Possible() bool {
	return slices.ContainsFunc(q.classes(nil), func(class string) bool { return class != Excluded })
}

var errEndless = errors.New("a run that never ends has no final numbers")

// EndlessClass says how a run that never ends counts: as Yes, No or Excluded, or for a number as
// model.Endless. Such a run has no final numbers, so it meets a condition only if that holds
// whatever the numbers. A number that is made only of outcomes has its value there, as a fraction.
func (q *Question) EndlessClass() string {
	unknown := slices.Repeat([]final.Value{{Fault: errEndless}}, len(q.needs))
	switch {
	case !isTrue(q.given.amount(model.Endless, unknown)):
		return Excluded
	case q.event != nil && isTrue(q.event.amount(model.Endless, unknown)):
		return Yes
	case q.event != nil:
		return No
	}
	hasNumbers := len(q.earned) > 0
	q.value.walk(func(e *expression) { hasNumbers = hasNumbers || e.operator == quantity })
	if value := q.value.amount(model.Endless, unknown); !hasNumbers && value.Fault == nil && (q.isMean || isRow(value.Number)) {
		return value.Number.RatString()
	}
	return model.Endless
}

func isRow(value *big.Rat) bool { return value.IsInt() && value.Num().IsInt64() }

// classify gives the class of one ending, and for a number that is not Excluded its value, less what is earned.
func (q *Question) classify(outcome string, values []final.Value) (class string, value final.Value) {
	for i, need := range q.needs {
		if v := values[i]; need.Ceiling == Unbounded || v.Fault != nil || v.Number == nil || v.Number.Cmp(big.NewRat(int64(need.Ceiling), 1)) < 0 {
			continue
		}
		if need.Decisive {
			return q.decided[i], final.Value{}
		}
		values[i].Number = big.NewRat(int64(need.Ceiling), 1)
	}
	if given := q.given.amount(outcome, values); !isTrue(given) {
		return Excluded, final.Value{Fault: given.Fault}
	}
	if q.event != nil {
		event := q.event.amount(outcome, values)
		if isTrue(event) {
			return Yes, final.Value{}
		}
		return No, final.Value{Fault: event.Fault}
	}
	switch value = q.value.amount(outcome, values); {
	case q.endsAsValue:
		return value.Number.RatString(), final.Value{}
	case value.Fault != nil || q.isMean:
		return "0", value
	case !value.Number.IsInt():
		value.Fault = option.Errorf("a distribution takes whole numbers, so round down with //, or use %v; this is %.60s", option.Means, value.Number.RatString())
	case !isRow(value.Number):
		value.Fault = fmt.Errorf("a row is past the limit of %d", int64(math.MaxInt64))
	}
	return value.Number.RatString(), value
}
