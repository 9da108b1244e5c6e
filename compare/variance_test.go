package compare

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

func checkVariances(t *testing.T, want map[string]string, args ...string) {
	t.Helper()
	answer, tolerance := askEach(t, "--by", want, args)
	for _, d := range answer.Distributions {
		agrees(t, d.Name, d.Variance, want[d.Name], tolerance)
	}
}

func contains(n solver.Number, value *big.Rat) bool {
	lower, upper := n.Bounds()
	return !n.IsInf() && lower.Cmp(value) <= 0 && (upper == nil || upper.Cmp(value) >= 0)
}

func TestVariancesOfGeometricLengths(t *testing.T) {
	for _, flags := range [][]string{nil, {"--exact"}} {
		checkVariances(t, map[string]string{
			"cards": "2", "count(Gem)": "2", "cards given cards > 3": "2", "count(Void)": "0", "min(cards, 2)": "1/4", "7": "0",
		}, append([]string{deckFile(t, coinDeck)}, flags...)...)
		checkVariances(t, map[string]string{"steps": "2", "steps given lost": "2", "x": "32/9"}, append([]string{prismFile(t, tries)}, flags...)...)
		checkVariances(t, map[string]string{"turns": "30"}, append([]string{gameFile(t, "turns = 1\nwhile roll('d6') < 6:\n\tturns += 1\n")}, flags...)...)
	}
	checkVariances(t, map[string]string{"debt": "8", "1000000 + steps": "2"}, prismFile(t, tries))
}

// A fair gambler with k of n coins plays for k(n-k) steps on average, with a variance of that times (k² + (n-k)² - 2)/3.
func TestTheVarianceOfGamblersRuin(t *testing.T) {
	ruin := func(k, n int) string {
		return prismFile(t, fmt.Sprintf("dtmc\nmodule m\nx : [0..%d] init %d;\n[] x>0 & x<%[1]d -> 1/2 : (x'=x+1) + 1/2 : (x'=x-1);\nendmodule\n", n, k))
	}
	checkVariances(t, map[string]string{"steps": "392", "x": "21"}, ruin(3, 10), "--exact")
	checkVariances(t, map[string]string{"steps": "99800", "x": "300"}, ruin(10, 40))
	variance := mustSolveDeck(t, ruin(3, 10), "--by", "steps", "--digits", "60").Distributions[0].Variance
	if !variance.Holds(60) || !contains(variance, big.NewRat(392, 1)) {
		t.Errorf("got %v", variance)
	}
}

func TestAVarianceKeepsItsDigitsFarFromZero(t *testing.T) {
	checkVariances(t, map[string]string{"x": "35/12", "-x": "35/12", "x - x": "0", "k": "0"},
		gameFile(t, "x = 1000000000000000000 + roll('d6')\nk = 1000001\n"))
	// 500 steps, and then more that are geometric, with a chance q of 1e-30 to go on. The variance is q/(1-q)².
	path := prismFile(t, "dtmc\nmodule m\nx : [0..500];\n[] x<499 -> (x'=x+1);\n[] x=499 -> 1e-30 : true + 1-1e-30 : (x'=500);\nendmodule\n")
	agrees(t, "a length that is all but fixed", mustSolveDeck(t, path, "--by", "steps").Distributions[0].Variance, "1e-30", "1e-59")
}

func TestVariancesAreThoseOfTheMeans(t *testing.T) {
	for _, args := range [][]string{
		{"cards", "", "srd22", "--set", "draws=2"}, {"count(good)", " given safe", "challenge", "--set", "draws=3"}, {"wishes", "", "challenge", "--set", "draws=3"},
		{"cards", "", "challenge", "--digits", "6"}, {"rounds", " given gnoll", "../examples/fighter-gnoll.yaml"}, {"hp(Gnoll)", "", "../examples/fighter-gnoll.yaml"},
	} {
		x, given := args[0], args[1]
		answer := mustSolveDeck(t, append(args[2:], "--by", x+given, "--mean", x+" * "+x+given)...)
		d := answer.Distributions[0]
		gap := meanNamed(t, answer, x+" * "+x+given).Sub(d.Mean.Mul(d.Mean)).Sub(d.Variance)
		if lower, upper := gap.Bounds(); !d.Variance.Holds(6) || lower.Sign() > 0 || upper.Sign() < 0 {
			t.Errorf("%v: the variance %v is off by %v", args, d.Variance, gap)
		}
	}
}

