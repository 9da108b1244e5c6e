package validate_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"fates/compare"
	"fates/compare/sim"
	"fates/compare/validate"
	"fates/internal/game/gametest"
	"fates/model"
	"fates/solver"
)

func written(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The simulator runs on another interpreter, so every way of printing must agree between the two.
func TestTheTracesOfRandomGamesAreLegal(t *testing.T) {
	t.Parallel()
	var tested int
	for seed := range uint64(150) {
		text := gametest.Generate(seed)
		variant, err := compare.Load(written(t, "random.star", text), compare.Settings{})
		var runs strings.Builder
		if err == nil {
			_, err = sim.Run(t.Context(), variant, sim.Options{Runs: 40, Seed: seed, Trace: &runs})
		}
		if err != nil { // a fault, or choices without a goal
			continue
		}
		passes, err := validate.Passes(t.Context(), variant, strings.NewReader(runs.String()), validate.Options{Alpha: 1e-6})
		if err == nil {
			if tested++; !passes {
				t.Errorf("seed %d fails:\n%s", seed, text)
			}
		}
	}
	if tested < 40 {
		t.Errorf("only %d games were judged", tested)
	}
}

const pairModel = `dtmc module m x:[0..2]; up:bool; [] x<2 -> 0.5:(x'=x+1)&(up'=true) + 0.5:(up'=false); endmodule`

func TestTablesAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	pair, duel := load(t, written(t, "pair.pm", pairModel)), load(t, "../../examples/fighter-gnoll.yaml")
	names := load(t, written(t, "names.csv", "from,to,p\n=a,\"b, c\",1/2\n=a,=a,1/2\n\"b, c\",\"b, c\",1\n"))
	for _, c := range []struct {
		variant *compare.Variant
		table   string
		runs    int64
		warning string
	}{
		{pair, "run,x,up\n1,0,false\n1,1,true\n1,2,true\n2,0,false\n2,1,true\n2,2,true\n", 2, ""},
		{pair, "My runs\n\n Up ; RUN ; step\r\nFALSE;a;0\r\nTrue;a;1\r\n1;a;2\r\n;;\r\n", 1, ""},
		{pair, ",run,x\n0,7,0.0\n1,7,1.0\n2,7,2.0\n3,7,2.0\n", 1, ""},
		{pair, "run x\n1 0\n1 1\n# so far\n1 2\nrun x\n1 0\n1 1\n1 2\n", 2, ""},
		{pair, "run\tstate\n1\t(0,false)\n1\tup=true, x=1\n1\t2 true\n", 1, ""},
		{pair, `{"run": 1, "x": 0}` + "\n\n" + `{"x": "1", "run": 1, "more": null}` + "\n" + `{"run": 1, "x": 2}`, 1, ""},
		{pair, `{"run":"a","state":{"x":0,"up":false}}` + "\n" + `{"run":"a","state":[1,true]}` + "\n" + `{"run":"a","state":"x=2 up=true"}`, 1, ""},
		{pair, "run,x,upp\n1,0,0\n1,1,0\n1,2,0\n", 1, `"upp" is not read, since the model has no such variable; did you mean "up"?`},
		{pair, "Trial ID,x\n1,0\n1,1\n1,2\n2,0\n2,1\n2,2\n", 2, ""},
		{pair, "x\n0\n1\n2\n", 1, ""},
		{pair, "run,x\n1,0\n1,0\n1,1\n2,0\n2,1\n2,2\n3,0\n3,0\n3,0\n", 3, "2 runs stop unfinished after 3 rows"},
		{duel, "run,round,Fighter HP,hp_gnoll\n1,0,12,5\n1,1,12,-3\n", 1, ""},
		{duel, "run,hp(Gnoll)\n1,9\n1,9\n1,4\n1,0\n", 1, ""},
		{names, "run,state\n1,=A\n1,'=a\n1,\"b, c\"\n", 1, ""},
	} {
		report := judged(t, c.variant, c.table, validate.Options{})
		if !report.Pass || report.Runs != c.runs || !warns(report, c.warning) {
			t.Errorf("%q: %+v", c.table, report)
		}
	}
	for table, want := range map[string]string{
		"":                           `runs.txt:1: there are no runs; write one row a step, under the heading "run,x,up"`,
		"1,0\n1,1\n":                 `:1: this is not the heading of a table of runs`,
		"run,x\n1,0\n2,0\n1,1\n":     ":4: run 1 has rows further up",
		"run,step,x\n1,0,0\n1,2,1\n": ":3: step 2 follows step 0",
		"run,x\n1,0\n1,one\n":        `; possible there: "x=0" or "x=1"`,
		"run,x\n1,0\n1\n":            ":3: x is empty",
		"run,x\nNaN,0\n1,1\n":        `:3: the run "1" follows the run "NaN"`,
		"run,x\n1,0\n,1\n":           ":3: the row does not say which run",
		"run,x\n1,0,5\n":             ":2: the row has 3 cells under 2 headings",
		"run,x,X\n1,0,0\n":           `the columns "x" and "X" are both x`,
		"run,state\n1,0\n":           `the state "0" does not give one value for each of x and up`,
		"run,up\n1,perhaps\n":        `up is true or false, not "perhaps"`,
		"day,x\n1,0\n":               `the table may be one run, or "day" may tell its runs apart`,
		`{"run":1,"x":0}` + "\n" + `{"run":1,"x":1,"up":true}`: `:2: the key "up" is not in the first object`,
		`[{"run":1,"x":0}]`:            "write JSON Lines",
		`{"run":1,"x":0}` + "\n{\"run": ":2: this line is not one JSON object",
	} {
		if _, err := validate.Traces(t.Context(), pair, "runs.txt", strings.NewReader(table), validate.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", table, err, want)
		}
	}
}

func TestPrintedLinesAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	game := load(t, written(t, "game.star", "print('Épée  ready\\n\\n# go')\nif chance(1/2):\n  print('Hit', roll('d2'))\nprint()\n"))
	if report := judged(t, game, "\n# seed 1\n\néPÉE\tready \r\n\x1b[1m# Go\x1b[0m\r\n\r\n \nEpée ready\n\nÉpée ready\n# go\nhit   2", validate.Options{}); report.Runs != 3 ||
		len(report.Illegal) != 1 || fmt.Sprint(report.Illegal[0]) != `{2 8 1 "Epée ready" cannot come next; possible there: "Épée  ready" Epée ready}` {
		t.Errorf("%+v", report)
	}
	mayBeSilent := load(t, written(t, "silent.star", "if chance(1/2):\n  print('hit')\n"))
	for runs, passes := range map[string]bool{played(t, mayBeSilent, 1000): true, strings.Repeat("hit\n\n", 1000): false} {
		if report := judged(t, mayBeSilent, runs, validate.Options{}); report.Pass != passes || report.Runs != 1000 {
			t.Errorf("%+v", report)
		}
	}
}

func TestTheChoicesOfAnMDPAreTheSimulatorsOwn(t *testing.T) {
	t.Parallel()
	mdp := load(t, written(t, "two.nm", `mdp module m x:[0..3]; [] x=0 -> 0.5:(x'=1) + 0.5:(x'=2); [] x=0 -> 0.2:(x'=2) + 0.8:(x'=3); endmodule`))
	for ends, passes := range map[string]bool{"12": true, "23333": true, "1223333": true, "11122": false, "13": false} {
		table := "run,x\n"
		for run := range 2100 {
			table += fmt.Sprintf("%d,0\n%[1]d,%c\n", run, ends[run%len(ends)])
		}
		report := judged(t, mdp, table, validate.Options{})
		if at := strings.Contains(strings.Join(failed(report), ","), "by state"); at == passes || report.IllegalRuns > 0 || !warns(report, "only within bounds") {
			t.Errorf("%s: %+v", ends, report)
		}
	}
}

const quitter = `dtmc module m x:[0..5]; done:bool; [] !done & x<5 -> 0.5:(x'=x+1) + 0.3:true + 0.2:(done'=true); [] !done & x=5 -> (done'=true); endmodule
	label "top" = done & x=5; label "quit" = done & x<5;`

const streak = "P = 0.8\nwhile chance(P):\n  print('hit', roll('d6'))\n"

// A cut looks like an ending wherever the lines do not show the end.
func TestACutIsNoFaultWhereTheEndIsHidden(t *testing.T) {
	t.Parallel()
	cutAt := func(variant *compare.Variant, steps int) string {
		var runs strings.Builder
		if _, err := sim.Run(t.Context(), variant, sim.Options{Runs: 5000, Seed: 1, MaxSteps: steps, Trace: &runs}); err != nil {
			t.Fatal(err)
		}
		return runs.String()
	}
	lastColumn := regexp.MustCompile(`,[^,\n]*\n`)
	chain, duel, game := load(t, written(t, "quitter.pm", quitter)), load(t, "../../examples/fighter-gnoll.yaml"), load(t, written(t, "streak.star", streak))
	for _, variant := range []*compare.Variant{chain, duel} {
		for _, told := range []int{0, 4} {
			report := judged(t, variant, lastColumn.ReplaceAllString(cutAt(variant, 4), "\n"), validate.Options{MaxSteps: told})
			if !report.Pass || report.UnfinishedRuns == 0 {
				t.Errorf("%v, told of %d steps: %+v", variant, told, report)
			}
		}
	}
	for steps := 9; steps <= 10; steps++ {
		if report := judged(t, game, cutAt(game, steps), validate.Options{MaxSteps: steps}); !report.Pass || report.UnfinishedRuns == 0 {
			t.Errorf("the game, cut at %d: %+v", steps, report)
		}
	}
	padded := "run,x\n"
	for run := range 200 {
		padded += strings.Repeat(fmt.Sprintf("%d,0\n", run), 9)
	}
	if _, err := validate.Traces(t.Context(), chain, "runs", strings.NewReader(padded), validate.Options{}); err == nil || !strings.Contains(err.Error(), "may only fill up the run") {
		t.Errorf("padded runs: %v", err)
	}
	if report := judged(t, chain, cutAt(chain, 1), validate.Options{}); report.TooFewRuns {
		t.Errorf("some runs end in one step: %+v", report)
	}
	if ruin := load(t, written(t, "pair.pm", pairModel)); !judged(t, ruin, cutAt(ruin, 1), validate.Options{}).TooFewRuns {
		t.Error("no run is finished, and yet there is a verdict")
	}
}

