package query

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fates/internal/final"
)

// toy is a game with words and ranges, which is all that parsing and planning use.
type toy struct{ Game }

func (toy) Vocabulary() Vocabulary {
	return Vocabulary{Outcomes: []string{"safe", "void", "black hole", "sun and moon", "rare", "bad-end", "not found", "7"}, Terms: []Term{
		{Name: "score"}, {Name: "count", Arguments: []string{"Void", "good", "Gem (red)", "Jester"}},
	}}
}

func (toy) Outcomes() []string { return []string{"safe", "void", "black hole", "sun and moon"} }

func (toy) Range(quantity Quantity, _ string) (least, most int) {
	if quantity.Argument == "Jester" {
		return 0, 1
	}
	return 0, Unbounded
}

func mustParse(t *testing.T, text string) *Question {
	t.Helper()
	question, err := Condition(text, toy{})
	if err != nil {
		t.Fatal(err)
	}
	return question
}

// classOf judges a run in which every quantity has the same value, or its most. It is empty after a fault.
func classOf(q *Question, outcome string, value int) string {
	values := make([]final.Value, len(q.needs))
	for i, need := range q.needs {
		_, most := q.game.Range(need.Quantity, outcome)
		values[i].Number = big.NewRat(int64(min(value, most)), 1)
	}
	class, found := q.classify(outcome, values)
	if found.Fault != nil {
		return ""
	}
	return class
}

// Each is judged for a safe run whose numbers are all 3.
var judged = map[string]string{
	"SAFE": Yes, "The Void": No, "not black_hole": Yes, `"Sun and Moon" or safe`: Yes, "endless": No,
	"score=3": Yes, "score == 2": No, "score != 3": No, "score<>4": Yes, "score < 3": No, "score <= 3": Yes,
	"score > 2": Yes, "score ≥ 4": No, "2 < score": Yes, "1 <= score <= 2": No, "score > -1": Yes, "score = 03": Yes,
	"safe or void and score = 0": Yes, "(safe or void) and score = 0": No, "not void and not not safe": Yes, "!safe || void": No,
	"count( the void ) = count(GOOD)": Yes, "count(Gem (red)) > count('Jester')": Yes, "count(Jester) >= count(good)": No,
	"score < 1,000": Yes, "score < 1 000": Yes, "score = 6/2": Yes, "score = +3": Yes, "score > −1": Yes, "score = 3.0": Yes, "score < 1e1": Yes,
	"1 + score * 2 = 7": Yes, "(1 + score) * 2 = 8": Yes, "10 - score - 2 = 5": Yes, "score-1 = 2": Yes, "- -score = 3": Yes,
	"score / 2 = 1.5": Yes, "score // 2 = 1": Yes, "-score // 2 = -2": Yes, "12 / score / 2 = 2": Yes, "0.1 * score = 0.3": Yes,
	"min(score, 2) = 2": Yes, "max(1,100,score) = 100": Yes, "MAX (min(score, 5), count(Gem (red)) - 1) = 3": Yes,
	"safe + void + (score > 2) = 2": Yes, "safe = True": Yes, "void != false": No, "true": Yes,
	"bad-end": No, "bad - end": No, "safe-void = 1": Yes, "safe-bad-end = 1": Yes, "not-found or safe": Yes, "sun and moon or safe": Yes,
	"7": No, "7 > score": Yes, "score / (score - 3) > 0": "", "1 / void > 0": "", "safe or 1 / void > 0": Yes, "1 / void > 0 and void": No,
	"void * (1 / void) = 0": Yes, "1 / void > 0 given void": Excluded,
	"safe given score > 5": Excluded, "void given score < 5 && safe": No,
}

func TestConditionsAreJudged(t *testing.T) {
	for text, want := range judged {
		if got := classOf(mustParse(t, text), "safe", 3); got != want {
			t.Errorf("%s is %s; want %s", text, got, want)
		}
	}
}

