package compare

import (
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

func gameFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.star")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "\t", "    ")), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// byName gives all the numbers of an answer.
func byName(answer *Answer) map[string]solver.Number {
	all := map[string]solver.Number{}
	for _, outcome := range answer.Outcomes {
		all[outcome.Name] = outcome.Number
	}
	for _, mean := range answer.Expected {
		all[mean.Name] = mean.Number
	}
	for _, query := range answer.Queries {
		all[query.Name] = query.Number
	}
	return all
}

// gameCase is one of those that were computed without this program.
type gameCase struct {
	deckCase
	Game, Best string
	Options    map[string]string
}

func sharedGames(t *testing.T) (cases []gameCase) {
	t.Helper()
	shared := filepath.Join("..", "..", "shared")
	text, err := os.ReadFile(filepath.Join(shared, "expected", "games.json"))
	if err != nil {
		t.Skip(err)
	}
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		cases[i].Args = slices.Concat([]string{filepath.Join(shared, "games", c.Game)}, c.Args)
	}
	return cases
}

func TestGamesMatchIndependentAnswers(t *testing.T) {
	for _, c := range slices.DeleteFunc(sharedGames(t), func(c gameCase) bool { return c.Best != "" }) {
		for _, isExact := range []bool{false, c.Game != "challenge.star"} {
			args, tolerance := c.Args, c.Tolerance
			if isExact {
				args = append(slices.Clip(args), "--exact")
			} else if tolerance == "" {
				tolerance = "0"
			}
			answer := mustSolveDeck(t, args...)
			for _, want := range []map[string]string{c.Outcomes, c.Expected, c.Queries} {
				for name, value := range want {
					got := byName(answer)[name]
					if agrees(t, c.Game+": "+name, got, value, tolerance); isExact && got.Exact() == nil {
						t.Errorf("%s: %s is no fraction", c.Game, name)
					}
				}
			}
			if len(answer.Outcomes) != len(c.Outcomes) {
				t.Errorf("%s has the outcomes %v", c.Game, answer.Outcomes)
			}
		}
	}
}

const (
	untilSix = "throws = 0\nwhile True:\n\tthrows += 1\n\tif roll('d6') == 6:\n\t\tbreak\n"
	// ruin is a fair walk from 2 to 0 or GOAL.
	ruin = "GOAL = 5\ncoins = 2\nbets = 0\nwhile 0 < coins and coins < GOAL:\n\tbets += 1\n\tcoins += pick([-1, 1])\n\tprint('coins', coins)\nend('rich' if coins > 0 else 'broke')\n"
	// score is read, and so is no tally. It is 2 for each throw but the last.
	doubling   = "score = 0\nwhile roll('d3') > 1:\n\tscore += 2\nend('high' if score > 2 else 'low')\n"
	urn        = "BALLS = {'Red': 2, 'Dark Blue': 1}\nurn = dict(BALLS)\nhand = [draw(urn), draw(urn)]\nsame = hand[0] == hand[1]\n"
	wounded    = "hp = 20\nfor _ in range(3):\n\thp -= roll('d6')\n"
	unseenGold = "gold = 0\ndie = roll('d6')\ngold += 10 * die\nprint('high' if die > 3 else 'low')\nroll('d2')\nend('six' if die == 6 else 'other')\n"
	// hidden shows only whether its first roll is high.
	hidden = "die = roll('d6')\nprint('high' if die > 2 else 'low')\nprint('ready, steady')\nend('six' if die == 6 or chance(0.5) else 'other')\n"
)

