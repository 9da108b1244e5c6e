package compare

import (
	"encoding/json"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"fates/solver"
)

// deckCase holds answers that were computed without this program.
type deckCase struct {
	Args                        []string
	Outcomes, Expected, Queries map[string]string
	Distributions               map[string]map[string]string
	Tolerance                   string
}

// solveDeck takes a model and flags as the command does.
func solveDeck(t testing.TB, args ...string) (*Answer, error) {
	t.Helper()
	settings, questions, options := readFlags(t, args)
	variant, err := Load(args[0], settings)
	if err != nil {
		return nil, err
	}
	return variant.Solve(t.Context(), questions, options)
}

func readFlags(t testing.TB, args []string) (settings Settings, questions Questions, options solver.Options) {
	t.Helper()
	options.Digits = 10
	for i := 1; i < len(args); i++ {
		if args[i] == "--exact" {
			options.Exact = true
			continue
		}
		switch i++; args[i-1] {
		case "--set":
			settings.Set = append(settings.Set, args[i])
		case "--after":
			settings.After = args[i]
		case "--from":
			settings.From = append(settings.From, args[i])
		case "--query":
			questions.Queries = append(questions.Queries, args[i])
		case "--by":
			questions.By = append(questions.By, args[i])
		case "--mean":
			questions.Means = append(questions.Means, args[i])
		case "--maximize":
			settings.Maximize = args[i]
		case "--minimize":
			settings.Minimize = args[i]
		case "--const":
			settings.Constants = args[i]
		case "--digits":
			options.Digits, _ = strconv.Atoi(args[i])
		case "--max-states":
			options.Limits.MaxStates, _ = strconv.Atoi(args[i])
		default:
			t.Fatalf("unknown flag %s", args[i-1])
		}
	}
	return settings, questions, options
}

func mustSolveDeck(t testing.TB, args ...string) *Answer {
	t.Helper()
	answer, err := solveDeck(t, args...)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// agrees checks a fraction exactly, and a decimal within the tolerance.
func agrees(t *testing.T, name string, got solver.Number, want, tolerance string) {
	t.Helper()
	value, _ := new(big.Rat).SetString(want)
	if tolerance == "" {
		if got.Exact() == nil || got.Exact().Cmp(value) != 0 {
			t.Errorf("%s = %v; want %s", name, got, want)
		}
		return
	}
	slack, _ := new(big.Rat).SetString(tolerance)
	lower, upper := got.Bounds()
	if !got.Holds(10) || lower.Cmp(new(big.Rat).Add(value, slack)) > 0 || upper.Cmp(new(big.Rat).Sub(value, slack)) < 0 {
		t.Errorf("%s = %v; want %s", name, got, want)
	}
}

func (c deckCase) check(t *testing.T, want map[string]string, got map[string]solver.Number) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("got %v; want %v", got, want)
	}
	for name, value := range want {
		agrees(t, name, got[name], value, c.Tolerance)
	}
}

func TestDecksMatchIndependentAnswers(t *testing.T) {
	text, err := os.ReadFile("testdata/decks.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []deckCase
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(strings.Join(c.Args, " "), func(t *testing.T) {
			answer := mustSolveDeck(t, c.Args...)
			outcomes, queries := map[string]solver.Number{}, map[string]solver.Number{}
			for _, outcome := range answer.Outcomes {
				outcomes[outcome.Name] = outcome.Number
			}
			for _, query := range answer.Queries {
				queries[query.Name] = query.Number
			}
			c.check(t, c.Outcomes, outcomes)
			c.check(t, c.Queries, queries)
			c.check(t, c.Expected, map[string]solver.Number{answer.Expected[0].Name: answer.Expected[0].Number})
			for _, distribution := range answer.Distributions {
				rows := map[string]solver.Number{}
				for _, row := range distribution.Rows {
					rows[strconv.Itoa(row.At)] = row.Number
				}
				c.check(t, c.Distributions[distribution.Name], rows)
			}
		})
	}
}

func BenchmarkDefaultDeck(b *testing.B) {
	for b.Loop() {
		mustSolveDeck(b, "challenge")
	}
}