func TestOnlyWhatIsComparedIsTracked(t *testing.T) {
	score, good := Quantity{Name: "score"}, Quantity{"count", "good"}
	for text, want := range map[string][]Need{
		"safe":                              {},
		"count(good) = 0":                   {{Quantity: Quantity{"count", "good"}, Ceiling: 1, Decisive: true}},
		"safe and count(good) >= 2":         {{Quantity: Quantity{"count", "good"}, Ceiling: 2}},
		"score > 7 or score < 2":            {{Quantity: Quantity{Name: "score"}, Ceiling: 8, Decisive: true}},
		"score > count(Jester)":             {{Quantity: Quantity{Name: "score"}, Ceiling: 2, Decisive: true}, {Quantity: Quantity{"count", "Jester"}, Ceiling: Unbounded}},
		"safe and score + count(good) >= 2": {{Quantity: score, Ceiling: 2}, {Quantity: good, Ceiling: 2}},
		"3 * score > 10.5":                  {{Quantity: score, Ceiling: 4, Decisive: true}},
		"min(score, 6) = count(good)":       {{Quantity: score, Ceiling: 6}, {Quantity: good, Ceiling: 7, Decisive: true}},
		"score - 2 > count(good)":           {{Quantity: good, Ceiling: Unbounded, Rival: score}, {Quantity: score, Ceiling: Unbounded, Rival: good}},
		"count(good) < 2 * score":           {{Quantity: good, Ceiling: Unbounded}, {Quantity: score, Ceiling: Unbounded}},
		"void given count(good) <= 4":       {{Quantity: Quantity{"count", "good"}, Ceiling: 5, Decisive: true}},
	} {
		if got := mustParse(t, text).needs; len(got) != len(want) || slices.ContainsFunc(got, func(need Need) bool { return !slices.Contains(want, need) }) {
			t.Errorf("%s needs %+v; want %+v", text, got, want)
		}
	}
}

func TestImpossibleConditionsAreSeen(t *testing.T) {
	for given, want := range map[string]bool{
		"rare": false, "safe and void": false, "count(Jester) > 1": false, "score > 3 and score < 4": false, "score < score": false,
		"score > 3 and score < 5": true, "score > count(good)": true, "not rare": true,
	} {
		if got := mustParse(t, "safe given "+given).Possible(); got != want {
			t.Errorf("%s: possible is %t", given, got)
		}
	}
}

func TestAnEndlessRunHasNoNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"endless": Yes, "not safe": Yes, "score >= 0": No, "not score > 3": No, "endless or score > 3": Yes, "endless given score > 1": Excluded,
	} {
		if got := mustParse(t, text).EndlessClass(); got != want {
			t.Errorf("%s: an endless run is %s; want %s", text, got, want)
		}
	}
}

func TestBadQuestionsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" ":                  "empty",
		"safe and voyd":      "did you mean \"void\"?\n  safe and voyd\n           ^",
		"count(godo) > 1":    `did you mean "good"?`,
		"Jester":             `did you mean "count(Jester) >= 1"?`,
		"score":              "a number, not a condition",
		"count(good)":        "compare it",
		"count > 1":          "needs a name in brackets",
		"score + 1":          "a number, not a condition",
		"score > 1.000":      "ambiguous",
		"score > 1e-99":      "60 decimal places",
		"score + > 1":        `expected a number, but found ">"`,
		"2 * scor > 1":       `did you mean "score"?`,
		"score + Jester > 1": `did you mean "count(Jester)"?`,
		"safe voyd":          `unknown outcome "safe voyd"`,
		"min(score) > 1":     "two or more numbers",
		"min(score, 1 > 1":   "never closed",
		"score ** 2 > 1":     "no powers",
		"score % 2 = 1":      "the remainder",
		"2score > 1":         `unexpected "score"`,
		`score = "high"`:     `unknown number "high"`,
		strings.Repeat("(0 < ", 40) + "score" + strings.Repeat(" < 9)", 40): "operations",
		"score > 1e13":               "past the limit",
		"(safe":                      "never closed",
		"safe)":                      `unexpected ")"`,
		"safe | void":                "join conditions with",
		"safe given":                 "ends where a condition should be",
		"(safe given void)":          "inside brackets",
		"safe given void given safe": `one "given"`,
		strings.Repeat("(", 200):     "nesting is past the limit",
		strings.Repeat("not ", 2000): "past the limit of 4000 characters",
	} {
		if _, err := Condition(text, toy{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q failed with %v; want %q", text, err, want)
		}
	}
	if _, err := Distribution("score > 1", toy{}); err == nil || !strings.Contains(err.Error(), "use Queries") {
		t.Errorf("a condition as a distribution failed with %v", err)
	}
}

