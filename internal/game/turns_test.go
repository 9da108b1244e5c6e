package game

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"fates/internal/game/gametest"
	"fates/internal/game/script"
	"fates/internal/layers"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

func newGame(text string, start Start) (*Game, error) {
	s, err := script.Parse("game.star", text)
	if err != nil {
		return nil, err
	}
	return New(s, start, nil)
}

// eachCountdown tries random games from the top, after some lines, and from some variables. It counts by start those that a test could use.
func eachCountdown(t *testing.T, use func(t *testing.T, seed uint64, g *Game) bool) (used [3]uint64) {
	t.Helper()
	starts := []Start{{}, {After: "1"}, {From: []string{"left=11", "purse=0", "held=0"}}}
	for seed := range *randomGames / 3 {
		text, start := gametest.GenerateCountdown(seed, layers.LeastTurns+2), max(int(seed%5)-2, 0)
		if g, err := newGame(text, Start{}); err != nil || start > 0 && fitsAndEnds(t, g.own) == nil {
			continue // the search for a start would be long
		}
		if g, err := newGame(text, starts[start]); err == nil && !t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if use(t, seed, g) {
				used[start]++
			}
		}) {
			t.Logf("from %+v:\n%s", starts[start], text)
		}
	}
	return used
}

// fitsAndEnds has the fractions of a whole chain. It is nil if that is large, or has a fault, a choice or an endless run.
func fitsAndEnds(t *testing.T, m model.Model) *solver.Result {
	t.Helper()
	chain, err := model.Build(t.Context(), m, model.Limits{MaxStates: 1200, MaxMemory: 1 << 24})
	if err != nil || chain.HasChoices() {
		return nil
	}
	result, err := solver.Solve(t.Context(), chain, solver.Options{Exact: true})
	if err != nil || slices.ContainsFunc(result.Outcomes, func(outcome solver.Named) bool { return outcome.Name == model.Endless }) {
		if listed := m.Shape().Outcomes; !slices.Contains(listed, model.Endless) {
			t.Errorf("some runs are endless, but the outcomes are %q", listed)
		}
		return nil
	}
	return result
}

// enclosedByTurns holds passes, from the roughest to the finest, to the fractions of the whole chain. It reports whether there were any.
func enclosedByTurns(t *testing.T, m model.Model, counting bool, exact *solver.Result) bool {
	t.Helper()
	horizon := layers.HorizonOf(m)
	if horizon == nil || exact == nil {
		return false
	}
	matrix, shape := layers.NewMatrix(m, horizon, counting, model.Limits{MaxStates: 20_000}), horizon.Model.Shape()
	for _, least := range []int{-4, -12, -150} {
		all, err := matrix.Run(t.Context(), []int{horizon.Turns}, layers.Cut{Least: least, Share: least})
		if err != nil {
			return false
		}
		totals, missed := all[0], map[string]*big.Rat{}
		if lost := new(big.Float).SetRat(totals.Lost); lost.Sign() > 0 && lost.MantExp(nil) > least+24 {
			t.Errorf("a cut at 2^%d loses %v", least, lost)
		}
		for _, outcome := range exact.Outcomes {
			missed[outcome.Name] = new(big.Rat).Set(outcome.Exact())
		}
		for ending, chance := range totals.Endings {
			if counting && ending.Outcome != query.Excluded {
				ending.Outcome = strconv.Itoa(ending.Count)
			}
			if missed[ending.Outcome] == nil {
				t.Fatalf("%v cannot happen", ending)
			}
			missed[ending.Outcome].Sub(missed[ending.Outcome], chance)
		}
		for outcome, chance := range missed {
			if chance.Sign() < 0 || chance.Cmp(totals.Lost) > 0 {
				t.Errorf("%s is missed by %s, with %s lost", outcome, chance.FloatString(50), totals.Lost.FloatString(50))
			}
		}
		for reward := 0; reward < len(shape.Rewards) && !counting; reward++ {
			left := 0.0
			for state := range matrix.States {
				left = max(left, shape.Frontier.RewardLeft(state, reward))
			}
			missed := new(big.Rat).Sub(exact.Expected[reward].Exact(), totals.Earned[reward])
			most := new(big.Rat).SetFloat64(min(left, 1e20)) // a mean with no bound must still come close
			if missed.Sign() < 0 && !slices.Contains(shape.Signed, shape.Rewards[reward]) || missed.Abs(missed).Cmp(most.Mul(most, totals.Lost)) > 0 {
				t.Errorf("%s is missed by %s, past %s", shape.Rewards[reward], missed.FloatString(50), most.FloatString(50))
			}
		}
	}
	return true
}

func TestTurnsEncloseTheFractions(t *testing.T) {
	used := eachCountdown(t, func(t *testing.T, _ uint64, g *Game) bool {
		if g.MayChoose() && g.own.Horizon() != nil {
			t.Error("a strategy would not see the true counter")
		}
		return enclosedByTurns(t, g.own, false, fitsAndEnds(t, g.own))
	})
	if t.Log(used); used[0] < *randomGames/20 || slices.Min(used[:]) == 0 {
		t.Errorf("only %v games were taken by turns", used)
	}
}

