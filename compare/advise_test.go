package compare

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

func advise(t *testing.T, args ...string) (*Advice, error) {
	t.Helper()
	settings, questions, options := readFlags(t, args)
	settings.BestPlay = true
	variant, err := Load(args[0], settings)
	if err != nil {
		return nil, err
	}
	return variant.Advise(t.Context(), questions, options)
}

func adviseOn(t *testing.T, game, flags string) (*Advice, error) {
	t.Helper()
	return advise(t, append([]string{gameFile(t, game)}, strings.FieldsFunc(flags, func(r rune) bool { return r == '|' })...)...)
}

func mustAdviseOn(t *testing.T, game, flags string) *Advice {
	t.Helper()
	advice, err := adviseOn(t, game, flags)
	if err != nil {
		t.Fatalf("%s\nwith %s: %v", game, flags, err)
	}
	return advice
}

func worths(advice *Advice) map[string]solver.Number {
	all := byName(advice.Answer)
	all["best"] = advice.Best.Number
	for _, option := range advice.Best.Options {
		all[option.Name] = option.Worth
	}
	return all
}

func TestAdviceMatchesIndependentAnswers(t *testing.T) {
	for _, c := range slices.DeleteFunc(sharedGames(t), func(c gameCase) bool { return c.Best == "" }) {
		args := c.Args
		if c.Tolerance == "" {
			args = append(args, "--exact")
		}
		advice, err := advise(t, args...)
		if err != nil {
			t.Fatal(args, err)
		}
		agrees(t, fmt.Sprint(args), advice.Best.Number, c.Best, c.Tolerance)
		for name, value := range c.Options {
			agrees(t, fmt.Sprint(args, name), worths(advice)[name], value, c.Tolerance)
		}
		if c.Options != nil && len(advice.Best.Options) != len(c.Options) {
			t.Errorf("%v has the options %v", args, advice.Best.Options)
		}
	}
}

const (
	twoRolls = "MAXIMIZE = 'die'\nagain = 0\ndie = roll('d6')\nif choose('keep', 'again') == 'again':\n\tagain += 1\n\tdie = roll('d6')\n"
	// greed adds a roll to the pot for as long as it likes, and a 1 loses all. The pot is a tally.
	greed = "MAXIMIZE = 'out * pot'\npot = 0\nwhile choose('stop', 'roll') == 'roll':\n\tdie = roll('d6')\n\tif die == 1:\n\t\tend('bust')\n\tpot += die\nend('out')\n"
	// pennies has the rival pick a door after the player has picked one of two.
	pennies = "MAXIMIZE = 'prize'\nrow = choose([[3, 1], [2, 4]])\nprize = choose(row, rival = True)\n"
	stall   = "while choose('wait', 'go') == 'wait':\n\tpass\nend('won' if chance(1 / 3) else 'lost')\n"
	// secret prints its rolls, and not its choice.
	secret = "MAXIMIZE = 'x'\nsides = choose(4, 6)\nx = roll('d%d' % sides)\nprint(x)\nx += roll('d%d' % sides)\n"
)

