package compare

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fates/internal/game/gametest"
	"fates/internal/timelimit"
	"fates/model"
	"fates/solver"
)

// small keeps the fractions of a dozen draws quick.
var small = []string{"challenge", "--set", "intelligence-cap=11", "--set", "wish-cap=2", "--set", "countdown=2", "--set", "cards.Fool.copies=0"}

// allFigures has every number of an answer, by a name.
func allFigures(answer *Answer) map[string]solver.Number {
	all := byName(answer)
	for _, q := range answer.Unasked {
		all[q.Name] = q.Number
	}
	for _, d := range answer.Distributions {
		all["variance of "+d.Name] = d.Variance
		for i, n := range numbersOf(d) {
			all[fmt.Sprint(d.Name, " ", i)] = n
		}
	}
	return all
}

// checkAlike wants ten digits of each number, in bounds that meet those of a finer answer.
func checkAlike(t *testing.T, got, finer *Answer) {
	t.Helper()
	figures, wanted := allFigures(got), allFigures(finer)
	if len(figures) != len(wanted) {
		t.Errorf("%s has %d figures; want %d", got.Model, len(figures), len(wanted))
	}
	for name, want := range wanted {
		lower, upper := figures[name].Bounds()
		if least, most := want.Bounds(); !figures[name].Holds(10) || lower.Cmp(most) > 0 || upper.Cmp(least) < 0 {
			t.Errorf("%s: %s is %v; want %.12g", got.Model, name, figures[name], want.Float64())
		}
	}
}

func TestTurnsGiveWhatFractionsDo(t *testing.T) {
	for _, flags := range []string{
		"--set draws=11 --query safe|or|hunted --query count(Moon)>2|given|safe --query wishes>5 --mean intelligence*wishes",
		"--set draws=10 --by count(good) --by count(Gem)|given|safe --by intelligence",
		"--set draws=11 --mean wishes-cards",
		"--set draws=12 --after Moon,Flames --by wishes",
		"--set draws=10 --set countdown=20",
		"--set replacement=false --query count(Gem)=1",
	} {
		args := slices.Clone(small)
		for flag := range strings.FieldsSeq(flags) {
			args = append(args, strings.ReplaceAll(flag, "|", " "))
		}
		// With room for less than the whole chain, only turns can give the digits.
		exact := mustSolveDeck(t, append(args, "--exact")...)
		checkAlike(t, mustSolveDeck(t, append(args, "--max-states", strconv.Itoa(exact.States-1))...), exact)
	}
}

func TestTurnsCountCardsAsFractionsDo(t *testing.T) {
	args := append(slices.Clone(small), "--set", "draws=30", "--by", "cards")
	exact, got := mustSolveDeck(t, append(args, "--exact")...).Distributions[0], mustSolveDeck(t, append(args, "--max-states", "2500")...).Distributions[0]
	if len(got.Rows) < 30 {
		t.Fatalf("there are only %d rows", len(got.Rows))
	}
	for i, row := range got.Rows {
		agrees(t, fmt.Sprint("row ", row.At), row.Number, exact.Rows[i].Exact().RatString(), "0")
	}
	agrees(t, "the variance", got.Variance, exact.Variance.Exact().RatString(), "0")
}

func TestOneMatrixServesASweepOverDraws(t *testing.T) {
	c := sweepOf(t, "challenge", "intelligence-cap=11", "wish-cap=1,2", "draws=12,1..6,unlimited")
	const belowTwelveDraws = 5000
	if err := c.Solve(t.Context(), Questions{}, solver.Options{Limits: model.Limits{MaxStates: belowTwelveDraws}}); err != nil {
		t.Fatal(err)
	}
	for _, column := range c.Columns {
		exact, err := column.Solve(t.Context(), Questions{}, solver.Options{Exact: true})
		if err != nil {
			t.Fatal(err)
		}
		checkAlike(t, column.Answer, exact)
	}
	if most, few := c.Columns[0].Answer, c.Columns[6].Answer; most.States != few.States {
		t.Errorf("12 draws took %d states, and 6 took %d", most.States, few.States)
	}
}

