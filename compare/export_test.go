package compare_test

import (
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fates/compare"
	"fates/model/explicit"
	"fates/solver"
)

var exportFormats = []string{".pm", ".tra", ".drn"}

// exported writes a variant into a new folder, and returns the main file's path.
func exported(t *testing.T, name string, settings compare.Settings, extension string, options solver.Options) string {
	t.Helper()
	variant, err := compare.Load(name, settings)
	if err != nil {
		t.Fatal(err)
	}
	return exportedVariant(t, variant, extension, options)
}

func exportedVariant(t *testing.T, variant *compare.Variant, extension string, options solver.Options) string {
	t.Helper()
	listing, err := variant.List(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	files, _, err := explicit.Export(listing, filepath.Join(t.TempDir(), "out"+extension), options.Exact)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		var text strings.Builder
		if err := file.Write(&text); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file.Path, []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return files[0].Path
}

func solved(t *testing.T, name string, settings compare.Settings, options solver.Options) *compare.Answer {
	t.Helper()
	variant, err := compare.Load(name, settings)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := variant.Solve(t.Context(), compare.Questions{}, options)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// Rolled hit points give several initial states, and a name may be anything.
const exportedDuel = `kind: duel
sides:
  "Zoë \"x\"; //": {hp: 1d4, ac: 5, thac0: 15, damage: 1d4}
  init: {hp: 3, ac: 5, thac0: 15, damage: 1d2}
initiative: simultaneous
`

func TestAGameReadsBackToTheSameFractions(t *testing.T) {
	exact := solver.Options{Exact: true}
	for name, settings := range map[string]compare.Settings{
		"challenge": {Set: []string{"draws=2"}},
		"srd13":     {Set: []string{"draws=4"}},
		scratchFile(t, "duel.yaml", exportedDuel): {},
	} {
		want := totals(solved(t, name, settings, exact))
		for _, extension := range exportFormats {
			got := totals(solved(t, exported(t, name, settings, extension, exact), compare.Settings{}, exact))
			if delete(got, "mean steps"); !maps.Equal(got, want) {
				t.Errorf("%s as %s: got %v; want %v", name, extension, got, want)
			}
		}
	}
}

func TestARenamedLabelAnswersToBothNamesAfterAnyExports(t *testing.T) {
	exact := solver.Options{Exact: true}
	path := scratchFile(t, "duel.yaml", exportedDuel)
	want := totals(solved(t, path, compare.Settings{}, exact))["both-fall"]
	for _, extension := range append(exportFormats, ".pm") {
		path = exported(t, path, compare.Settings{}, extension, exact)
		checkProperty(t, path, "", asking(`P=? [ F "both-fall" ]`), want)
		checkProperty(t, path, "", asking(`P=? [ F "both_fall" ]`), want)
		checkProperty(t, path, "", asking(`"init"`), "true")
	}
}

func TestAnInfiniteChainIsWrittenToItsFrontier(t *testing.T) {
	path := exported(t, "challenge", compare.Settings{}, ".tra", solver.Options{Digits: 3})
	got := map[string]float64{}
	for _, outcome := range solved(t, path, compare.Settings{}, solver.Options{}).Outcomes {
		got[outcome.Name] = outcome.Float64()
	}
	const slain = 0.04087237842673136
	if beyond := got["beyond"]; beyond <= 0 || beyond > 1e-4 || got["slain"] > slain || got["slain"]+beyond < slain {
		t.Errorf("got %v; want slain within what lies beyond of %g", got, slain)
	}
}

var loopAnswers = map[string]string{
	`P=? [ F "won" ]`: "2/5", `P=? [ F<=3 "odd" ]`: "1/2", `P=? [ F "deadlock" ]`: "2/5", `R{"visits"}=? [ C<=2 ]`: "11/2",
	`R{"visits"}=? [ I=1 ]`: "1/2", `R{"trapped"}=? [ C<=3 ]`: "1",
}

func TestAModelKeepsItsLabelsAndRewards(t *testing.T) {
	source := scratchFile(t, "m.pm", loopModel)
	several := scratchFile(t, "m.pm", loopModel+"init s<2 endinit")
	for _, extension := range exportFormats {
		path := exported(t, source, compare.Settings{}, extension, solver.Options{Exact: true})
		for property, want := range loopAnswers {
			checkProperty(t, path, "", asking(property), want)
		}
		if extension == ".tra" {
			checkProperty(t, path, "", asking("P=? [ X s=2 ]"), "1/2")
		}
		path = exported(t, several, compare.Settings{}, extension, solver.Options{Exact: true})
		checkProperty(t, path, "", asking(`P=? [ F "won" ]`), "2/5..4/5")
	}
}

// actionsModel has actions with one target, and structures with no name, and with no transition reward.
const actionsModel = `dtmc
module m
  s : [0..3];
  [b] s=0 -> 0.5:(s'=1) + 0.5:(s'=2);
  [a] s=0 -> 0.25:(s'=1) + 0.75:true;
  []  s=0 -> (s'=1);
  [a] s=1 -> 0.5:(s'=2) + 0.5:(s'=0);
  [b] s=2 -> (s'=3);
endmodule
label "done" = s=3;
rewards "wait" s<2 : 1/3; endrewards
rewards [a] true : 6; endrewards
rewards "toll" [a] true : 2; [b] true : 4; [] true : 1; s=1 : 3; endrewards
`

var actionsMDP = strings.Replace(actionsModel, "dtmc", "mdp", 1)

var actionsMDPProperties = []string{
	`Pmax=? [ F<=3 "deadlock" ]`, `Rmin=? [ F "done" ]`, `R{2}max=? [ F "done" ]`, `R{"toll"}min=? [ F "done" ]`, `R{"toll"}max=? [ F "done" ]`,
}

var actionsProperties = []string{`P=? [ F<=3 "deadlock" ]`, `R=? [ F "done" ]`, `R{2}=? [ F "done" ]`, `R{"toll"}=? [ F "done" ]`}

func prismProgram(t *testing.T) string {
	t.Helper()
	prism := os.Getenv("PRISM_BIN")
	if prism == "" {
		t.Skip("PRISM_BIN is not set")
	}
	return prism
}

func TestPrismWritesWhatWeReadAsTheModel(t *testing.T) {
	checkPrismsExports(t, actionsModel, actionsProperties)
	checkPrismsExports(t, actionsMDP, actionsMDPProperties)
}

func checkPrismsExports(t *testing.T, text string, properties []string) {
	prism, source, questions := prismProgram(t), scratchFile(t, "m.pm", text), compare.Questions{Queries: properties}
	want, err := solveChain(t, source, "", questions, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, form := range [][2]string{{"-hybrid", ""}, {"-hybrid", ":rows"}, {"-explicit", ""}, {"-exact", ""}} {
		base := filepath.Join(t.TempDir(), "x")
		if output, err := exec.CommandContext(t.Context(), prism, source, form[0], "-exportmodel", base+".all"+form[1]).CombinedOutput(); err != nil {
			t.Fatalf("PRISM %v: %v\n%s", form, err, output)
		}
		got, err := solveChain(t, base+".tra", "", questions, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i, query := range got.Queries {
			if math.Abs(query.Float64()/want.Queries[i].Float64()-1) > 1e-8 {
				t.Errorf("%v, %s: got %g; want %g", form, properties[i], query.Float64(), want.Queries[i].Float64())
			}
		}
	}
}

func TestPrismReadsOurExportsAndAgrees(t *testing.T) {
	prism := prismProgram(t)
	for _, c := range []struct {
		name       string
		settings   compare.Settings
		properties []string
	}{
		{"challenge", compare.Settings{Set: []string{"draws=1"}}, []string{`P=? [ F "void" ]`, `P=? [ F "safe" ]`, `R{"cards"}=? [ C ]`}},
		{scratchFile(t, "duel.yaml", exportedDuel), compare.Settings{}, []string{`P=? [ F "both_fall" ]`, `R{"rounds"}=? [ C ]`}},
		{scratchFile(t, "m.pm", loopModel), compare.Settings{}, []string{`P=? [ F "won" ]`, `R=? [ C<=2 ]`, `R=? [ I=1 ]`, `R{"trapped"}=? [ C<=3 ]`}},
		{scratchFile(t, "m.pm", actionsModel), compare.Settings{}, actionsProperties},
		{scratchFile(t, "m.nm", actionsMDP), compare.Settings{}, actionsMDPProperties},
		{exportedVariant(t, defined(t, lastRoll), ".drn", solver.Options{Exact: true}), compare.Settings{}, slices.Sorted(maps.Keys(lastRollAnswers))},
	} {
		for _, extension := range []string{".pm", ".tra"} {
			path := exported(t, c.name, c.settings, extension, solver.Options{})
			ours, err := solveChain(t, path, "", compare.Questions{Queries: c.properties}, solver.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, engine := range []string{"-explicit", "-sparse"} {
				args := []string{path}
				if extension == ".tra" {
					args = []string{"-importmodel", strings.TrimSuffix(path, extension) + ".all"}
				}
				args = append(args, engine, "-epsilon", "1e-12", "-pf", strings.Join(c.properties, "; "))
				output, err := exec.CommandContext(t.Context(), prism, args...).CombinedOutput()
				results := regexp.MustCompile(`(?m)^Result: (\S+)`).FindAllSubmatch(output, -1)
				if err != nil || len(results) != len(c.properties) {
					t.Fatalf("PRISM %v: %v\n%s", args, err, output)
				}
				for i, result := range results {
					if theirs, _ := strconv.ParseFloat(string(result[1]), 64); math.Abs(theirs/ours.Queries[i].Float64()-1) > 1e-8 {
						t.Errorf("%s as %s, %s: PRISM has %g, and we have %g", c.name, extension, c.properties[i], theirs, ours.Queries[i].Float64())
					}
				}
			}
		}
	}
}
