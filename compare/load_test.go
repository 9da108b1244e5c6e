package compare_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"fates/compare"
	"fates/compare/report"
	"fates/compare/sim"
	"fates/compare/validate"
	"fates/model"
	"fates/model/deck"
	"fates/model/input"
	"fates/solver"
)

const (
	deckText  = "cards:\n  A: {ends: true, copies: 3}\n  B: {ends: true}\n"
	duelText  = "sides:\n  A: {hp: 1, thac0: 11, ac: 0, damage: 1}\n  B: {hp: 1, thac0: 11, ac: 0, damage: 1}\n"
	prismText = "// a coin\n\nconst double p = 0.75;\ndtmc module m s:[0..2]; [] s=0 -> p:(s'=1) + 1-p:(s'=2); endmodule label \"a\" = s=1;"
)

func firstOutcome(t *testing.T, variant *compare.Variant, questions compare.Questions) string {
	t.Helper()
	answer, err := variant.Solve(t.Context(), questions, solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	if len(answer.Queries) > 0 {
		return fmt.Sprint(answer.Model, " ", answer.Queries[0])
	}
	return fmt.Sprint(answer.Model, " ", answer.Outcomes[0])
}

func TestAKindIsToldByItsExtensionOrItsText(t *testing.T) {
	for _, c := range [][3]string{
		{"x.yaml", deckText, "x a: 3/4"},
		{"x.txt", deckText, "x a: 3/4"},
		{"challenge", deckText, "challenge a: 3/4"},
		{"", deckText, "model a: 3/4"},
		{"/rules/x.JSON", duelText, "x a: 1/2"},
		{"x", duelText, "x a: 1/2"},
		{"x.nm", prismText, "x.nm a: 3/4"},
		{"x.dtmc", prismText, "x.dtmc a: 3/4"},
		{"x.tra", "2 2\n0 1 1\n1 1 1\n", "x.tra unlabelled: 1"},
		{"x.sm", "ctmc module m endmodule", "x.sm:1:1: this model is of type CTMC"},
		{"x.yaml", "draws 3\ncards: [", "x.yaml:2: unexpected colon"},
		{"x.dat", "a,b\n0.5,0.5\n", "x.dat: cannot tell what kind of model this is; the kinds are decks (.yaml, .yml, .json), duels"},
		{"x.txt", "cards:\n  A: {ends: true\n", "x.txt:2: a bracket opened"},
		{"x.txt", "kind: duel\nkind: duel\n", "x.txt:2: the key"},
		{"x.gz", deckText, "x a: 3/4"},
		{"x.sm", "/* a\n coin */" + prismText, "x.sm a: 3/4"},
		{"x.txt", "module: 3\n", "x.txt: cannot tell what kind"},
		{"x.xlsx", "PK\x03\x04\x00\x00", "x.xlsx: this is a workbook"},
		{"x.txt", "", "x.txt: cannot tell what kind"},
		{"x.tra.gz", "\x1f\x8b\x08\x00", "x.tra.gz: this is a compressed file"},
		{"x.drn.XZ", "\xfd7zXZ\x00", "x.drn.XZ: this is a compressed file; unpack it first, with unxz"},
		{"x.pexp", "# Transitions (DTMC)\n", "x.pexp: this is PRISM's explicit files joined into one"},
		{"x.umb", "\x1f\x8b\x08\x00", "x.umb: this is a model in the Unified Markov Binary format"},
		{"x.jani", `{"jani-version": 1}`, "x.jani: this is a JANI model"},
		{"x.yaml", "base: other.yaml", "x.yaml:1: base: other.yaml: there is no such file"},
	} {
		variant, err := compare.LoadBytes(c[0], []byte(c[1]), compare.Settings{})
		got := fmt.Sprint(err)
		if err == nil {
			got = firstOutcome(t, variant, compare.Questions{})
		}
		if !strings.HasPrefix(got, c[2]) {
			t.Errorf("%q gives %q; want %q", c[0], got, c[2])
		}
	}
}

func TestFilesFindEachOtherInAnFS(t *testing.T) {
	fsys := fstest.MapFS{}
	for path, text := range map[string]string{
		"base.yaml": deckText, "mine/deck.yaml": "base: ../base.yaml\ncards: {B: 5}", "circle.yaml": "base: ./circle.yaml",
		"c/x.tra": "3 4\n0 1 0.25\n0 2 0.75\n1 1 1\n2 2 1\n", "c/x.lab": "0=\"init\" 1=\"won\"\n0: 0\n1: 1\n", "x.props": `"wins": P=? [ F "won" ]`,
	} {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	if got := firstOutcome(t, must(compare.LoadFS(fsys, "./mine/deck.yaml", compare.Settings{})), compare.Questions{}); got != "deck a: 3/8" {
		t.Errorf("a deck with a base gives %s", got)
	}
	if got := firstOutcome(t, must(compare.LoadFS(fsys, "c/x.tra", compare.Settings{})), compare.Questions{PropsFile: "x.props"}); got != "x.tra wins: 1/4" {
		t.Errorf("a chain with labels and properties gives %s", got)
	}
	for name, want := range map[string]string{"circle.yaml": "go round in a circle", "load.go": "no such file", "srd2": `did you mean "srd22"?`} {
		if _, err := compare.LoadFS(fsys, name, compare.Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %s", name, err, want)
		}
	}
	if name := must(compare.LoadFS(fsys, "", compare.Settings{})).Name(); name != deck.Default {
		t.Errorf("the default is %s", name)
	}
}

func TestWindows1252WarnsWithItsLine(t *testing.T) {
	for name, text := range map[string]string{
		"x.yaml": "#\r# caf\xe9\r" + deckText, "x.yml": "#\n# caf\xe9\n" + duelText,
		"x.pm": "\n// caf\xe9\n" + prismText, "x.tra": "1 1\n# caf\xe9\n0 0 1\n",
	} {
		warnings := must(compare.LoadBytes(name, []byte(text), compare.Settings{})).Warnings()
		if len(warnings) != 1 || !strings.HasPrefix(warnings[0], name+":2: this line is not UTF-8") {
			t.Errorf("%s warns %q", name, warnings)
		}
	}
}

func TestErrorsCarryTheirOptionAsData(t *testing.T) {
	var fault *input.Error
	if _, err := compare.Load("", compare.Settings{Set: []string{"draws=x"}}); !errors.As(err, &fault) || fault.Position.Option != "Set" {
		t.Errorf("a bad setting gives %#v", err)
	}
	for _, text := range []string{deckText, duelText, prismText} {
		variant := must(compare.LoadBytes("x", []byte(text), compare.Settings{}))
		_, err := compare.Sweep([]*compare.Variant{variant}, compare.Axis{Key: variant.Rules()[0].Key, Values: []string{"1-3"}})
		if !errors.As(err, &fault) || fault.Position.Option != "Axis" {
			t.Errorf("a bad value in a sweep gives %#v", err)
		}
	}
	var limit *model.LimitError
	_, err := must(compare.Load("", compare.Settings{})).Solve(t.Context(), compare.Questions{}, solver.Options{Limits: model.Limits{MaxStates: 50}})
	if !errors.As(err, &limit) || limit.Option != "MaxStates" {
		t.Errorf("a limit gives %#v", err)
	}
}

func TestEveryKindNamesItsStates(t *testing.T) {
	for text, want := range map[string][2]string{
		"draws: 2\ncards: {A: {wishes: 1}, B: {threat: instant}}": {"wishes=0, expired=false, draws=2", "safe"},
		duelText:  {"hp(A)=1, hp(B)=1", "b"},
		prismText: {"s=0", "s=2"},
	} {
		chain := must(model.Build(t.Context(), must(must(compare.LoadBytes("x", []byte(text), compare.Settings{})).Model()), model.Limits{}))
		if got := [2]string{chain.Name(0), chain.Name(chain.States() - 1)}; got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestAZeroVariantOrColumnGivesAnError(t *testing.T) {
	ctx, options := t.Context(), solver.Options{}
	for _, zero := range []*compare.Variant{nil, {}} {
		unsolved := &compare.Comparison{Columns: []compare.Column{{Variant: zero}, {}}, Ranked: true}
		errs := []error{
			report.Compare(unsolved, report.Precision{}).Write(io.Discard, report.Table),
			report.Page(unsolved, unsolved, report.Precision{}).WriteHTML(io.Discard),
			report.Solve(unsolved.Columns[0].Answer, report.Precision{}).Write(io.Discard, report.JSON),
			report.Show(zero).Write(io.Discard, report.Table),
			unsolved.Solve(ctx, compare.Questions{}, options),
			failure(zero.Model()), failure(zero.With("a", "1")), failure(zero.List(ctx, options)), failure(zero.Explain(ctx, "Sun", options)),
			failure(zero.Solve(ctx, compare.Questions{Queries: []string{"a"}}, options)),
			failure(compare.Sweep([]*compare.Variant{zero})), failure(compare.WithoutEach(zero)), failure(sim.Run(ctx, zero, sim.Options{})),
			failure(validate.Bundled(ctx, zero, validate.Options{})),
			failure(validate.Counts(ctx, zero, "", strings.NewReader("a,1"), validate.Options{})),
			failure(validate.Traces(ctx, zero, "", strings.NewReader("Sun"), validate.Options{})),
		}
		if at := slices.Index(errs, nil); at >= 0 {
			t.Errorf("call %d gave no error", at)
		}
		column := &unsolved.Columns[0]
		got := fmt.Sprint(zero.Rules(), zero.Warnings(), zero.Deck(), zero.Duel(), compare.Differences([]*compare.Variant{zero}), column.Chance("a"), column.Distance(column))
		if got != "[] [] <nil> <nil> [] [0, 1] [0, 1]" {
			t.Errorf("got %s", got)
		}
	}
}

func failure[T any](_ T, err error) error { return err }

func TestResultsPrintWithTheirNames(t *testing.T) {
	variant := must(compare.LoadBytes("x", []byte(deckText), compare.Settings{}))
	answer := must(variant.Solve(t.Context(), compare.Questions{Queries: []string{"a", "a given safe"}, By: []string{"count(B)"}}, solver.Options{Exact: true}))
	const want = `x
  a: 3/4
  b: 1/4
  expected cards: 1
  a: 3/4
  a given safe: no answer (What follows "given" cannot happen.)
  by count(B): mean 1/4 (0: 3/4, 1: 1/4)`
	if got := fmt.Sprint(answer); got != want {
		t.Errorf("got\n%s", got)
	}
	if first := answer.Outcomes[0]; fmt.Sprintf("%s %s", first, answer.Queries[0]) != "3/4 3/4" || fmt.Sprintf("%8v|", first) != "  a: 3/4|" {
		t.Errorf("got %q and %8v", first.String(), first)
	}
}
