package engine

import (
	"encoding/json"
	"strings"
	"testing"
)

func ask(t *testing.T, r request) *answer {
	t.Helper()
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	var last reply
	Serve(t.Context(), text, func(sent []byte) {
		if last = (reply{}); json.Unmarshal(sent, &last) != nil {
			t.Fatalf("the reply is %s", sent)
		}
	})
	return last.Answer
}

// firstRow joins the headings and the first row of a result's first table.
func firstRow(a *answer) string {
	var cells []string
	table := a.Screen.Sections[0].Table
	for c, column := range table.Columns {
		cells = append(cells, column.Heading+": "+table.Rows[0][c].Text)
	}
	return strings.Join(cells, "; ")
}

func TestTablesHaveFewDigitsButKeepBoundsAndFractions(t *testing.T) {
	for line, want := range map[string]string{
		"solve":                   "Ending: donjon; What it means: imprisoned beyond reach; Chance: 24.91%; Odds: 1 in 4.01",
		"solve --max-states 2000": "Ending: donjon; What it means: imprisoned beyond reach; Chance: 0.2488 to 0.2501",
		"solve srd13 --exact":     "Ending: safe; What it means: alive and free; Chance: 0.9107905983; Fraction: 1705/1872; Percent: 91.08%; Odds: 1 in 1.10",
	} {
		if got := firstRow(ask(t, request{Run: strings.Fields(line)})); got != want {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
}

func TestAFaultHasItsLine(t *testing.T) {
	a := ask(t, request{Run: []string{"solve", "g.star"}, Files: map[string][]byte{"g.star": []byte("x = 1\nend(y)\n")}})
	if a.Status != 2 || a.Fault == nil || a.Fault.File != "g.star" || a.Fault.Line != 2 || a.Fault.Column != 5 {
		t.Errorf("status %d, fault %+v", a.Status, a.Fault)
	}
}

func TestOnlyTheGivenFilesAreRead(t *testing.T) {
	const onDisk = "engine.go"
	for _, args := range [][]string{{"solve", onDisk}, {"validate", "--traces", onDisk}} {
		if a := ask(t, request{Run: args}); a.Fault == nil || !strings.Contains(a.Fault.Message, "no such file") {
			t.Errorf("%v: %+v", args, a.Fault)
		}
	}
}

func TestOnlyOpenConstantsGetControls(t *testing.T) {
	const model = "dtmc const int N; const double p = 0.5; module m x : [0..N]; [] true -> true; endmodule"
	a := ask(t, request{Describe: &subject{Model: "m.pm"}, Files: map[string][]byte{"m.pm": []byte(model)}})
	if rules := a.Description.Rules; len(rules) != 1 || rules[0] != (rule{Key: "N"}) {
		t.Errorf("the rules are %v", rules)
	}
}
