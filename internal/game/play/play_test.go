package play

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"fates/internal/game/script"
	"fates/internal/kind"
	"fates/model"
)

func parsed(t *testing.T, text string) *script.Script {
	t.Helper()
	s, err := script.Parse("game.star", text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// traced plays one run of at most 1000 steps.
func traced(t *testing.T, text string, openings ...Opening) (outcome, trace string, steps int, err error) {
	t.Helper()
	program, err := Compile(parsed(t, text))
	if err != nil {
		return "", "", 0, err
	}
	out := &kind.Trace{Flush: func() {}}
	player := program.NewPlayer(out, openings, nil)
	number, steps, err := player.Play(rand.New(rand.NewPCG(1, 2)), 1000)
	if err == nil && number != kind.CutOff {
		outcome = player.Outcomes()[number]
	}
	return outcome, string(out.Text), steps, err
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`print(0.1 + 0.2 == 0.3, 1 / 3, 1 / 8, 2.0, 1e3, [5, 6, 7][4 / 2])`:                  "True 1/3 0.125 2 1000 7",
		`print(-3.5 // 1, -3.5 % 2, 3.5 % -2, 7 // 0.3, -7 // 2)`:                            "-4 0.5 -0.5 23 -4",
		`print(int(-2.7), float("0.1") * 10, float(True), abs(-1 / 3), -(1 / 3), int("12"))`: "-2 1 1 1/3 -1/3 12",
		`print(min(1, 0.5), max([1, 1.5, 2 / 3]), sorted([1, 0.5, 2, 1.5], reverse = True))`: "0.5 1.5 [2, 1.5, 1, 0.5]",
		`print((1, 0.5) < (1, 1), [[2]] > [[1.5]], [1] <= [1, 0.5], 0.5 in [1 / 2])`:         "True True True True",
		`print(max("ab", "c", "de", key = len), sorted(["b", "cc", "a"], len, True))`:        `ab ["cc", "b", "a"]`,
		`print(sum([True, 0.5, 2]), sum([], start = 3), "%s|%d" % (0.25, 4), sep = ";")`:     "3.5;3;0.25|4",
		`print({x: [y for y in range(x)] for x in (1, 2, 1)}, "{0}{0}".format(1.5))`:         "{1: [0], 2: [0, 1]} 1.51.5",
		"a = [1]\nb = a\na += (2,)\nd = {}\ne = d\nd |= {1: 3}\nd[1] /= 2\nprint(b, e)":      "[1, 2] {1: 1.5}",
		"l = [1, 2, 3]\nl[l.pop() - 3] *= 0.5\ns = '%d'\ns %= 3\nprint(l, s)":                "[0.5, 2] 3",
		"p = [2, 2]\nd = {1: 0, 2: 1}\nprint(draw(p), draw(d), p, d, choose(1, 1.0))":        "2 2 [2] {1: 0, 2: 0} 1",
		`print(zip(range(1 << 40), "ab".elems()), 5 in range(1 << 40))`:                      `[(0, "a"), (1, "b")] True`,
	} {
		if _, got, _, err := traced(t, text); err != nil || got != want+"\n\n" {
			t.Errorf("%s\ngave %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	const shared = "t = (1,)\nfor _ in range(60): t = (t, t)\n"
	const long = "s = 'a' * 100000\n"
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"x = True + 1", 1, "bool + int"},
		{"def f(x):\n  return 1 / x\nf(0)", 2, "division by zero"},
		{"def f(x):\n  return x\nf()", 3, "missing 1 argument"},
		{"x = float('inf')", 1, "not a decimal"},
		{"roll(6)", 1, "want string"},
		{"roll('d')", 1, "d"},
		{"rolls('d6', -1)", 1, "from 0 to"},
		{"chance(1.01)", 1, "not from 0 to 1"},
		{"chance(True)", 1, "want a number"},
		{"pick([])", 1, "empty"},
		{"pick('ab')", 1, "want a list"},
		{"pick({1: -1, 2: 2})", 1, "negative"},
		{"draw({1: 0})", 1, "empty"},
		{"draw({1: 0.5})", 1, "not whole"},
		{"draw((1, 2))", 1, "want a dict"},
		{"choose()", 1, "no options"},
		{"end('endless')", 1, "cannot be named"},
		{"\nfail('no', 1)", 2, "no 1"},
		{"x = 1\nwhile 1: pass", 2, "steps"},
		{"x = 'a' * 10000000000", 1, "items"},
		{"x = (1 << 70) * [0]", 1, "items"},
		{"x = list(range(1 << 40))", 1, "items"},
		{"x = zip(range(1 << 40))", 1, "items"},
		{"x = max(*range(1 << 40))", 1, "items"},
		{"x = []\nx += range(1 << 40)", 2, "items"},
		{"x = [i for i in range(1 << 40)]", 1, "items"},
		{"x = {}\nfor i in range(1 << 40): x[i] = 0", 2, "items"},
		{"x = [0]\nwhile True: x.extend(x)", 2, "items"},
		{"x = 'a'\nwhile True: x += x", 2, "items"},
		{"x = 3\nwhile True: x = x * x", 2, "bits"},
		{"x = 1 / 3\nwhile True: x *= x", 2, "bits"},
		{"x = 1 << 1000000000", 1, "shift"},
		{long + "s.join([s] * 100000)", 2, "items"},
		{long + "s.replace('a', s)", 2, "items"},
		{long + "('%s' * 50000) % ((s,) * 50000)", 2, "items"},
		{long + "('%(s)s' * 20000) % {'s': s}", 2, "steps"},
		{long + "('{0}' * 30000).format(s)", 2, "steps"},
		{long + "print(sep = s, *range(100000))", 2, "steps"},
		{"x = [0] * 100000\nwhile True: y = x[1:]", 2, "steps"},
		{"x = []\nwhile roll('d6'): x.append([0] * 100000)", 2, "together"},
		{shared + "str(t)", 3, "items"},
		{shared + "t == t", 3, "steps"},
		{shared + "{}[t] = 1", 3, "steps"},
		{"x = []\nx.append(x)\nprint(x)", 3, "holds itself"},
	} {
		_, _, _, err := traced(t, c.text)
		if err == nil {
			t.Errorf("%s\nhas no fault", c.text)
			continue
		}
		if first, _, _ := strings.Cut(err.Error(), "\n"); !strings.Contains(first, c.want) || !strings.HasPrefix(first, fmt.Sprintf("game.star:%d:", c.line)) {
			t.Errorf("%s\ngave %v; want %q at line %d", c.text, err, c.want, c.line)
		}
	}
}

func TestOpeningsAndTraces(t *testing.T) {
	const game = "roll('d6')\nrolls('d6', 3)\nchance(0.5)\npick(['Sun', 'Moon'])\nend(choose('a', 'b') + str(roll('d1')))"
	events := []string{"4", "[6, 4, 1]", "True", `"Sun"`, `"b"`}
	outcome, trace, steps, err := traced(t, game, Opening{nil, 0, new(big.Rat)}, Opening{events, 1, big.NewRat(1, 3)})
	if outcome != "b1" || trace != "6 4 1\nTrue\nSun\nb\n1\n\n" || steps != 1 || err != nil {
		t.Errorf("got %q, %q, %d, %v", outcome, trace, steps, err)
	}
	if _, _, _, err := traced(t, game); !errors.Is(err, model.ErrChoices) {
		t.Errorf("a choice gave %v", err)
	}
	if _, _, _, err := traced(t, game, Opening{[]string{"True"}, 0, big.NewRat(1, 1)}); err == nil || !strings.Contains(err.Error(), "opening") {
		t.Errorf("a wrong opening gave %v", err)
	}
	if outcome, trace, steps, err := traced(t, "while True: roll('d1')"); outcome != "" || trace != strings.Repeat("1\n", 1000)+"\n" || steps != 1000 || err != nil {
		t.Errorf("an endless game gave %q, %d, %v", outcome, steps, err)
	}
}

func TestDiceAreFair(t *testing.T) {
	for condition, want := range map[string]float64{
		"roll('2d6') == 7":                        1.0 / 6,
		"rolls('d4', 2)[0] == 4":                  7.0 / 16,
		"chance(0.3)":                             0.3,
		"chance(0.3 + 1e-40)":                     0.3,
		"pick([1, 1, 2]) == 1":                    2.0 / 3,
		"draw({1: 1, 2: 0, 3: 3}) == 3":           0.75,
		"pick({1: 0.5, 2: 1 / 3, 3: 1 / 6}) == 2": 1.0 / 3,
	} {
		program, err := Compile(parsed(t, "if "+condition+": end('yes')"))
		if err != nil {
			t.Fatal(err)
		}
		const runs = 20000
		player, random, hits := program.NewPlayer(nil, nil, nil), rand.New(rand.NewPCG(3, 4)), 0.0
		for range runs {
			outcome, _, err := player.Play(random, 10)
			if err != nil {
				t.Fatal(err)
			}
			if player.Outcomes()[outcome] == "yes" {
				hits++
			}
		}
		if math.Abs(hits/runs-want) > 0.015 {
			t.Errorf("%s held in %v of the runs; want %v", condition, hits/runs, want)
		}
	}
}

func TestEvaluate(t *testing.T) {
	const game = `
A = {"x": [1 / 2]}
A["x"].append(3)
B, C = [1, 2], [3, 4]
D = 3 if B else roll("d6")
def die(): return roll("d6")
def twice(n): return 2 * n
alias = C
while die() > 1:
    pick(B)
    draw(alias)
E = twice(len(B))
F = len(C)
G = die()
H = G + 1
if G == 1:
    I = 1
J = E + 0.5
`
	values, err := Evaluate(parsed(t, game), strings.Fields("A B C D E F G H I J"))
	if got, want := fmt.Sprint(values), `map[A:{"x": [0.5]} B:[1, 2] C:[3, 4] D:3 E:4 J:4.5]`; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := Evaluate(parsed(t, "A = 1 / 0"), []string{"A"}); err == nil {
		t.Error("a fault in a rule was not reported")
	}
}