func TestAdviceIsWhatIsWorkedOutByHand(t *testing.T) {
	for _, c := range []struct {
		game, flags, chosen string
		want                map[string]string
	}{
		{twoRolls, "--exact|--query|die = 6|--mean|die * die", "", map[string]string{"best": "17/4", "again": "1/2", "die = 6": "1/4", "die * die": "245/12"}},
		{twoRolls, "--exact|--maximize|die - again", "", map[string]string{"best": "23/6", "again": "1/3"}},
		{twoRolls, "--exact|--after|3", "again", map[string]string{"best": "7/2", "keep": "3"}},
		{twoRolls, "--exact|--from|die=4|--minimize|die", "again", map[string]string{"best": "7/2", "keep": "4"}},
		{"cost = 5\nif choose('a', 'b') == 'a':\n\tcost += 1\n", "--exact|--minimize|cost", "b", map[string]string{"a": "6", "b": "5"}},
		{greed, "--from|pot=19", "roll", map[string]string{"best": "115/6", "stop": "19"}},
		{greed, "--from|pot=20", "stop", map[string]string{"roll": "20", "stop": "20"}},
		{greed, "--after|roll, 6, roll, 6, roll, 6, roll, 6", "stop", map[string]string{"roll": "70/3", "stop": "24", "pot": "24"}},
		{greed, "--exact|--maximize|out and pot >= 3|--query|pot >= 4", "roll", map[string]string{"best": "29/36", "pot >= 4": "23/36"}},
		{pennies, "--exact|--from|row=[3, 1], line=3", "1", map[string]string{"best": "1"}},
		{"x = 5 if choose(1, '1') == '1' else 1\n", "--exact|--maximize|x", `"1"`, map[string]string{`"1"`: "5", "1": "1"}},
		{pennies, "--exact", "[2, 4]", map[string]string{"best": "2", "[3, 1]": "1"}},
		{stall, "--exact|--maximize|won", "go", map[string]string{"best": "1/3", "won": "1/3"}},
		{stall, "--exact|--minimize|lost", "wait", map[string]string{"best": "0", "endless": "1"}},
		{stall, "--exact|--maximize|2 * won + endless", "wait", map[string]string{"best": "1"}},
		{secret, "--exact|--after|5", "", map[string]string{"best": "17/2"}},
		{"end('n%d' % (choose(1, 2) + roll('d2')))\n", "--exact|--maximize|n4", "2", map[string]string{"best": "1/2"}},
	} {
		advice, tolerance := mustAdviseOn(t, c.game, c.flags), "0"
		if strings.Contains(c.flags, "--exact") {
			tolerance = ""
		}
		for name, value := range c.want {
			agrees(t, c.flags+": "+name, worths(advice)[name], value, tolerance)
		}
		if best := advice.Best; (best.Options == nil) != (c.chosen == "") || best.Options != nil && best.Options[best.Chosen].Name != c.chosen {
			t.Errorf("%s: took option %d of %v; want %q", c.flags, best.Chosen, best.Options, c.chosen)
		}
	}
}

func TestAdviceSaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ game, flags, want string }{
		{stall, "", `has no goal for the player; give one as in Maximize "won"`},
		{"choose(1, 2)\n", "", "nothing to make one of"},
		{stall, "--maximize|won|--minimize|lost", "give one"},
		{stall, "--maximize|wno", `did you mean "won"?`},
		{stall, "--maximize|won given not lost", `no "given"`},
		{stall, `--maximize|"text"`, "text"},
		{"MAXIMIZE = 'scor'\nscore = choose(1, 2)\n", "", `game.star:1: MAXIMIZE: unknown name "scor"`},
		{"MAXIMIZE = 3\nx = choose(1, 2)\n", "", "MAXIMIZE is a question in quotes"},
		{"MAXIMIZE = 'x'\nMINIMIZE = 'x'\nx = choose(1, 2)\n", "", "keep one"},
		{"x = 0\nwhile True:\n\tx = choose(1, 2)\n", "--maximize|x", solver.ErrNoStrategy.Error()},
		{secret, "--after|3", "game.star:2:9: the trace does not show what was chosen here"},
		{"MAXIMIZE = 'x'\nx = {'a': 1}[choose('a', 'b')]\n", "", `the shortest run that reaches it: "b"`},
	} {
		if _, err := adviseOn(t, c.game, c.flags); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\nwith %s gave %v; want %s", c.game, c.flags, err, c.want)
		}
	}
	if _, err := solveDeck(t, gameFile(t, stall)); err == nil || errors.Is(err, model.ErrChoices) {
		t.Errorf("solving with no goal gave %v", err)
	}
	if _, err := advise(t, "challenge"); err == nil || !strings.Contains(err.Error(), "is for games") {
		t.Errorf("advice on a deck gave %v", err)
	}
}

func TestAGoalWithNoLimitIsInfinite(t *testing.T) {
	farm := "gold = 0\nwhile choose('stop', 'dig') == 'dig':\n\tgold += 1\n"
	if best := mustAdviseOn(t, farm, "--maximize|gold").Best; !best.IsInf() {
		t.Errorf("got %v", best)
	}
	advice, err := adviseOn(t, "pot = 1\nwhile choose('stop', 'double') == 'double':\n\tif chance(0.4):\n\t\tend('bust')\n\tpot *= 2\nend('out')\n", "--maximize|out * pot")
	if !model.IsLimit(err) || advice == nil {
		t.Fatal(advice, err)
	}
	if _, upper := advice.Best.Bounds(); upper != nil || advice.Decisions[0].Rules != nil {
		t.Errorf("an infinite mean is at most %v, by the rules %v", upper, advice.Decisions[0].Rules)
	}
}

