package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"go.starlark.net/syntax"

	"fates/model/input"
)

// In each text, "‸" comes before the letter that the caret must be under.
var faults = []struct{ text, want string }{
	{"‸import random", `needs no import: roll("d6")`},
	{"‸from fractions import Fraction", "exact already"},
	{"x = ‸random.randint(1, 6)", `no random.randint; write roll("d6")`},
	{"x = ‸random.choice([1])", "pick(things)"},
	{"x = ‸random.random() < 0.5", "chance(p)"},
	{"‸random.shuffle([1])", "draw(pile)"},
	{"x = ‸randint(1, 6)", `roll("d6")`},
	{"x = ‸random.gauss(1, 6)", "are built in"},
	{"x = 2 ‸** 3", "no **; write x * x"},
	{"x = max(2‸**3, 1)", "no **"},
	{"b = 1\nif 0 ‸< b <= 3:\n  pass", "write a < b and b <= c"},
	{"x = 0 ‸< len([]) < 3", "a < b and b < c"},
	{"print(‸f\"hp {1}\")", "no f-strings"},
	{"x = ‸f'{1}'", "no f-strings"},
	{"x = roll(‸2d6+1)", `roll("2d6")`},
	{"x = ‸4d6kh3", `roll("4d6kh3")`},
	{"x = roll(‸d6)", `roll("d6")`},
	{"x = 1 ‸is None", `write == for "is"`},
	{"if 1 ‸is not None:\n  pass", `write != for "is not"`},
	{"x = ‸true", "write True"},
	{"x = ‸null", "write None"},
	{"x = 1 ‸&& 2", `"and"`},
	{"x = 1 ‸|| 2", `"or"`},
	{"x = 1 != 2 and ‸!True", `"not"`},
	{"x = 1\nx‸++\ny = 2", "+= 1"},
	{"x = 1\nx‸--  # less", "-= 1"},
	{"x = 1\n‸++x", "x += 1"},
	{"x = 1\nif x ‸= 1:\n  pass", "write == to compare"},
	{"x = 1\nif (x ‸= 1):\n  pass", "write == to compare"},
	{"a = b ‸= 0", "one name at a time"},
	{"if 1:\n  pass\n‸else if 2:\n  pass", "write elif"},
	{"if 1:\n  pass\n‸else 2 > 1:\n  pass", "write elif"},
	{"if 1 > 0‸  # is it?\n  pass", "a colon is missing"},
	{"def f()‸", "a colon is missing"},
	{"if 1 ‸{\n  pass\n}", "starts with a colon"},
	{"def f():\n  ‸global hp\n  hp = 1", "no global"},
	{"def f():\n  ‸nonlocal hp", "no nonlocal"},
	{"hp = 1\ndef f():\n  ‸hp -= 1", "f cannot change the hp outside it"},
	{"def f():\n  if ‸hp > 0:\n    hp = 0\nhp = 1", "assigning on line 3"},
	{"def f(hp):\n  def g():\n    hp = ‸hp - 1", "g cannot change the hp"},
	{"def f():\n  roll = ‸roll('d6')", "hides the function roll"},
	{"sum = 0\nx = ‸sum([1])", "the variable sum on line 1 hides"},
	{"‸class Hero:\n  pass", "no classes"},
	{"‸class = 'bard'", "reserved word"},
	{"‸try:\n  pass", "no try"},
	{"‸del pile['Void']", "pile.pop('Void')"},
	{"‸assert 1 > 0", "no assert"},
	{"‸assert(1 > 0)", "no assert"},
	{"‸load('a.star', 'b')", "loads no other"},
	{"‸load('a.star')", "loads no other"},
	{"x = sum(y ‸for y in [1])", "square brackets"},
	{"x = any(\n  y\n  ‸for y in [1])", "square brackets"},
	{"x = ‸{1, 2}", "no sets"},
	{"x = 1 in ‸{y for y in [1]}", "no sets"},
	{"x = ‸set([1])", "no sets"},
	{"x = ‸round(1.5)", "(x + 1 / 2) // 1"},
	{"x = ‸pow(2, 3)", "x * x"},
	{"x = ‸math.floor(1.5)", "x // 1"},
	{"‸exit()", `end("outcome")`},
	{"x = ‸input()", "choose("},
	{"x = ‸dir(1)", "no dir"},
	{"x = ‸getattr(1, 'a')", "no getattr"},
	{"x = ‸hasattr(1, 'a')", "no hasattr"},
	{"x = ‸bytes('a')", "no bytes"},
	{"x = ‸b'a'", "no bytes"},
	{"‸print \"x\"  # say", `print("x")`},
	{"print(1, ‸end='')", "print takes no end="},
	{"while True:\n  pass\n‸else:\n  pass", "a loop has no else"},
	{"if 1:\n  ‸return", `end("outcome")`},
	{"‸break", "break is not in a loop"},
	{"if ‸__name__ == '__main__':\n  pass", "top to bottom"},
	{"x = [1]\nx.‸sort()", "sorted(things)"},
	{"x = {}.‸copy()", "dict(things)"},
	{"end(‸“don't”)", "straight quotes"},
	{"if 1:\n‸\u00a0 pass", "only looks like a space"},
	{"if 1:\n\tx = 1\n        ‸y = 2", "tabs and spaces"},
	{"x = chance(‸50%)", "50 / 100"},
	{"P = ‸12.5%\nx = 1", "12.5 / 100"},
	{"x = ‸010", "write 10"},
	{"x = ‸08", "write 8"},
	{"x = 1,‸000", "1000 for 1,000"},
	{"x = ‸10_000", "without underscores"},
	{"x = ‸1e999999", "at most 1e308"},
	{"x = ‸1e-999999", "limit of 10000 bits"},
	{"x = ‸1e-4000", "limit of 10000 bits"},
	{"x = ‸1" + strings.Repeat("0", 4000), "limit of 10000 bits"},
	{"x = ‸'" + strings.Repeat("a", MaxItems+1) + "'", "limit of 100000 bytes"},
	{"gold = 1\nx = ‸glod", "did you mean gold?"},
	{"GOAL = 1\nx = ‸goal", "did you mean GOAL?"},
	{"x = ‸rol('d6')", "did you mean roll?"},
	{"end(‸victorious)", "an outcome goes in quotes"},
	{"gold = 1\n‸glod += 1", "did you mean gold?"},
	{"‸turns += 1", "turns = 0"},
	{"x = ‸y\ny = 1", "gets one on line 2"},
	{"def f():\n  secret = 1\nx = ‸secret", "belongs to a function"},
	{"def f(n):\n  return ‸f(n - 1)", "f calls itself"},
	{"def f():\n  g()\ndef g():\n  h()\ndef h():\n  ‸f()", "f calls g, which calls h, which calls f;"},
	{"f = lambda: ‸f()", "f calls itself"},
	{"def f():\n  def g():\n    ‸f()\n  g()", "f calls g, which calls f;"},
	{"x = max‸(1, 2\nif x = 1:\n  pass", "this ( is never closed"},
	{"x = ‸[1, 2", "this [ is never closed"},
	{"x = (1, 2‸]", `")" should stand here, not "]"`},
	{"x = 1‸)", "closes nothing"},
	{"x = ‸'abc\ny = 1", "no closing quote"},
	{"x = {\n  'a': 1\n  ‸'b': 2,\n}", "a comma or an operator is missing"},
	{"hit ‸points = 1", "a name has no spaces"},
	{"‸hit-points = 1", "_ for a hyphen"},
	{"x = 1 +‸\n2", "the line ends where a value should follow"},
	{"x = 1 + ‸* 2", `a value is missing before "*"`},
	{"if 1:\n‸x = 1", "needs an indented block"},
	{"x = 1\n  ‸y = 1", "starts no block"},
	{"if 1:\n    x = 1\n  ‸y = 1", "like no block above"},
	{"‸end 'won'", "end('won')"},
	{"‸If 1:\n  pass", "lower case"},
	{"‸```python\nx = 1\n```", "Markdown fence"},
	{"‸draws: 3", "not YAML"},
	{"x‸: int = 3", "no type hints"},
	{"x = 1\n‸\x00end('hidden')", "zero byte"},
	{"x = 'is 2d6 && f' ‸'b'  # 50%", "an operator is missing"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		before, after, _ := strings.Cut(c.text, "‸")
		_, err := Parse("g.star", before+after)
		place := fmt.Sprintf("g.star:%d:%d: ", strings.Count(before, "\n")+1, len([]rune(before[lineStart(before):]))+1)
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.want) || !strings.HasSuffix(err.Error(), "^") {
			t.Errorf("%.80q gave %v\nwant %s%s", c.text, err, place, c.want)
		}
	}
}