// The turns are geometric. The chain is infinite, since x is tested.
const climbing = "x = 0\nturns = 0\ngold = 0\nwhile chance(0.75):\n\tx += 1\n\tturns += 1\n\tgold += roll('d3')\n\tif x % 2 == 3:\n\t\tend('never')\n"

func TestBoundsOnAnInfiniteChainHoldTheVariance(t *testing.T) {
	deck, game := deckFile(t, fourCards), gameFile(t, climbing)
	for _, c := range []struct{ path, by, want string }{
		{deck, "cards", "2"}, {deck, "count(Sun)", "3/4"}, {deck, "intelligence", "3/4"}, {deck, "cards given void", "2"}, {deck, "count(Pit)", "1/4"},
		{deck, "count(Sun) - count(Gem)", "1"}, {deck, "1000000 + intelligence", "3/4"},
		// In the first most of the count lies before the frontier, and in the others after it.
		{deckFile(t, "cards:\n  Sun: {intelligence: 1}\n  Void: {ends: true, copies: 9}\n"), "cards", "10/81"},
		{deckFile(t, "cards:\n  Sun: {intelligence: 1, copies: 19}\n  Void: {ends: true}\n"), "cards", "380"},
		{gameFile(t, strings.Replace(climbing, "0.75", "0.95", 1)), "turns", "380"},
		{game, "turns", "12"}, {game, "x", "12"}, {game, "gold", "50"}, {gameFile(t, "x = roll('d6!')\n"), "x", "266/25"},
		{gameFile(t, "x = 0\nwhile chance(0.5):\n\tx += roll('d2!')\n"), "x", "26"}, {gameFile(t, "x = roll('3-d4!')\n"), "x", "70/9"},
	} {
		checkVariances(t, map[string]string{c.by: c.want}, c.path)
		want, _ := new(big.Rat).SetString(c.want)
		for _, states := range []int{8, 15, 30, 60, 120, 500} {
			answer, err := solveDeck(t, c.path, "--by", c.by, "--max-states", strconv.Itoa(states))
			if answer == nil {
				t.Fatal(err)
			}
			d := answer.Distributions[0]
			if _, upper := d.Variance.Bounds(); len(d.Rows) > 0 && (upper == nil || !contains(d.Variance, want)) {
				t.Errorf("%s in %d states: got %v; want %s", c.by, states, d.Variance, c.want)
			}
		}
	}
}

func TestAVarianceWithNoBoundIsNoLimit(t *testing.T) {
	path := deckFile(t, "cards:\n  Sun: {intelligence: 1}\n  Skull: {threat: instant}\n")
	for _, d := range mustSolveDeck(t, path, "--by", "intelligence", "--by", "1 - intelligence").Distributions {
		if lower, upper := d.Variance.Bounds(); upper != nil || !contains(d.Variance, big.NewRat(2, 1)) || lower.Cmp(big.NewRat(1999, 1000)) < 0 {
			t.Errorf("%s: the variance of 2 is %v", d.Name, d.Variance)
		}
	}
}

// Whatever limit the rows and the mean fit in, the variance does not make an error of it.
func TestAVarianceNeverMeetsALimit(t *testing.T) {
	path, short := deckFile(t, fourCards), 0
	for states := 100; states < 300; states += 10 {
		answer, err := solveDeck(t, path, "--by", "1000000000000 + intelligence", "--max-states", strconv.Itoa(states))
		d := answer.Distributions[0]
		if d.Rest == nil || !d.Rest.Holds(10) || d.Variance.Holds(10) {
			continue
		}
		if short++; err != nil {
			t.Errorf("%d states: %v", states, err)
		}
	}
	if short == 0 {
		t.Error("no limit fell between the rows and the variance")
	}
}

func TestEndlessRunsCountInAVarianceAsInAMean(t *testing.T) {
	path := prismFile(t, halfEndless+`
label "home" = x=1;
rewards "cost" true : 2; endrewards
rewards "tries" true : 1; endrewards
`)
	checkVariances(t, map[string]string{"cost": "8", "tries": "2", "steps given home": "2", "home": "1/4", "4 * endless": "4"}, path)
	if variance := mustSolveDeck(t, path, "--by", "steps").Distributions[0].Variance; !variance.IsInf() {
		t.Errorf("got %v", variance)
	}
}