func TestTheStrategyIsPutInFewLines(t *testing.T) {
	for _, c := range []struct{ game, want string }{
		{twoRolls, "[{ keep if die is 4 or more, else again}]"},
		{greed, "[{ stop if pot is 20 or more, else roll}]"},
		{"MAXIMIZE = 'x'\nfor left in [2, 1, 0]:\n\tx = roll('d6')\n\tif left and choose('keep', 'again') == 'keep':\n\t\tbreak\n",
			"[{left is 1 keep if x is 4 or more, else again} {left is 2 keep if x is 5 or more, else again}]"},
		{"MAXIMIZE = 'x'\ndef better(d):\n\treturn choose([d, 3])\nx = better(roll('d2') + 2) - roll('d2')\n", "[{ 4}]"},
		{"MAXIMIZE = 'x'\nfoe = pick(['orc', 'elf', 'imp'])\nx = {'orc': 0}.get(foe, 2) if choose('run', 'fight') == 'fight' else 1\n", "[{ run if foe is orc, else fight}]"},
	} {
		if got := fmt.Sprint(mustAdviseOn(t, c.game, "").Decisions[0].Rules); got != c.want {
			t.Errorf("%s\ngave %s", c.game, got)
		}
	}
}

func TestThePolicyFileHasEveryPositionAsText(t *testing.T) {
	var text strings.Builder
	game := "MAXIMIZE = 'x'\nfoe = pick(['=1+1', 'elf'])\nx = len(foe) if choose('@flee', 'fight') == 'fight' else 3\n"
	if err := mustAdviseOn(t, game, "").WritePolicy(t.Context(), &text, 3); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil || len(rows) != 3 || fmt.Sprint(rows[1][:6], rows[2][:6]) != "[3 player '=1+1 fight  true] [3 player elf '@flee fight true]" {
		t.Errorf("got %s, %v", &text, err)
	}
}

func TestThePresetsAreAdvisedAsTheyStand(t *testing.T) {
	for _, preset := range []string{"5e-2014", "5e-2024"} {
		variant, err := Load(preset, Settings{Set: []string{"most-draws=2"}})
		if err != nil {
			t.Fatal(err)
		}
		advice, err := variant.Advise(t.Context(), Questions{}, solver.Options{Exact: true})
		if err != nil || len(advice.Best.Options) != 3 {
			t.Fatal(advice, err)
		}
		earned := mustSolveDeck(t, preset, "--set", "most-draws=2", "--set", "play=best", "--exact", "--mean", advice.Best.Goal)
		agrees(t, preset, byName(earned)[advice.Best.Goal], advice.Best.Exact().RatString(), "")
		habit := byName(mustSolveDeck(t, preset, "--set", "draws=2", "--exact", "--mean", advice.Best.Goal))[advice.Best.Goal]
		if habit.Exact().Cmp(advice.Best.Exact()) >= 0 {
			t.Errorf("%s: habit earns %v, and best play %v", preset, habit, advice.Best)
		}
	}
	if advice, err := advise(t, "5e-2014", "--set", "play=habit"); err != nil || len(advice.Decisions) > 0 || len(advice.Warnings) != 1 {
		t.Errorf("with habits kept: %v, %v", advice, err)
	}
}

func TestAnExplainedRunGoesOnByBestPlay(t *testing.T) {
	variant, err := Load(gameFile(t, greed), Settings{Maximize: "out and pot >= 3"})
	if err != nil {
		t.Fatal(err)
	}
	explanation, err := variant.Explain(t.Context(), "roll, 2, roll, 2, roll", solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"29/36", "29/36", "5/6", "5/6", "1", "5/6"} {
		agrees(t, fmt.Sprint("line ", i), byName(explanation.Steps[i].Odds)["out"], want, "")
	}
	if chance := explanation.Steps[5].RunChance.Exact(); chance.Cmp(big.NewRat(1, 36)) != 0 {
		t.Errorf("the run has a chance of %v, as if choices were rolled", chance)
	}
}