func TestGamesGiveWhatIsWorkedOutByHand(t *testing.T) {
	for _, c := range []struct {
		game, flags string
		want        map[string]string
	}{
		{untilSix, "--exact|--query|throws <= 2|--mean|3 * throws - 1", map[string]string{"throws": "6", "throws <= 2": "11/36", "3 * throws - 1": "17"}},
		{untilSix, "--mean|throws * throws", map[string]string{"throws * throws": "66"}},
		{doubling, "--mean|score|--mean|score * score", map[string]string{"high": "4/9", "score": "4", "score * score": "40"}},
		{ruin, "--exact|--set|goal=10|--mean|coins / GOAL", map[string]string{"rich": "1/5", "bets": "16", "coins / GOAL": "1/5"}},
		{ruin, "--exact|--from|coins=4|--query|bets = 1", map[string]string{"rich": "4/5", "bets": "4", "bets = 1": "1/2"}},
		{ruin, "--exact|--after|COINS  3\ncoins 4|--query|bets = 3|--mean|2 * bets", map[string]string{"rich": "4/5", "bets": "6", "bets = 3": "1/2", "2 * bets": "12"}},
		{ruin, "--exact|--from|coins=4, bets=10|--query|bets = 11", map[string]string{"bets": "14", "bets = 11": "1/2"}},
		{wounded, "--exact|--after|1|--query|hp > 0|--mean|abs(hp)|--mean|hp given hp > 16", map[string]string{"hp": "12", "hp > 0": "1", "abs(hp)": "12", "hp given hp > 16": "17"}},
		{wounded, "--exact|--mean|hp given hp > 15", map[string]string{"hp given hp > 15": "65/4"}},
		{"gold = 0\ndie = roll('d6')\ngold += die\nwhile die == 6:\n\troll('d2')\n", "--exact|--mean|2 * gold", map[string]string{"2 * gold": "6"}},
		{"xp = 0\nxp += roll('d6')\nlevel = xp // 2\n", "--exact|--query|xp >= 2 and level = 3", map[string]string{"xp >= 2 and level = 3": "1/6"}},
		// The first roll is 4, 5 or 6, and tells on the ending.
		{unseenGold, "--exact|--after|high|--mean|gold given six|--mean|gold + 1", map[string]string{"gold": "50", "gold given six": "60", "gold + 1": "51"}},
		{ruin, "--set|goal=6000|--mean|bets", map[string]string{"rich": "1/3000", "bets": "11996"}},
		{hidden, "--exact|--after|high, ready, steady|--mean|die", map[string]string{"six": "5/8", "die": "9/2"}},
		{"a = roll('d6')\nb = roll('d6!')\n", "--after|2,9|--mean|a + b", map[string]string{"a + b": "11"}},
		{urn, `--exact|--query|same|--query|hand[0] = "Red"|--mean|urn.red|--mean|urn[dark blue]|--mean|len(hand)|--mean|balls.Red|--mean|max(urn.values())`,
			map[string]string{"same": "1/3", `hand[0] = "Red"`: "2/3", "urn.red": "2/3", "urn[dark blue]": "1/3", "len(hand)": "2", "balls.Red": "2", "max(urn.values())": "1"}},
		{urn, "--exact|--from|urn.Red=1|--query|same", map[string]string{"same": "1/2"}},
		{"end('n%d' % roll('d4'))\n", "--exact|--query|n3 or n4", map[string]string{"n1": "1/4", "n3 or n4": "1/2"}},
		{"x = roll('d6')\nwhile x == 3:\n\troll('d2')\n", "--exact", map[string]string{"done": "5/6", "endless": "1/6"}},
		{"total = roll('d6!')\n", "--mean|total|--query|total >= 8", map[string]string{"total": "21/5", "total >= 8": "5/36"}},
		// By Wald's identity, what is dealt is 21/5 for each turn.
		{"hp = 2\nturns = 0\ndealt = 0\nwhile hp > 0:\n\tturns += 1\n\tblow = roll('d6!')\n\tdealt += blow\n\thp -= blow\n", "--mean|hp|--mean|turns|--mean|dealt",
			map[string]string{"turns": "7/6", "dealt": "49/10", "hp": "-29/10"}},
		{"best = rolls('d2!', 2)[0]\n", "--query|best <= 3", map[string]string{"best <= 3": "9/16"}},
	} {
		answer, tolerance := mustSolveDeck(t, append([]string{gameFile(t, c.game)}, strings.Split(c.flags, "|")...)...), "0"
		if strings.Contains(c.flags, "--exact") {
			tolerance = ""
		}
		for name, value := range c.want {
			agrees(t, c.flags+": "+name, byName(answer)[name], value, tolerance)
		}
	}
}

func TestATallyStaysOutOfTheState(t *testing.T) {
	if answer := mustSolveDeck(t, gameFile(t, untilSix)); answer.States > 3 {
		t.Errorf("got %d states", answer.States)
	}
}

const sinking = "x = 1\nturns = 0\nwhile x > 0:\n\tturns += 1\n\tx += 1 if chance(0.4) else -1\n"

func TestAnOpenBoundIsALimitOnlyIfAskedFor(t *testing.T) {
	path := gameFile(t, sinking)
	lower, upper := byName(mustSolveDeck(t, path, "--max-states", "5000"))["turns"].Bounds()
	if upper != nil || lower.Cmp(big.NewRat(5, 1)) > 0 || lower.Cmp(big.NewRat(4, 1)) < 0 {
		t.Errorf("the mean of 5 is from %v to %v", lower, upper)
	}
	if _, err := solveDeck(t, path, "--mean", "turns", "--max-states", "5000"); !model.IsLimit(err) {
		t.Errorf("got %v", err)
	}
}

// These have an infinite mean, so that any upper bound is wrong.
func TestNoBoundIsClaimedForAnInfiniteMean(t *testing.T) {
	for _, game := range []string{
		"pot = 1\nwhile chance(0.5):\n\tpot *= 2\n",
		"pot = 1\nwhile chance(0.5):\n\tpot += pot\n",
		"pot = 0\nstake = 1\nwhile chance(0.5):\n\tstake = stake + stake\n\tpot += stake\n",
		"pot = 0\nx = 1\nwhile x > 0:\n\tpot += 1\n\tx += pick([-1, 1])\n",
		"pot = 1\nfor _ in range(roll('d2!')):\n\tpot *= 2\n",
	} {
		answer, err := solveDeck(t, gameFile(t, game), "--mean", "pot", "--max-states", "5000")
		if answer == nil && strings.Contains(err.Error(), "bits") {
			continue
		}
		if _, upper := byName(answer)["pot"].Bounds(); !model.IsLimit(err) || upper != nil && len(answer.Expected) > 0 {
			t.Errorf("%s\ngave %v, %v", game, answer.Expected, err)
		}
	}
}

func TestGamesSayWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ game, flags, want string }{
		{"pile = {'a': 1}\nfor _ in range(roll('d4')):\n\tdraw(pile)\n", "", "game.star:3:5: the pile is empty, though a dict keeps its keys at 0; test sum(pile.values()) > 0 first\n      draw(pile)\n      ^\nthe shortest run that reaches it: 4, \"a\""},
		{"x = roll('d6')\nwhile x == 3:\n\tpass\n", "", "does this loop ever end?\n  while x == 3:\n  ^\nthe shortest run that reaches it: 3"},
		{"p = 0\nwhile not chance(p):\n\tp += 0.4\n", "", "a chance is from 0 to 1, not 1.2\n  while not chance(p):\n            ^\nthe shortest run that reaches it: False, False, False"},
		{"x = 1\nwhile x > 0:\n\tx += pick([-1, 1])\n", "--max-states|9000", "no end in sight to x"},
		{"seen = []\nwhile seen[-3:] != [6, 6, 6]:\n\tseen.append(roll('d6'))\n", "--max-states|9000", "no end in sight to seen"},
		{sinking, "--exact", "there is no end to x"},
		{urn, "--from|urn.Red=7", "no run comes to a roll, a choice or a round of a loop with urn.Red=7"},
		{"for turn in range(3):\n\tx = roll('d2')\n\ty = roll('d2') + x\n", "--from|x=1", "they differ in turn of the loop at line 1 (1, 2)"},
		{ruin, "--from|coin=1", `unknown variable "coin"; did you mean "coins"?`},
		{ruin, "--from|GOAL=1", "GOAL is a rule"},
		{ruin, "--from|bets=many", "bets is a tally"},
		{ruin, "--from|coins=1|--after|coins 1", "give one"},
		{ruin, "--after|coins 3, coins 5", `"coins 5" cannot come after "coins 3"; possible there: "coins 2" or "coins 4"`},
		{ruin, "--after|coins 1, coins 0, coins 1", "since the run is over"},
		{ruin, "--query|coin > 1", `did you mean "coins"?`},
		{urn, `--query|"Red" in hand`, `a question has no "in"`},
		{urn, "--query|count(Red) > 0", "only a deck has count()"},
		{urn, "--mean|hand[2]", "there is no item 2"},
		{urn, "--mean|draw(urn)", "draw"},
		{urn, "--mean|hand.pop()", "a question can only look"},
		{"hp = 1\nHP = 2\nroll('d2')\n", "--mean|Hp", "Hp may be hp or HP"},
	} {
		_, err := solveDeck(t, append([]string{gameFile(t, c.game)}, strings.FieldsFunc(c.flags, func(r rune) bool { return r == '|' })...)...)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\nwith %s gave %v; want %s", c.game, c.flags, err, c.want)
		}
	}
}

func TestAGameIsExplainedLineByLine(t *testing.T) {
	variant, err := Load(gameFile(t, hidden), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	explanation, err := variant.Explain(t.Context(), "High\nready,steady", solver.Options{Exact: true})
	if err != nil || len(explanation.Steps) != 3 {
		t.Fatalf("got %v, %v", explanation, err)
	}
	for i, want := range [][2]string{{"1", "7/12"}, {"2/3", "5/8"}, {"1", "5/8"}} {
		agrees(t, "the line", explanation.Steps[i].Chance, want[0], "")
		agrees(t, "six", byName(explanation.Steps[i].Odds)["six"], want[1], "")
	}
	if got := explanation.Steps[1].Variables; !slices.Equal(got, []Rule{{"die", "3 to 6"}}) {
		t.Errorf("got %v", got)
	}
}

func TestGamesWarnOfWhatMayBeMisread(t *testing.T) {
	for _, c := range []struct{ game, flags, want string }{
		{"def main():\n\tend('a' if chance(0.5) else 'b')\n", "", "game.star:1: main is never called"},
		{"def play():\n\treturn 'won'\nplay()\n", "", "write end(play())"},
		{"if roll('d6') == '6':\n\tend('six')\n", "", "never equals a text"},
		{"wins = roll('d2')\nend('wins' if wins == 2 else 'loses')\n", "--query|wins", "wins is both a variable and an ending"},
		{"hp = 20\nfor turn in range(3):\n\thp -= roll('d6') + turn\n", "--from|turn=1|--query|hp > 0", "hp is a tally, so it counts from 0"},
		{untilSix + "print('six')\nroll('d2')\n", "--after|six", "they count from 0: throws"},
		{untilSix, "--maximize|throws", "the game has no choices"},
	} {
		answer := mustSolveDeck(t, append([]string{gameFile(t, c.game)}, strings.FieldsFunc(c.flags, func(r rune) bool { return r == '|' })...)...)
		if !strings.Contains(strings.Join(answer.Warnings, "\n"), c.want) {
			t.Errorf("%s\nwith %s warned %q; want %s", c.game, c.flags, answer.Warnings, c.want)
		}
	}
}