func TestRulesThatNeverEndExplainNoRunThatDid(t *testing.T) {
	t.Parallel()
	path := written(t, "streak.star", streak)
	if report := judged(t, load(t, path), played(t, load(t, path, "p=0.85"), 3000), validate.Options{}); best(report) != "p=0.85" || len(report.Explanations) > 1 {
		t.Errorf("%+v", report.Explanations)
	}
}

func TestAPrismModelMayStartInAnyInitialState(t *testing.T) {
	t.Parallel()
	variant := load(t, written(t, "two.pm", `dtmc module m x:[0..3]; [] x<2 -> (x'=x+2); endmodule init x<2 endinit label "low" = x=2;`))
	table := "run,x\n"
	for run := range 500 {
		table += fmt.Sprintf("%d,1\n%[1]d,3\n", run)
	}
	if report := judged(t, variant, table+"500,2\n", validate.Options{}); report.IllegalRuns != 1 || len(failed(report)) > 0 {
		t.Errorf("%+v", report)
	}
}

func TestAGamesValuesStayWithinTheMemoryAllowed(t *testing.T) {
	t.Parallel()
	variant := load(t, written(t, "hand.star", "pile = list(range(20))\nfor _ in range(6):\n  print('card', draw(pile))\n  print()\n"))
	report := judged(t, variant, played(t, variant, 2000), validate.Options{Limits: model.Limits{MaxMemory: 1 << 20}})
	if !report.Pass || report.Runs < 100 || report.Runs == 2000 || !warns(report, "fill the memory") {
		t.Errorf("%+v", report)
	}
}

// stopping gives some text, and then stops the validation as its stream breaks.
type stopping struct {
	io.Reader
	stop func()
}

func (s stopping) Read(into []byte) (int, error) {
	n, err := s.Reader.Read(into)
	if err != nil {
		s.stop()
		return 0, io.ErrClosedPipe
	}
	return n, nil
}

func TestAStopGivesTheVerdictOnTheWholeRunsSoFar(t *testing.T) {
	t.Parallel()
	for model, runs := range map[string]string{
		"challenge":                       "Sun, Void\nVoid\nSun, Vo",
		written(t, "pair.pm", pairModel):  "run,x\n1,0\n1,1\n1,2\n2,0\n2,1\n2,2\n3,0\n3,",
		"../../examples/witchs-deck.star": "",
	} {
		stop := make(chan struct{})
		report, err := validate.Traces(t.Context(), load(t, model), "runs", stopping{strings.NewReader(runs), sync.OnceFunc(func() { close(stop) })}, validate.Options{Stop: stop})
		if runs == "" && !errors.Is(err, context.Canceled) || runs != "" && (err != nil || !report.Pass || report.Runs != 2 || !warns(report, "stopped early")) {
			t.Errorf("%s: %v, %+v", model, err, report)
		}
	}
}

func FuzzTables(f *testing.F) {
	for _, table := range []string{"run,step,x,up\n1,0,0,false\n1,1,1,true\n", "run;state\n1;(0,false)\n", `{"run":1,"state":{"x":0,"up":false}}`, "0,false; 1,true"} {
		f.Add(table)
	}
	variant := load(f, written(f, "pair.pm", pairModel))
	f.Fuzz(func(t *testing.T, table string) {
		report, err := validate.Traces(t.Context(), variant, "runs", strings.NewReader(table), validate.Options{})
		if err == nil && (report.Runs == 0 || report.IllegalRuns > report.Runs || report.Pass && report.IllegalRuns > 0) {
			t.Errorf("%+v", report)
		}
		if explanation, err := variant.Explain(t.Context(), table, solver.Options{}); err == nil && len(explanation.Steps) < 2 {
			t.Errorf("%+v", explanation)
		}
	})
}