// FuzzQuestion checks that the classes foreseen for a question hold those of real runs.
func FuzzQuestion(f *testing.F) {
	for text := range judged {
		f.Add(text, uint8(3))
	}
	f.Add("score given safe", uint8(0))
	f.Fuzz(func(t *testing.T, text string, value uint8) {
		if question, err := Distribution(text, toy{}); err == nil && !slices.Contains([]string{Excluded, ""}, classOf(question, "safe", int(value))) && !question.Possible() {
			t.Errorf("%q is said to be impossible", text)
		}
		if question, err := Condition(text, toy{}); err == nil {
			if class := classOf(question, "safe", int(value)); class != "" && !slices.Contains(question.classes(nil), class) {
				t.Errorf("%q can be %s, which was not foreseen", text, class)
			}
		}
	})
}

// randomNumber writes a number of a question, and gives a function for its value.
func randomNumber(random *rand.Rand, depth int) (string, func(score, good int64) *big.Rat) {
	if depth == 0 {
		switch n := random.Int64N(9); n {
		case 5, 6:
			return "score", func(score, _ int64) *big.Rat { return big.NewRat(score, 1) }
		case 7, 8:
			return "count(good)", func(_, good int64) *big.Rat { return big.NewRat(good, 1) }
		default:
			return fmt.Sprint(n), func(int64, int64) *big.Rat { return big.NewRat(n, 1) }
		}
	}
	a, left := randomNumber(random, random.IntN(depth))
	b, right := randomNumber(random, depth-1)
	bit := map[bool]int64{true: 1}
	forms := []struct {
		text string
		of   func(a, b *big.Rat) *big.Rat
	}{
		{"(%s + %s)", func(a, b *big.Rat) *big.Rat { return a.Add(a, b) }},
		{"(%s - %s)", func(a, b *big.Rat) *big.Rat { return a.Sub(a, b) }},
		{"(%s * %s)", func(a, b *big.Rat) *big.Rat { return a.Mul(a, b) }},
		{"(%s / 3 + %s)", func(a, b *big.Rat) *big.Rat { return a.Add(a.Quo(a, big.NewRat(3, 1)), b) }},
		{"min(%s, %s)", func(a, b *big.Rat) *big.Rat { return slices.MinFunc([]*big.Rat{a, b}, (*big.Rat).Cmp) }},
		{"max(%s, %s)", func(a, b *big.Rat) *big.Rat { return slices.MaxFunc([]*big.Rat{a, b}, (*big.Rat).Cmp) }},
		{"(%s = %s)", func(a, b *big.Rat) *big.Rat { return big.NewRat(bit[a.Cmp(b) == 0], 1) }},
		{"(%s <= %s)", func(a, b *big.Rat) *big.Rat { return big.NewRat(bit[a.Cmp(b) <= 0], 1) }},
	}
	form := forms[random.IntN(len(forms))]
	return fmt.Sprintf(form.text, a, b), func(score, good int64) *big.Rat { return form.of(left(score, good), right(score, good)) }
}

// A game may stop at a ceiling, and take the same amount off two rivals.
func TestWhatAGameMayForgetChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ceilings, rivals := 0, 0
	for range 1500 {
		text, value := randomNumber(random, 3)
		q := mustParse(t, text+" > 2")
		foreseen := q.classes(nil)
		for range 20 {
			score, good := random.Int64N(30), random.Int64N(30)
			values := make([]final.Value, len(q.needs))
			for i, need := range q.needs {
				kept := map[string]int64{"score": score, "count": good}[need.Name]
				if need.Rival.Name != "" {
					kept, rivals = kept-min(score, good), rivals+1
				} else if kept > int64(need.Ceiling) {
					kept, ceilings = int64(need.Ceiling), ceilings+1
				}
				values[i].Number = big.NewRat(kept, 1)
			}
			want := map[bool]string{true: Yes, false: No}[value(score, good).Cmp(big.NewRat(2, 1)) > 0]
			if got, _ := q.classify("safe", values); got != want || !slices.Contains(foreseen, want) {
				t.Fatalf("%s > 2 at %d and %d is %s of %v; want %s", text, score, good, got, foreseen, want)
			}
		}
	}
	if ceilings < 1000 || rivals < 100 {
		t.Errorf("only %d ceilings and %d rivals were tried", ceilings, rivals)
	}
}
