package analysis_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fates/compare"
	"fates/internal/analysis"
	"fates/internal/document"
	"fates/internal/kind"
	"fates/solver"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func analyze(t testing.TB, variant *compare.Variant, request analysis.Request, options solver.Options) *analysis.Result {
	t.Helper()
	chain := must(analysis.Build(t.Context(), kind.Of(variant), options))(t)
	return must(chain.Analyze(t.Context(), request, options))(t)
}

type figure struct{ Name, Lower, Upper, Exact string }

func (f figure) is(want string, exact bool) bool {
	rat := func(text string) *big.Rat { value, _ := new(big.Rat).SetString(text); return value }
	width := new(big.Rat).Sub(rat(f.Upper), rat(f.Lower))
	return rat(f.Lower).Cmp(rat(want)) <= 0 && rat(want).Cmp(rat(f.Upper)) <= 0 && width.Mul(width, rat("1e10")).Cmp(rat(want)) <= 0 && (!exact || f.Exact == want)
}

func are(got []figure, want map[string]string, exact bool) bool {
	return len(got) == len(want) && !slices.ContainsFunc(got, func(f figure) bool { return want[f.Name] == "" || !f.is(want[f.Name], exact) })
}

type class[Shares any] struct {
	States     []string
	Closed     bool
	Period     int
	Stationary Shares
}

func TestIndependentlyComputedAnswers(t *testing.T) {
	var cases []struct {
		File      string
		Args      []string
		Classes   []class[map[string]string]
		LongRun   map[string]string `json:"long_run"`
		After     map[string]string
		Transient map[string]struct {
			Reaches        map[string]string
			Mean, Variance string
		}
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/matrices.json"))(t), &cases); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, want := range cases {
		for _, exact := range []bool{false, true} {
			variant := must(compare.Load("../../examples/chains/"+want.File, compare.Settings{}))(t)
			result := analyze(t, variant, analysis.Request{Steps: new(must(strconv.Atoi(want.Args[1]))(t))}, solver.Options{Exact: exact})
			var got struct {
				Classes   []class[[]figure]
				LongRun   []figure `json:"long_run"`
				After     []figure
				Transient []struct {
					Name           string
					Reaches        []figure
					Mean, Variance figure
				}
			}
			var text bytes.Buffer
			if err := document.Analysis(result, nil, document.Precision{Exact: exact}).Write(&text, document.JSON); err != nil || json.Unmarshal(text.Bytes(), &got) != nil {
				t.Fatal(err, text.String())
			}
			holds := are(got.LongRun, want.LongRun, exact) && are(got.After, want.After, exact) && len(got.Transient) == len(want.Transient) &&
				slices.EqualFunc(got.Classes, want.Classes, func(a class[[]figure], b class[map[string]string]) bool {
					return slices.Equal(a.States, b.States) && a.Closed == b.Closed && a.Period == b.Period && are(a.Stationary, b.Stationary, exact)
				})
			for _, state := range got.Transient {
				ahead := want.Transient[state.Name]
				holds = holds && are(state.Reaches, ahead.Reaches, exact) && state.Mean.is(ahead.Mean, exact) && state.Variance.is(ahead.Variance, exact)
			}
			if !holds {
				t.Errorf("%s: got %s\nwant %+v", want.File, text.String(), want)
			}
		}
	}
}

func TestASummaryHasTheStartAndTheLikeliestClasses(t *testing.T) {
	// Each of 100 states ends or moves on with even chances.
	var text strings.Builder
	for state := range 100 {
		fmt.Fprintf(&text, "s%d,end%[1]d,1/2\ns%[1]d,s%d,1/2\nend%[1]d,end%[1]d,1\n", state, min(state+1, 99))
	}
	variant := must(compare.LoadBytes("m.csv", []byte(text.String()), compare.Settings{From: []string{"s70"}}))(t)
	r := analyze(t, variant, analysis.Request{Summary: true}, solver.Options{Exact: true})
	start := int(r.Start[0].To)
	if len(r.Transient) != 20 || r.TransientCount != 100 || r.Name(int(r.Transient[19])) != "s70" ||
		r.ClassName(r.Closed[0]) != "end70" || r.ClassName(r.Closed[19]) != "end89" || r.Reach[1].At(start).String() != "1/4" {
		t.Errorf("got states %v and classes %v", r.Transient, r.Closed)
	}
}

func TestTheCourseRunsUntilItHasSettled(t *testing.T) {
	course := func(text string, steps *int) analysis.Course {
		return analyze(t, must(compare.LoadBytes("m.csv", []byte(text), compare.Settings{}))(t), analysis.Request{Steps: steps}, solver.Options{}).Course()
	}
	if got := course(".5,.5\n0,1", new(2)).Chances; fmt.Sprint(got) != "[[1 0.5 0.25] [0 0.5 0.75]]" {
		t.Errorf("two steps give %v", got)
	}
	if got := course("0,1\n1,0", new(1_000_000)).Chances[0]; len(got) != 13 || got[12] != 1 {
		t.Errorf("a periodic chain gives %v", got)
	}
	if got := course(".99,.01\n0,1", nil).Chances[0]; got[len(got)-1] > 0.01 || len(got) > 1000 {
		t.Errorf("a slow chain ends at %v, after %d steps", got[len(got)-1], len(got))
	}
}
