package explicit

import (
	"fmt"
	"strings"
	"testing"

	"fates/model/internal/room"
	"fates/model/prism"
)

// earnings gives what state 0 earns in each structure and then the warnings, or else the error.
func earnings(files memory, path string) string {
	listing, err := read(files.folder(), path, room.Share(memoryPercent))
	if err != nil {
		return err.Error()
	}
	w := newWriter(&prism.Listing{Value: listing.Value}, true)
	var parts []string
	for _, reward := range listing.Rewards {
		state, step := w.Value(w.earned(reward.State, 0)), w.Value(w.earned(reward.Step, 0))
		parts = append(parts, fmt.Sprintf("%s=%s+%s", reward.Name, state.RatString(), step.RatString()))
	}
	return strings.Join(append([]string{strings.Join(parts, " ")}, listing.Warnings...), " | ")
}

// checkStart wants all of a text, or its start where "..." follows.
func checkStart(t *testing.T, what, got, want string) {
	t.Helper()
	if start, isStart := strings.CutSuffix(want, "..."); got != want && (!isStart || !strings.HasPrefix(got, start)) {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

// counted puts the counts of a chain of three states above some lines.
func counted(lines string) string {
	return fmt.Sprintf("3 %d\n%s\n", strings.Count(lines, ";")+1, strings.ReplaceAll(lines, "; ", "\n"))
}

func TestParallelActionsEarnTheirOwnRewards(t *testing.T) {
	const (
		even   = "0 1 1/4 a; 0 1 1/4 b; 0 2 1/2 c"
		uneven = "0 1 1/8 a; 0 2 1/2 c; 0 1 3/8 b"
		spread = "0 0 1/16 a; 0 1 1/16 a; 0 1 1/8 b; 0 1 1/4; 0 2 1/2 b"
		short  = "c2.trew:2: the 2 transitions from 0 to 1 have only one reward"
	)
	for _, c := range []struct{ what, tra, first, second, want string }{
		{"a line each", uneven, "0 1 8; 0 1 16", "0 1 16; 0 2 1; 0 1 8", "=0+7 =0+11/2"},
		{"zeros written out", uneven, "0 1 0; 0 1 8", "0 1 0", "=0+3 =0+0"},
		{"one line for all", uneven, "0 2 2", "0 1 8", "=0+1 =0+4 | " + short + ": it is paid on each..."},
		{"a zero left out", even, "0 1 4; 0 1 8", "0 1 8", "=0+3 =0+2 | " + short + ": the rest earn nothing..."},
		{"no telling which", uneven, "0 1 4; 0 1 8", "0 1 8", short + ", and nothing shows which..."},
		{"an action seen to earn", spread, "0 1 16; 0 1 8; 0 1 4", "0 1 8; 0 2 8", "=0+3 =0+5 | c2.trew:2: the 3 transitions..."},
		{"actions seen not to earn", spread, "0 1 16; 0 1 8; 0 1 4", "0 1 8", "=0+3 =0+2 | c2.trew:2: the 3 transitions..."},
		{"two of three", spread, "0 0 16; 0 1 16; 0 1 4", "0 0 16", "=0+3 =0+1 | c1.trew:3: the 3 transitions from 0 to 1 have only 2 rewards..."},
		{"a repeated line", even, "0 2 2; 0 2 2.0", "0 2 4", "=0+1 =0+2"},
		{"too many lines", even, "0 1 1; 0 1 1; 0 1 2", "0 2 4", "c1.trew:4: line 2 gives this a different reward"},
	} {
		checkStart(t, c.what, earnings(memory{"c.tra": counted(c.tra), "c1.trew": counted(c.first), "c2.trew": counted(c.second)}, "c.tra"), c.want)
	}
}

func TestALongRowKeepsTheOrderOfItsActions(t *testing.T) {
	const actions = 40
	var tra, trew []string
	for i := 1; i <= actions; i++ {
		tra, trew = append(tra, fmt.Sprintf("0 %d %d/820", 2-i%2, i)), append(trew, fmt.Sprintf("0 %d 820/%d", 2-i%2, i))
	}
	files := memory{"c.tra": counted(strings.Join(tra, "; ")), "c.trew": counted(strings.Join(trew, "; "))}
	checkStart(t, "each earns 1", earnings(files, "c.tra"), fmt.Sprint("=0+", actions))
}

func TestATrewMayHaveARowALine(t *testing.T) {
	files := memory{"c.tra": "3 4\n0 0.25:1 0.75:2\n1 1:1\n2 1:2\n", "c.trew": "3 2\n0 4:1 8:2\n1\n2\n"}
	checkStart(t, "whole", earnings(files, "c.tra"), "=0+7")
	files["c.trew"] = "3 2\n0 4:1\n1\n"
	checkStart(t, "cut short", earnings(files, "c.tra"), "c.trew:3: the header gives 2 rewards, but the file ends after 1")
}

func TestUnnamedStructuresKeepTheirPlacesInADrn(t *testing.T) {
	for names, want := range map[string]string{
		"a b c": "a=1+4 b=2+5 c=3+6", "  a  b\tc ": "a=1+4 b=2+5 c=3+6", "  ": "=1+4 =2+5 =3+6",
		" b c": "=1+4 b=2+5 c=3+6", "a  c": "a=1+4 =2+5 c=3+6", "a b ": "a=1+4 b=2+5 =3+6", " b ": "=1+4 b=2+5 =3+6", // as PRISM writes them
		" b c ": "=1+4 b=2+5 c=3+6", "a  c ": "a=1+4 =2+5 c=3+6", "a b  ": "a=1+4 b=2+5 =3+6", // as Storm does
		"a b":     "a=1+4 b=2+5 =3+6 | c.drn:3: line 7 has 3 rewards, and this line has fewer names...",
		"   a":    "c.drn:3: line 7 has 3 rewards, and this line does not show which...",
		"a b c d": "c.drn:7: expected one reward for each...",
		"a b a":   `a=1+4 b=2+5 a=3+6 | c.drn: the reward structures 1 and 3 are both "a"...`,
	} {
		text := "@type: DTMC\n@reward_models\n" + names + "\n@nr_states\n1\n@model\nstate 0 [1, 2, 3] init\n\taction 0 [4, 5, 6]\n\t\t0 : 1\n"
		for _, end := range []string{"\n", "\r\n"} {
			checkStart(t, fmt.Sprintf("%q", names+end), earnings(memory{"c.drn": strings.ReplaceAll(text, "\n", end)}, "c.drn"), want)
		}
	}
}

func TestPrismsDrnMayHaveLostTransitionRewards(t *testing.T) {
	text := strings.Replace(sample()["c.drn"], "by storm", "by prism", 1)
	checkStart(t, "a step earns", earnings(memory{"c.drn": text}, "c.drn"), "cost=1+0 | c.drn: PRISM writes only the reward of a state's first...")
	checkStart(t, "none does", earnings(memory{"c.drn": strings.Replace(text, "[3]", "[0]", 1)}, "c.drn"), "cost=1+0")
}

func TestNegativeRewardsAreReadAndWritten(t *testing.T) {
	source := memory{"c.tra": counted("0 1 0.5; 0 2 0.5"), "c.srew": counted("0 -2.5"), "c.trew": counted("0 1 -9; 0 2 1")}
	for _, exact := range []bool{false, true} {
		for _, path := range []string{"e.tra", "e.drn"} {
			checkStart(t, path, strings.TrimPrefix(earnings(exportOf(t, source, path, exact), path), "reward_1"), "=-5/2+-4")
		}
	}
	if text := exportOf(t, source, "e.pm", true)["e.pm"]; !strings.Contains(text, "s=0 : -5/2;\n  [] s=0 : -4;") {
		t.Errorf("the model lacks its rewards:\n%s", text)
	}
	drn := "@type: DTMC\n@nr_states\n2\n@model\nstate 0 [-1] init\n\taction 0\n\t\t0 : -1\n\t\t1 : 2\n"
	checkStart(t, "a chance spelt as a reward was", earnings(memory{"c.drn": drn}, "c.drn"), "c.drn:7: the probability -1 is negative")
}
