package rules

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fates/internal/game/script"
	"fates/model/input"
)

const game = `#!/usr/bin/env fates
# A test game.
GOAL = 100  # points to win
WISH_EXPIRY = 1 / 3
DIE, FAST = "d6", False
CARDS = {  # the deck
    "The Void": 1,  # ends it
    "St. Elmo": [2][0], "Sun": 0,  # about two
    "é": 3  # no comma, here
}
DOUBLE = {card: 2 * GOAL for card in ["a", "b"]}
SIDES = {"orc": {"hp": 7, "dice": ("d4", "d8")}}  # who fights
JUMPS = dict(up = 3)
SQUARES = {4: "ladder"}
LIMIT = None
HP = roll("2d6")
TWICE = 1
TWICE = 2
score = 0
`

func read(t testing.TB, text string) *Rules {
	t.Helper()
	s, err := script.Parse("g.star", text)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Read(s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func set(r *Rules, settings ...string) (_ *Rules, err error) {
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if r, err = r.With(input.Position{File: "set"}, key, value); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func listed(r *Rules) (lines []string) {
	for _, setting := range r.Settings() {
		lines = append(lines, setting.Key+"="+setting.Value)
	}
	return lines
}

func TestSettingsAndHelp(t *testing.T) {
	r := read(t, game)
	want := []string{
		"goal=100", "wish-expiry=1/3", "die=d6", "fast=false", "cards.The Void=1", `cards["St. Elmo"]=2`, "cards.Sun=0", "cards.é=3",
		"double.a=200", "double.b=200", "sides.orc.hp=7", `sides.orc.dice=("d4", "d8")`, "jumps.up=3", "squares.4=ladder", "limit=None", `hp=roll("2d6")`,
	}
	if got := listed(r); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for key, want := range map[string]string{
		"GOAL": "points to win", "cards": "the deck", "cards.void": "ends it", "cards.é": "no comma, here", "sides": "who fights",
		"cards.Sun": "", "cards.st. elmo": "", "sides.orc": "", "double.a": "", "nothing": "",
	} {
		if got := r.Help(key); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
	if got, untitled := r.Title(), read(t, "A = 1  # help\n# later\n").Title(); got != "A test game." || untitled != "" {
		t.Errorf("titles %q and %q", got, untitled)
	}
}

func TestWithEditsOnlyItsPlace(t *testing.T) {
	for _, c := range []struct{ setting, old, new string }{
		{"Goal= 25% ", "100", "0.25"},
		{"wish expiry=-1/6", "1 / 3", "-1/6"},
		{"WISH_EXPIRY=none", "1 / 3", "None"},
		{"die=6", `"d6"`, `"6"`},
		{"die={d4,d6}kh1", `"d6"`, `"{d4,d6}kh1"`},
		{"die='None'", `"d6"`, `"None"`},
		{"die=\"\nend(\"x\")#", `"d6"`, `"\"\nend(\"x\")#"`},
		{"fast=Yes", "False", "True"},
		{"cards.void=0", `Void": 1`, `Void": 0`},
		{"cards.the_void.copies=0", `Void": 1`, `Void": 0`},
		{"cards.st. elmo=5", "[2][0]", "5"},
		{"cards['é']=5", `"é": 3`, `"é": 5`},
		{"cards.Moon=2", "3  # no comma, here\n", "3,  # no comma, here\n    \"Moon\": 2"},
		{`cards={"a": 0.5, (1, -2): [true]}`, game[strings.Index(game, `"The`):strings.Index(game, "}")], "\"a\": 0.5, (1, -2): [True]\n\n\n"},
		{"double.b=0", `{card: 2 * GOAL for card in ["a", "b"]}`, `{"a": 200, "b": 0}`},
		{"sides.orc.dice[1]=d12", `"d8"`, `"d12"`},
		{"sides[orc].dice.0=d12", `"d4"`, `"d12"`},
		{"jumps.up=4", "up = 3", "up = 4"},
		{"jumps.sideways=4", "dict(up = 3)", `{"up": 3, "sideways": 4}`},
		{"squares.5=chute", `"ladder"`, `"ladder", 5: "chute"`},
		{"limit=3", "None", "3"},
		{"limit=a b", "None", `"a b"`},
		{"hp=7", `roll("2d6")`, "7"},
	} {
		r, err := set(read(t, game), c.setting)
		if err != nil {
			t.Errorf("%q: %v", c.setting, err)
		} else if got := r.Script().Text; got != strings.Replace(game, c.old, c.new, 1) || strings.Count(got, "\n") != strings.Count(game, "\n") {
			t.Errorf("%q gave\n%s", c.setting, got)
		}
	}
}

func TestWithRefuses(t *testing.T) {
	for setting, want := range map[string]string{
		"gaol=1":                `did you mean "goal"?`,
		"score=1":               "score, on line 19, is not a rule",
		"twice=1":               "TWICE, on line 17, is not a rule",
		"sun=1":                 `did you mean "cards.Sun"?`,
		"goal=abc":              `"abc" is not a number`,
		"goal=1; end('x')":      "is not a number",
		"goal=yes":              "goal is a number, not True",
		"goal=1,000":            "ambiguous",
		"goal=1e4000":           "limit of 10000 bits",
		"goal=":                 "missing",
		"goal.x=1":              "single value",
		"fast=2":                "fast is true or false, not 2",
		"cards=3":               "cards is a dict",
		"cards={'a': 1}\nx = 1": "only values",
		"cards={'a': len([])}":  "only values",
		"cards={1: 1, 1.0: 2}":  "given twice",
		"cards={[]: 1}":         "cannot be a key",
		"cards.Viod=0":          `did you mean "The Void"?`,
		"cards.Moon=many":       "not a number",
		"cards.Moon.x=1":        `no entry "Moon"`,
		"cards.=1":              "missing",
		"cards[Sun=1":           "never closed",
		"squares.top=x":         `no entry "top"`,
		"sides.orc.dice=d4":     "is a list",
		"sides.orc.dice.1=d4":   "write sides.orc.dice[0] or sides.orc.dice[1]",
		"sides.orc.dice[2]=d4":  "from sides.orc.dice[0] to sides.orc.dice[1]",
		"hp=3d6":                "text in quotes",
		"hp.x=1":                "set it as a whole",
		"die=\xff":              "UTF-8",
		"goal=None":             "g.star:11:",
	} {
		if _, err := set(read(t, game), setting); err == nil || !strings.HasPrefix(err.Error(), "set: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", setting, err, want)
		}
	}
	if _, err := set(read(t, `A = {"ab": 1, "AB": 2}`), "a.Ab=0"); err == nil || !strings.Contains(err.Error(), "a.ab or a.AB") {
		t.Errorf("two entries alike gave %v", err)
	}
}

func TestOrderOfChangesDoesNotMatter(t *testing.T) {
	r, err := set(read(t, game), "double.b=0", "cards.Moon=1", "goal=4")
	if err != nil {
		t.Fatal(err)
	}
	if got := listed(r); !slices.Contains(got, "double.a=8") || !slices.Contains(got, "double.b=0") {
		t.Errorf("got %q", got)
	}
	if got := r.Script().Warnings; !slices.Equal(got, []string{`cards has no entry "Moon", so it is added`}) {
		t.Errorf("warnings %q", got)
	}
}

func TestEverySettingReadsBack(t *testing.T) {
	odd := `A = {1: "None", "1": " x", "a=b": "'q'", 0.5: "", (1, 2): "a\nb", True: {}, "True": 1e-30, "a": 1, "A": [()], "[": 2, -1: 3}` + "\nB = range(3)\n"
	for _, text := range []string{game, odd, Preset("5e-2014"), Preset("5e-2024")} {
		r := read(t, text)
		for _, setting := range listed(r) {
			key, _, _ := strings.Cut(setting, "=")
			if changed, err := set(r, setting); err != nil || !slices.Equal(listed(changed), listed(r)) || r.Key(key) != key {
				t.Errorf("%s does not read back: %v", setting, err)
			}
		}
	}
}

func TestKeyIsTheSameForAllSpellings(t *testing.T) {
	r := read(t, game)
	for a, b := range map[string]string{"WISH_EXPIRY": "wish expiry", "Cards.void.copies": `cards["The Void"]`, "cards.Moon": "CARDS.moon"} {
		if r.Key(a) != r.Key(b) || r.Key(a) == r.Key("cards.Sun") {
			t.Errorf("%s is %s, and %s is %s", a, r.Key(a), b, r.Key(b))
		}
	}
}

func TestParts(t *testing.T) {
	const two = "BAG = {'red': 2, 'none': 0}\nPRICE = {'red': 5}\n"
	for text, want := range map[string]string{
		"DECK = {\n'a': 1,  # the ace\n'b': 0,\n}\nB = {'c': 1}\npick(B)": "[{a the ace {deck.a 0}}]",
		two + "x = dict(BAG)\ngold = PRICE[draw(x)]":                      "[{red  {bag.red 0}}]",
		two + "def f(pile):\n  return pick(pile)\nf(BAG)":                 "[{red  {bag.red 0}}]",
		two: "[{bag.red  {bag.red 0}} {price.red  {price.red 0}}]",
		"A = {'a': True}\nB = {'a': -1}\nC = [1]": "[]",
	} {
		if got := fmt.Sprint(read(t, text).Parts()); got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestTooManyRules(t *testing.T) {
	var text strings.Builder
	for i := range MaxRules + 1 {
		fmt.Fprintf(&text, "R%d = 1\n", i)
	}
	if _, err := Read(&script.Script{Text: text.String()}); err == nil || !strings.Contains(err.Error(), "limit of 1000 rules") {
		t.Errorf("got %v", err)
	}
}

func TestJSON(t *testing.T) {
	got, err := json.Marshal(read(t, "# Pig\nGOAL = 9  # to win\n"))
	if want := `{"name":"Pig","rules":[{"key":"goal","value":"9","help":"to win"}],"text":"# Pig\nGOAL = 9  # to win\n"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzWith(f *testing.F) {
	r := read(f, game)
	for _, setting := range r.Settings() {
		f.Add(setting.Key, setting.Value)
	}
	f.Fuzz(func(t *testing.T, key, value string) {
		changed, err := r.With(input.Position{}, key, value)
		if err == nil && (len(changed.tree.Stmts) != len(r.tree.Stmts) || strings.Count(changed.script.Text, "\n") != strings.Count(game, "\n")) {
			t.Fatalf("the file became\n%s", changed.script.Text)
		}
	})
}
