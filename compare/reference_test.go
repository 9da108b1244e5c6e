package compare_test

import (
	"encoding/csv"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"fates/compare"
	"fates/model"
	"fates/solver"
)

// sharedFile finds material that is kept beside the repository, or skips the test.
func sharedFile(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}

// TestPublishedAnswers checks the small rows of the benchmark set, or with
// FATES_ALL_ROWS=1 all those of up to 11 million states.
func TestPublishedAnswers(t *testing.T) {
	t.Run("dtmc", func(t *testing.T) { checkPublished(t, "benchmarks/reference.tsv", 80_000, 100_000) })
	t.Run("mdp", func(t *testing.T) { checkPublished(t, "benchmarks/mdp/reference.tsv", 10_000, 3_000) })
}

// checkPublished is told the most states of a small row, and the most that are checked in fractions when all rows are.
func checkPublished(t *testing.T, name string, smallStates, mostExactOfAll int) {
	mostStates, mostExact, mostExactDense := smallStates, 3_000, 128
	if os.Getenv("FATES_ALL_ROWS") != "" {
		mostStates, mostExact, mostExactDense = 11_000_000, mostExactOfAll, 2_048
	}
	table := sharedFile(t, name)
	data, err := os.ReadFile(table)
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(data)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		family, constants, value, kind := row[0], row[3], row[6], row[7]
		states, err := strconv.Atoi(row[5])
		if err != nil {
			t.Fatal(err)
		}
		isDense := family == "herman"
		if states > mostStates || isDense && states > 16*mostExactDense {
			continue
		}
		t.Run(filepath.Base(row[1])+"/"+constants+"/"+row[4], func(t *testing.T) {
			path := filepath.Join(filepath.Dir(table), row[1])
			questions := compare.Questions{PropsFile: filepath.Join(filepath.Dir(table), row[2]), Prop: row[4]}
			if exact, isNumber := new(big.Rat).SetString(value); isNumber && kind == "exact" {
				value = exact.RatString()
			}
			if kind == "exact" && states <= mostExact && (!isDense || states <= mostExactDense) {
				checkProperty(t, path, constants, questions, value)
				return
			}
			answer, err := solveChain(t, path, constants, questions, solver.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := answer.Queries[0]; kind == "approx" && !meetsDouble(got.Number, value) || kind != "approx" && !brackets(got, value) {
				t.Errorf("got about %.15g; want %.60s", got.Float64(), value)
			}
		})
	}
}

// meetsDouble allows for the rounding of a value that was published as a double.
func meetsDouble(n solver.Number, published string) bool {
	value, _ := new(big.Rat).SetString(published)
	slack := new(big.Rat).Mul(value, big.NewRat(1, 1<<51))
	lower, upper := n.Bounds()
	return n.Holds(10) && lower.Cmp(new(big.Rat).Add(value, slack)) <= 0 && upper.Cmp(new(big.Rat).Sub(value, slack)) >= 0
}

func TestHalfABillionInitialStatesAreALimit(t *testing.T) {
	questions := compare.Questions{PropsFile: sharedFile(t, "benchmarks/bluetooth/bluetooth.props")}
	_, err := solveChain(t, sharedFile(t, "benchmarks/bluetooth/bluetooth.prism"), "mrec=1", questions, solver.Options{})
	if !model.IsLimit(err) || !strings.Contains(err.Error(), "initial states") {
		t.Errorf("got %v; want the limit on initial states", err)
	}
}

func TestTheDeckInPrismIsTheCappedChallenge(t *testing.T) {
	exact := solver.Options{Exact: true}
	written, err := solveChain(t, sharedFile(t, "models/deck.pm"), "INT_CAP=12,WISH_CAP=1", compare.Questions{PropsFile: sharedFile(t, "models/deck.props")}, exact)
	if err != nil {
		t.Fatal(err)
	}
	preset, err := compare.Load("challenge", compare.Settings{Set: []string{"intelligence-cap=12", "wish-cap=1"}})
	if err != nil {
		t.Fatal(err)
	}
	played, err := preset.Solve(t.Context(), compare.Questions{}, exact)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, query := range written.Queries {
		got[strings.NewReplacer("p_", "", "_", " ").Replace(query.Name)] = spelt(query)
	}
	if want := totals(played); !maps.Equal(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
}