func TestFewRunsLastAThousandDraws(t *testing.T) {
	answer := mustSolveDeck(t, "challenge", "--set", "draws=1000", "--query", "safe or hunted or slain")
	for name, want := range byName(mustSolveDeck(t, "challenge")) {
		agrees(t, name, byName(answer)[name], want.String(), "1e-9")
	}
	if _, most := byName(answer)["safe"].Bounds(); most.Sign() <= 0 || solver.Exactly(most).Float64() > solver.Negligible {
		t.Errorf("safe is %v", byName(answer)["safe"])
	}
	agrees(t, "the query", answer.Queries[0].Number, "0.04087237843", "1e-11")
}

func TestALateOutcomeGetsItsDigitsAsFractionsGiveThem(t *testing.T) {
	args := append(slices.Clone(small), "--set", "draws=150", "--set", "cards.Void.copies=9", "--set", "cards.Idiot.copies=0", "--set", "cards.Jester.copies=0")
	exact := mustSolveDeck(t, append(args, "--exact")...)
	if safe := byName(exact)["safe"].Float64(); safe > 1e-30 || safe < solver.Negligible {
		t.Fatalf("safe has a chance of %v, which tests too little", safe)
	}
	checkAlike(t, mustSolveDeck(t, append(args, "--max-states", strconv.Itoa(exact.States/4))...), exact)
}