func elifs(n int) string {
	return "x = 1\nif x == 0:\n  pass\n" + strings.Repeat("elif x == 1:\n  pass\n", n)
}

func chainOfCalls(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf("def f%d():\n  f%d()\n", i, i+1)
	}
	return text + fmt.Sprintf("def f%d():\n  pass\n", n)
}

func TestGoodFilesPassWithoutWarning(t *testing.T) {
	for _, text := range []string{
		elifs(900),
		chainOfCalls(90),
		"x = " + strings.Repeat("(", 75) + "1" + strings.Repeat(")", 75),
		"x = 1e308 + 0.5 + 1. + .5e-3 + 0x00ff + 0",
		"if 1:\n\tx = [\n    1,\n\t]\n\ty = '''\n  a'''\n\tz = 1 + \\\n  2\n    # note\nif 1:\n  pass",
		"dir = 1\nset = dir\nprint(set, sep='')",
		"def f(hp):\n  hp -= 1\n  for i in [x for x in [hp]]:\n    hero['hp'] = i\nhp, i, x, hero = 1, 2, 3, {}",
		"def f():\n  return 1\ng = f\ndef f():\n  return g()",
		"def f():\n  return lambda: f()",
		"def sum(x):\n  return x\ny = sum(1)",
		"roll = roll('d6')",
		"'''A game.'''\nx = 'aa'.count('a')",
	} {
		if s, err := Parse("g.star", text); err != nil || len(s.Warnings) > 0 {
			t.Errorf("%.80q gave %v, %v", text, s, err)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"hp = 1\ndef heal():\n  hp = 10": "g.star:3:3: this hp belongs to heal",
		"x = 1\nx =+ 1":                  "g.star:2:3: =+ assigns",
		"x = 50% - 1":                    "g.star:1:7: % gives a remainder",
		"x = 2 ^ 3":                      "g.star:1:7: ^ is exclusive or",
		"x = 1\nx == 2":                  "g.star:2:3: the result of == is not used",
		"x = 1\nx + 2":                   "g.star:2:3: the result of + is not used; write +=",
		"end":                            "g.star:1:1: end on its own does nothing",
	} {
		s, err := Parse("g.star", text)
		if err != nil || len(s.Warnings) != 1 || !strings.HasPrefix(s.Warnings[0], want) {
			t.Errorf("%q gave %v, %v", text, s, err)
		}
	}
}

func TestLimits(t *testing.T) {
	var blocks strings.Builder
	for depth := range 200 {
		blocks.WriteString(strings.Repeat(" ", depth) + "if 1:\n")
	}
	const many = MaxBytes/4 - 10
	for _, c := range []struct{ text, want string }{
		{"", "empty"},
		{"# A title alone.\n\n", "empty"},
		{strings.Repeat("#", MaxBytes+1), "limit of 1048576 bytes"},
		{"x = " + strings.Repeat("[", 101) + strings.Repeat("]", 101), "limit of 100 levels"},
		{"x = " + strings.Repeat("(", many), "limit of 100 levels"},
		{"x = 1" + strings.Repeat("+1", many), "limit of 100 levels"},
		{"x = " + strings.Repeat("-", many) + "1", "limit of 100 levels"},
		{"x = " + strings.Repeat("not ", many) + "1", "limit of 100 levels"},
		{"x = len" + strings.Repeat("()", many), "limit of 100 levels"},
		{blocks.String() + strings.Repeat(" ", 200) + "pass", "limit of 100 levels"},
		{elifs(MaxBranches + 1), "chain of elifs"},
		{chainOfCalls(2000), "call one another"},
		{`x = "` + strings.Repeat(`\"`, many), "no closing quote"},
	} {
		if _, err := Parse("g.star", c.text); err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 500 {
			t.Errorf("%.40q gave %.600v, want %s", c.text, err, c.want)
		}
	}
}

func TestCaret(t *testing.T) {
	long := strings.Repeat("a", 70)
	for text, want := range map[string]string{
		"if 1:\n\tx = oops":                          "\n      x = oops\n          ^",
		"x = '龍e\u0301' + oops":                      "\n  x = '龍e\u0301' + oops\n              ^",
		"x = '\x1b[2J\u202e' + oops":                 "\n  x = '\ufffd[2J\ufffd' + oops\n                ^",
		"x = '" + long + "' + oops + '" + long + "'": "\n  ..." + long[4:] + "' + oops + '" + long[8:] + "...\n" + strings.Repeat(" ", 75) + "^",
	} {
		if _, err := Parse("g.star", text); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q gave %v\nwant %s", text, err, want)
		}
	}
}