// denseSolve solves v = r + Pv by Gauss-Jordan elimination, for a chain that always ends.
func denseSolve(rows [][]*big.Rat, earned func(state int) *big.Rat) []*big.Rat {
	n := len(rows)
	a := make([][]big.Rat, n)
	for i := range a {
		a[i] = make([]big.Rat, n+1)
		a[i][i].SetInt64(1)
		a[i][n].Set(earned(i))
		for j, chance := range rows[i] {
			a[i][j].Sub(&a[i][j], chance)
		}
	}
	for pivot := range a {
		for i := range a {
			factor := new(big.Rat).Quo(&a[i][pivot], &a[pivot][pivot])
			for j := 0; j <= n && i != pivot; j++ {
				a[i][j].Sub(&a[i][j], new(big.Rat).Mul(factor, &a[pivot][j]))
			}
		}
	}
	v := make([]*big.Rat, n)
	for i := range v {
		v[i] = new(big.Rat).Quo(&a[i][n], &a[i][i])
	}
	return v
}

// denseVariance is that of the total of some amounts, among the runs that end in the last state.
func denseVariance(rows [][]*big.Rat, amounts []int64) *big.Rat {
	times := func(n int64, x *big.Rat) *big.Rat { return new(big.Rat).Mul(big.NewRat(n, 1), x) }
	chance := denseSolve(rows, func(s int) *big.Rat { return big.NewRat(int64((s+1)/len(rows)), 1) })
	first := denseSolve(rows, func(s int) *big.Rat { return times(amounts[s], chance[s]) })
	second := denseSolve(rows, func(s int) *big.Rat {
		return new(big.Rat).Sub(times(2*amounts[s], first[s]), times(amounts[s]*amounts[s], chance[s]))
	})
	mean, square := new(big.Rat).Quo(first[0], chance[0]), new(big.Rat).Quo(second[0], chance[0])
	return square.Sub(square, mean.Mul(mean, mean))
}

// randomRows has two endings, which are the last states and which every other state can reach at once.
func randomRows(random *rand.Rand, states int) [][]*big.Rat {
	rows := make([][]*big.Rat, states)
	for from := range states - 2 {
		weights, total := make([]int64, states), int64(0)
		for to := range weights {
			if to >= states-2 || random.IntN(2) == 0 {
				weights[to] = 1 + random.Int64N(5)
			}
			total += weights[to]
		}
		for _, weight := range weights {
			rows[from] = append(rows[from], big.NewRat(weight, total))
		}
	}
	return rows
}

func TestVariancesMatchADenseSolve(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 9))
		rows := randomRows(random, 3+random.IntN(5))
		amounts := make([]int64, len(rows))
		for state := range amounts {
			// Even seeds give a count, and odd ones a signed total, which is kept in the state.
			amounts[state] = random.Int64N(2+2*int64(seed%2)) - int64(seed%2)
		}
		variant, err := NewVariant("random", func(map[string]string) (model.Model, error) {
			return model.Definition[int]{Rewards: []string{"gold"}, Signed: []string{"gold"}[:seed%2], Step: func(from int, next *model.Next[int]) {
				if next.Earn("gold", big.NewRat(amounts[from], 1)); rows[from] == nil {
					next.Stop([]string{"won", "lost"}[len(rows)-1-from])
				}
				for to, chance := range rows[from] {
					next.To(to, chance)
				}
			}}.Model(), nil
		})
		if err != nil {
			t.Fatal(err)
		}
		want := denseVariance(rows, amounts)
		for _, options := range []solver.Options{{Digits: 3}, {Digits: 14}, {Digits: 10, Exact: seed%2 == 0}} {
			answer, err := variant.Solve(t.Context(), Questions{By: []string{"gold given won"}}, options)
			if err != nil {
				t.Fatal(err)
			}
			got := answer.Distributions[0].Variance
			if !contains(got, want) || want.Sign() > 0 && !got.Holds(options.Digits) || options.Exact && got.Exact() == nil {
				t.Errorf("seed %d, %d digits: got %v; want %v", seed, options.Digits, got, want)
			}
		}
	}
}