func TestEachMomentOfALongRunIsThatGameSolvedAlone(t *testing.T) {
	cards := strings.Split("Star,Star,Moon,Star,Star,Idiot,Star,Flames,Star,Star,Moon,Star,Star,Star,Jester,Star", ",")
	settings := Settings{Set: []string{"wish-cap=2", "cards.Fool.copies=0"}}
	variant, err := Load("challenge", settings)
	if err != nil {
		t.Fatal(err)
	}
	explanation, err := variant.Explain(t.Context(), strings.Join(cards, ","), solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range explanation.Steps {
		settings.After = strings.Join(cards[:i], ",")
		later, err := Load("challenge", settings)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := later.Model()
		plain, err := solver.Explore(t.Context(), m, solver.Options{Digits: 14})
		if err != nil {
			t.Fatal(err)
		}
		finer := &Answer{Expected: plain.Expected}
		for _, outcome := range plain.Outcomes {
			finer.Outcomes = append(finer.Outcomes, Outcome{Name: outcome.Name, Number: outcome.Number})
		}
		checkAlike(t, step.Odds, finer)
	}
	if steps := explanation.Steps; steps[0].Odds.States != steps[14].Odds.States {
		t.Errorf("the moments took %d states and %d", steps[0].Odds.States, steps[14].Odds.States)
	}
}

func TestShortCutsHideNeitherCertaintyNorFaults(t *testing.T) {
	safe := mustSolveDeck(t, "srd22", "--set", "draws=10", "--set", "cards.Void.copies=0", "--set", "cards.Donjon.copies=0").Outcomes[0]
	if lower, _ := safe.Bounds(); !lower.IsInt() {
		t.Errorf("the only outcome is %v", safe)
	}
	variant, err := Load("srd22", Settings{Set: []string{"draws=30"}})
	if err == nil {
		_, err = variant.Solve(t.Context(), Questions{Queries: []string{"1/(30-count(Star))>0.04"}}, solver.Options{})
	}
	if err == nil || !strings.Contains(err.Error(), "divides by zero") {
		t.Errorf("got %v", err)
	}
}

// solveGame is nil unless the game has an answer within so many states.
func solveGame(t *testing.T, path string, settings Settings, questions Questions, states int, exact bool) *Answer {
	t.Helper()
	variant, err := Load(path, settings)
	if err != nil {
		return nil
	}
	answer, err := variant.Solve(t.Context(), questions, solver.Options{Exact: exact, Limits: model.Limits{MaxStates: states, MaxMemory: 1 << 28}})
	if err != nil {
		return nil
	}
	return answer
}

func TestAGamesTurnsGiveWhatFractionsDo(t *testing.T) {
	questions := Questions{Queries: []string{"safe and gold > 0", "cards > 20"}, Means: []string{"gold - 1000 * wishes"}}
	for _, settings := range []Settings{
		{Set: []string{"draws=20", "jester_cards=True", "cards.Key=0", "cards.Fool=0"}},
		{Set: []string{"draws=24"}, After: "Gem"}, // from where the gold still to come has a mean of 0
		{Set: []string{"draws=26", "starting_gold=70"}, After: "Fates,Gem,Fool,Key"},
	} {
		exact := solveGame(t, "5e-2014", settings, questions, 0, true)
		// With room for less than the chain of any part that has many states, only turns can give the digits.
		got := solveGame(t, "5e-2014", settings, questions, exact.States/3, false)
		if got == nil {
			t.Fatalf("%v needs more than %d states", settings, exact.States/3)
		}
		checkAlike(t, got, exact)
	}
}

func TestRandomCountdownsGiveWhatFractionsDo(t *testing.T) {
	shortened := 0
	for seed := range uint64(40) {
		path, questions := gameFile(t, gametest.GenerateCountdown(seed, 40)), Questions{Means: []string{"cards", "gold", "items"}}
		exact := solveGame(t, path, Settings{}, questions, 5000, true)
		if exact == nil {
			continue
		}
		if got := solveGame(t, path, Settings{}, questions, exact.States/2, false); got != nil && len(got.Outcomes) == len(exact.Outcomes) {
			checkAlike(t, got, exact)
			shortened++
		}
	}
	if shortened < 8 {
		t.Errorf("only %d games took half their states", shortened)
	}
}

func TestAGamesTurnsHideNeitherCertaintyNorAFairMean(t *testing.T) {
	const walk = "x = 0\nnet = 0\nleft = 300\nwhile left > 0:\n\tleft -= 1\n\tstep = pick([-1, 1])\n\tx = min(max(x + step, -20), 20)\n\tnet += step\n\tchance(x / 50 + 0.5)\n"
	byTurns := solveGame(t, gameFile(t, walk), Settings{}, Questions{OutcomesOnly: true}, 1000, false)
	if lower, _ := byTurns.Outcomes[0].Bounds(); !lower.IsInt() || lower.Sign() == 0 {
		t.Errorf("the only outcome is %v", byTurns.Outcomes[0])
	}
	if net := solveGame(t, gameFile(t, walk), Settings{}, Questions{}, 0, false).Expected[0]; !net.IsZero() {
		t.Errorf("a fair game's mean is %v", net)
	}
}

func TestAFiniteGamesTurnsHideNoRareFault(t *testing.T) {
	variant, err := Load(gameFile(t, "total = 0\nfor _ in range(400):\n\ttotal += roll('d2')\nend('high' if 1 / (800 - total) > 0.005 else 'low')\n"), Settings{})
	if err == nil {
		_, err = variant.Solve(t.Context(), Questions{}, solver.Options{})
	}
	if err == nil || !strings.Contains(err.Error(), "by zero") {
		t.Errorf("got %v", err)
	}
}

// twoPurses has the tallies gold and items, which need a variable each.
const twoPurses = `gold = 7
items = 0
purse = 0
bag = 0
luck = 0
for _ in range(30):
	card = roll("d6")
	print(card)
	if card == 1:
		gold += 3
		purse += 3
	elif card == 2:
		items += 1
		bag += 1
	elif card == 3:
		gold -= purse / 2
		purse = 0
	elif card == 4:
		items -= bag
		bag = 0
	elif card == 5:
		luck = (luck + 1) % 3
	elif chance(0.1):
		end("dead")
`

func TestAMeanOfASumTakesNoMoreStatesThanItsParts(t *testing.T) {
	const fewerThanBoth = 4000
	path := gameFile(t, twoPurses)
	for _, settings := range []Settings{{}, {After: "1,2"}} {
		exact := byName(solveGame(t, path, settings, Questions{Means: []string{"luck", "gold given dead", "items given dead"}}, 0, true))
		times := func(weight int64, name string) solver.Number {
			return exact[name].Mul(solver.Exactly(big.NewRat(weight, 1)))
		}
		for text, want := range map[string]solver.Number{
			"gold + items":                   exact["gold"].Add(exact["items"]),
			"2 * (gold - items) - gold":      exact["gold"].Sub(times(2, "items")),
			"gold + 5 * luck + items + dead": exact["gold"].Add(times(5, "luck")).Add(exact["items"]).Add(exact["dead"]),
			"1 - done + items + gold":        exact["gold"].Add(exact["items"]).Add(exact["dead"]),
			"gold - 3 * items given dead":    exact["gold given dead"].Sub(times(3, "items given dead")),
		} {
			for _, isExact := range []bool{false, true} {
				answer := solveGame(t, path, settings, Questions{Means: []string{text}}, fewerThanBoth, isExact)
				if answer == nil {
					t.Fatalf("%s needs more than %d states", text, fewerThanBoth)
				}
				got := byName(answer)[text]
				if lower, upper := got.Bounds(); !got.Holds(10) || lower.Cmp(want.Exact()) > 0 || upper.Cmp(want.Exact()) < 0 || isExact && got.Exact() == nil {
					t.Errorf("%s after %q is %v; want %.12g", text, settings.After, got, want.Float64())
				}
			}
		}
	}
}

func TestPartsThatCancelAreSolvedTogether(t *testing.T) {
	path := gameFile(t, strings.NewReplacer("gold = 7", "gold = 0", "purse / 2", "purse").Replace(twoPurses))
	if got := byName(solveGame(t, path, Settings{}, Questions{Means: []string{"gold - 3 * items"}}, 0, false))["gold - 3 * items"]; !got.Cancels(10) || math.Abs(got.Float64()) > 1e-16 {
		t.Errorf("the mean is %v; want 0", got)
	}
}

func TestATimeLimitKeepsTheTurnsSoFar(t *testing.T) {
	const rounds = 500_000_000
	variant, err := Load(gameFile(t, fmt.Sprintf("sixes = 0\nfor _ in range(%d):\n\tif roll('d6') == 6:\n\t\tsixes += 1\n", 6*(rounds/6))), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := timelimit.With(t.Context(), time.Millisecond, &model.LimitError{Cause: "time is up"})
	defer cancel()
	answer, err := variant.Solve(ctx, Questions{}, solver.Options{})
	if answer == nil || !model.IsLimit(err) {
		t.Fatalf("got %v, %v", answer, err)
	}
	want := big.NewRat(rounds/6, 1)
	if lower, upper := answer.Expected[0].Bounds(); lower.Sign() <= 0 || lower.Cmp(want) > 0 || upper == nil || upper.Cmp(want) < 0 {
		t.Errorf("the mean is %v; want bounds on %v", answer.Expected[0], want)
	}
}

func TestAGamesMeanWithGivenGoesByTurns(t *testing.T) {
	questions := Questions{Means: []string{"gold given safe", "3 - gold / 7 given void", "intelligence given safe", "items given wishes > 1"}}
	for _, settings := range []Settings{{Set: []string{"draws=22"}}, {Set: []string{"draws=24", "starting_gold=70"}, After: "Gem,Key"}} {
		settings.Set = append(settings.Set, "cards.Fool=0", "cards.Jester=0")
		const fewerThanOneChain = 5000
		got := solveGame(t, "5e-2014", settings, questions, fewerThanOneChain, false)
		if got == nil {
			t.Fatalf("%v needs more than %d states", settings, fewerThanOneChain)
		}
		checkAlike(t, got, solveGame(t, "5e-2014", settings, questions, 0, true))
	}
}