func TestMethodHint(t *testing.T) {
	for call, want := range map[string]string{
		"list.sort": "; write things = sorted(things)", "list.count": "; write len([x for x in things if x == wanted])",
		"dict.copy": "; write dict(things)", "list.apend": "; did you mean append?", "dict.hp": `; an entry is written things["hp"]`,
		"list.zzzzzz": "; it has append, clear, extend, index, insert, pop, remove", "int.real": "",
	} {
		typeName, method, _ := strings.Cut(call, ".")
		if got := MethodHint(typeName, method); got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
}

func TestSpanHoldsTheWholeExpression(t *testing.T) {
	for _, expr := range []string{"[1][0]", "1 + [1][0]", "'é['[:1]", "()", "(1, ())", "{\n  1: 2,  # (\n}", "'''a\nb'''", "-1", "1, 2"} {
		s, err := Parse("g.star", "# é\né = "+expr+"  # after\n")
		if err != nil {
			t.Fatal(err)
		}
		tree, _ := s.Tree()
		if from, to := s.Span(tree.Stmts[0].(*syntax.AssignStmt).RHS); s.Text[from:to] != expr {
			t.Errorf("got %q, want %q", s.Text[from:to], expr)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range faults {
		if len(c.text) < 200 {
			f.Add(strings.Replace(c.text, "‸", "", 1))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse("g.star", text)
		if err == nil {
			if _, err := s.Resolved(); err != nil {
				t.Fatalf("passed, and then %v", err)
			}
			return
		}
		harmful := slices.ContainsFunc([]rune(err.Error()), func(letter rune) bool { return letter != '\n' && unicode.IsControl(letter) })
		if placed := new(input.Error); !errors.As(err, &placed) || harmful || strings.Contains(placed.Cause, "internal") {
			t.Fatalf("%q", err)
		}
	})
}