func TestTurnsAnswerQuestions(t *testing.T) {
	texts := []string{"cards", "gold", "left", "items given cards > 3", "cards given held > 0", "min(cards, 4) + purse", "spare"}
	used := eachCountdown(t, func(t *testing.T, seed uint64, g *Game) bool {
		question, err := query.Distribution(texts[seed%uint64(len(texts))], g)
		if err != nil {
			t.Fatal(err)
		}
		values, err := question.Model()
		if err != nil {
			return false
		}
		m, counting := values, question.Term().Counts
		if counting {
			m, _ = question.EarningModel()
		}
		return enclosedByTurns(t, m, counting, fitsAndEnds(t, values))
	})
	if t.Log(used); used[0] < *randomGames/20 || slices.Min(used[:]) == 0 {
		t.Errorf("only %v questions were taken by turns", used)
	}
}

func TestSplitModelsHaveTheSameFractions(t *testing.T) {
	used := eachCountdown(t, func(t *testing.T, _ uint64, g *Game) bool {
		parts, whole := g.own.Split(), fitsAndEnds(t, g.own)
		if parts == nil || whole == nil {
			return false
		}
		texts := func(list []solver.Named) (all []string) {
			for _, named := range list {
				all = append(all, named.Name+" "+named.Exact().RatString())
			}
			return slices.Sorted(slices.Values(all))
		}
		var means []solver.Named
		for _, part := range parts {
			result := fitsAndEnds(t, part)
			if means = append(means, result.Expected...); !slices.Equal(texts(result.Outcomes), texts(whole.Outcomes)) {
				t.Errorf("a part has %v, and the whole %v", texts(result.Outcomes), texts(whole.Outcomes))
			}
		}
		if !slices.Equal(texts(means), texts(whole.Expected)) {
			t.Errorf("the parts have %v, and the whole %v", texts(means), texts(whole.Expected))
		}
		return true
	})
	if t.Log(used); used[0] < *randomGames/50 || slices.Min(used[:]) == 0 {
		t.Errorf("only %v games were split", used)
	}
}

func TestWhatIsACountdown(t *testing.T) {
	const loop = "left = 50\nwhile left > 0:\n  left -= 1\n  x = roll('d6')\n"
	turns := map[string]int{
		"for i in range(3, 80, 2):\n  print(i, roll('d6'))\n":                     39,
		"for _ in range(20):\n  for _ in range(30):\n    roll('d6')\n":            20,
		"n = roll('d6')\nwhile n < 41:\n  n += 1\n  roll('d6')\n":                 40,
		"for i in range(50):\n  if roll('d100') < i:\n    end('a')\n":             0,
		"n = roll('d2') + 50\nwhile n > 0:\n  n -= 1\n":                           0,
		"while chance(0.5):\n  n = 50\n  while n:\n    n -= 1\n    chance(0.5)\n": 0,
	}
	for _, harmless := range []string{"", "  if x == 6:\n    left += 1\n", "  print(left)\n", "  if left == 7:\n    end('a')\n"} {
		turns[loop+harmless] = 50
	}
	for _, spoiling := range []string{"  if x == 6:\n    left = 0\n", "  if x == left % 7:\n    end('a')\n", "end(str(left))\n"} {
		turns[loop+spoiling] = 0
	}
	for text, want := range turns {
		g, err := newGame(text, Start{})
		if err != nil {
			t.Fatal(err)
		}
		got := 0
		if horizon := g.own.Horizon(); horizon != nil {
			got = horizon.Turns
		}
		if got != want {
			t.Errorf("%d turns, not %d, in\n%s", got, want, text)
		}
	}
}

// Nothing here is left to chance, so the means are as large as they can be: gold grows as the square of the rounds.
func TestBoundsAllowForEveryTurn(t *testing.T) {
	const rounds = 30_000
	for _, loop := range []string{"left = %d\nwhile left > 0:\n  left -= 1\n", "for _ in range(%d):\n"} {
		for _, event := range []string{"roll('d2')", "choose(1, 2)"} {
			g, err := newGame("gold = 0\nwage = 0\n"+fmt.Sprintf(loop, rounds)+"  "+event+"\n  wage += 1\n  gold += wage\n", Start{})
			if err != nil {
				t.Fatal(err)
			}
			asked, err := g.track([]query.Need{{Quantity: query.Quantity{Name: "gold"}, Ceiling: query.Unbounded}})
			if err != nil {
				t.Fatal(err)
			}
			start := func(t *tracker) model.State { return t.starts[0].Moment.Pack(make(model.State, t.words)) }
			const gold = rounds * (rounds + 1) / 2
			for i, ratio := range []float64{
				g.own.rewardLeft(start(g.own), 0) / gold, asked.MeanAtMost(start(asked), 0) / gold, asked.MomentAtMost(start(asked), 0, 2) / (gold * gold),
			} {
				if !(ratio >= 1 && ratio < 1e8) {
					t.Errorf("bound %d is %v times the truth, with %s in %q", i, ratio, event, loop)
				}
			}
			if slices.Contains(g.Outcomes(), model.Endless) {
				t.Errorf("%q is taken to have endless runs", loop)
			}
		}
	}
}
