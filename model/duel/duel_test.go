package duel

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"testing"

	"fates/solver"
)

func parsed(t testing.TB, text string) *Rules {
	t.Helper()
	rules, err := Parse("test.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func solved(t testing.TB, rules *Rules, options solver.Options) *solver.Result {
	t.Helper()
	m, err := rules.Model()
	if err != nil {
		t.Fatal(err)
	}
	result, err := solver.Explore(t.Context(), m, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// odds gives the outcomes and the rounds as fractions.
func odds(t testing.TB, text string) map[string]string {
	t.Helper()
	result, all := solved(t, parsed(t, text), solver.Options{Exact: true}), map[string]string{}
	for _, named := range append(result.Outcomes, result.Expected...) {
		all[named.Name] = named.String()
	}
	return all
}

func TestIndependentAnswers(t *testing.T) {
	var cases []struct {
		File json.RawMessage
		Want map[string]string
	}
	text, err := os.ReadFile("testdata/duels.json")
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for i, c := range cases {
		if got := odds(t, string(c.File)); !maps.Equal(got, c.Want) {
			t.Errorf("duel %d: got %v, want %v", i+1, got, c.Want)
		}
	}
}

// Each case is small enough to work out on paper. Sides that do not attack keep it so.
func TestEachRule(t *testing.T) {
	const idle, evenChance = "ac: 10, attacks: 0", "ac: 10, thac0: 21"
	for _, c := range []struct{ rule, initiative, a, b, want string }{
		{"first strike", "listed", "hp: 1, damage: 1, " + evenChance, "hp: 1, damage: 1, " + evenChance, "a:2/3 b:1/3 rounds:4/3"},
		{"both fall", "simultaneous", "hp: 1, damage: 1, " + evenChance, "hp: 1, damage: 1, " + evenChance, "a:1/3 b:1/3 both-fall:1/3 rounds:4/3"},
		{"a hit deals 1, and hit points are 1, at least", "listed", "hp: 1, damage: d4-9, " + evenChance, "hp: d2-5, " + idle, "a:1 rounds:2"},
		{"a half attack comes in even rounds", "listed", "hp: 1, damage: 1, attacks: 1/2, " + evenChance, "hp: 1, " + idle, "a:1 rounds:4"},
		{"a 20 always hits", "listed", "hp: 1, damage: 1, ac: 0, thac0: 99", "hp: 1, " + idle, "a:1 rounds:20"},
		{"a 1 always misses", "listed", "hp: 1, damage: 1, ac: 0, thac0: -99", "hp: 1, " + idle, "a:1 rounds:20/19"},
		{"damage explodes", "listed", "hp: 1, spells: [{damage: d6!}], " + idle, "hp: 13, " + idle, "a:1/36 endless:35/36 rounds:inf"},
		{"half rounds down", "listed", "hp: 1, spells: [{damage: 3, save: half, count: 2}], " + idle, "hp: 2, save: 11, " + idle, "a:1 rounds:3/2"},
		{"damage spoils a spell", "random", "hp: 9, spells: [{damage: 1}, {damage: 9}], " + idle, "hp: 2, spells: [{damage: 9}], " + idle, "a:1/2 b:1/2 rounds:3/2"},
		{"no damage spoils nothing", "listed", "hp: 9, spells: [{damage: d2-1}, {damage: 9}], " + idle, "hp: 2, spells: [{damage: 9}], " + idle, "a:1/2 b:1/2 rounds:3/2"},
		{"nothing is spoilt at once", "simultaneous", "hp: 9, spells: [{damage: 1}], " + idle, "hp: 2, spells: [{damage: 9}], " + idle, "b:1 rounds:1"},
		{"sleep is saved at -3", "listed", "hp: 1, spells: [Sleep], " + idle, "hp: 99, level: 4, save: 13, damage: 1, " + evenChance, "a:3/4 b:1/4 rounds:5/4"},
		{"sleep spares 5 hit dice", "listed", "hp: 1, spells: [Sleep], " + idle, "hp: 1, level: 5, damage: 1, " + evenChance, "b:1 rounds:2"},
		{"bless", "listed", "hp: 1, damage: 1, spells: [Bless], " + evenChance, "hp: 2, " + idle, "a:1 rounds:31/11"},
		{
			"healing stops at the rolled start", "listed",
			"hp: 3..4, spells: [{damage: 0}, Cure Light Wounds], " + idle, "hp: 1, spells: [{damage: 2}, {damage: 3}, {damage: 9}], " + idle, "b:1 rounds:5/2",
		},
		{
			"healing comes before simultaneous damage", "simultaneous",
			"hp: 1, spells: [{damage: 2}, {damage: 3}, {damage: 1}], " + idle, "hp: 4, spells: [{damage: 0}, Cure Light Wounds], " + idle, "a:1 rounds:3",
		},
	} {
		got := fmt.Sprint(odds(t, fmt.Sprintf("initiative: %s\nsides: {A: {%s}, B: {%s}}", c.initiative, c.a, c.b)))
		if got != "map["+c.want+"]" {
			t.Errorf("%s: got %s, want %s", c.rule, got, c.want)
		}
	}
}

func TestHitChance(t *testing.T) {
	for ac, want := range map[int]string{0: "3/10", 10: "4/5", -10: "1/20", -5: "1/20", -4: "1/10", 13: "19/20", 14: "19/20"} {
		if got := HitChance(15, ac).RatString(); got != want {
			t.Errorf("THAC0 15 hits AC %d with chance %s, want %s", ac, got, want)
		}
	}
}

func evenFight(t testing.TB, hp int) *Rules {
	return parsed(t, fmt.Sprintf("initiative: listed\nsides: {A: &side {hp: %d, thac0: 15, ac: 5, damage: 1d8+2}, B: *side}", hp))
}

// BenchmarkHitPoints builds and solves ever longer fights. The cost of a transition should stay level.
func BenchmarkHitPoints(b *testing.B) {
	for _, hp := range []int{30, 100, 300} {
		b.Run(fmt.Sprint(hp), func(b *testing.B) {
			rules, transitions := evenFight(b, hp), 0
			for b.Loop() {
				transitions = solved(b, rules, solver.Options{}).Transitions
			}
			b.ReportMetric(float64(transitions), "transitions")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*transitions), "ns/transition")
		})
	}
}

func BenchmarkFractions(b *testing.B) {
	rules := evenFight(b, 20)
	for b.Loop() {
		solved(b, rules, solver.Options{Exact: true})
	}
}
