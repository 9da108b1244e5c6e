package solver_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"fates/model"
	"fates/solver"
)

var endlessValues = map[solver.EndlessValue]extended{
	solver.EndlessZero: {value: new(big.Rat)}, solver.EndlessOne: {value: big.NewRat(1, 1)}, solver.EndlessInfinite: {new(big.Rat), 1},
}

func signOf(aim solver.Aim) int { return 1 - 2*int(aim) }

// seeds is how many random games of each kind are tried. FATES_SEEDS asks for more.
func seeds(usual int) uint64 {
	asked, _ := strconv.Atoi(os.Getenv("FATES_SEEDS"))
	return uint64(max(usual, asked))
}

func checkExtended(t *testing.T, name string, got solver.Number, want extended, options solver.Options) {
	t.Helper()
	if want.sign == 0 {
		check(t, name, got, want.value, options)
	} else if !got.IsInf() || !want.isIn(got) {
		t.Errorf("%s = %v; want %v", name, got, want)
	}
}

// checkStrategy holds each side's picks against the other's best reply. Where the value can be raised without limit, no picks earn it.
func (a *arena) checkStrategy(t *testing.T, strategy func(int) int, values []solver.Number, sign int, endless extended, unlimited []bool) {
	t.Helper()
	picks := make([]int, len(a.moves))
	for state := range picks {
		picks[state] = strategy(state)
	}
	lists := [][]extended{a.play(picks).values(endless), a.bestReply(picks, true, -sign, endless), a.bestReply(picks, false, sign, endless)}
	for i, earned := range lists {
		for state, value := range earned {
			if unlimited[state] && value.sign != 0 || !unlimited[state] && !value.isIn(values[state]) {
				t.Errorf("from state %d the picks %v earn %v in case %d, not %v", state, picks, value, i, values[state])
			}
		}
	}
}

// best is the optimum, with the states marked where it is infinite though no strategy is.
func (a *arena) best(sign int, endless extended, kind arenaKind) (want []extended, unlimited []bool) {
	want, unlimited = a.optimum(sign, endless), make([]bool, len(a.moves))
	if endless.sign == -sign && !kind.rival {
		unlimited = a.unlimited(sign, want)
	}
	for state := range want {
		if unlimited[state] {
			want[state].sign = sign
		}
	}
	return want, unlimited
}

var arenaCases = map[string]struct {
	arenaKind
	endless solver.EndlessValue
}{
	"chance":             {arenaKind{}, solver.EndlessZero},
	"safety":             {arenaKind{}, solver.EndlessOne},
	"signed endings":     {arenaKind{signed: true}, solver.EndlessZero},
	"total":              {arenaKind{rewards: true}, solver.EndlessZero},
	"until":              {arenaKind{rewards: true}, solver.EndlessInfinite},
	"signed until":       {arenaKind{rewards: true, signed: true}, solver.EndlessInfinite},
	"rival":              {arenaKind{rival: true}, solver.EndlessZero},
	"rival safety":       {arenaKind{rival: true}, solver.EndlessOne},
	"rival signed":       {arenaKind{rival: true, signed: true}, solver.EndlessZero},
	"rival total":        {arenaKind{rival: true, rewards: true}, solver.EndlessZero},
	"rival signed until": {arenaKind{rival: true, rewards: true, signed: true}, solver.EndlessInfinite},
}

func TestOptimaAreThoseOfEnumeratedStrategies(t *testing.T) {
	for name, c := range arenaCases {
		for seed := range seeds(25) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				random, kind, aim := rand.New(rand.NewPCG(seed, 14)), c.arenaKind, solver.Aim(seed%2)
				kind.stiffness = []int{0, 0, 0, 30, 70, 400}[random.IntN(6)]
				a, endless := randomArena(random, 2+random.IntN(4), kind), endlessValues[c.endless]
				chain := build(t, a)
				kind.rival = chain.HasRival()
				isRefused := kind.rival && kind.rewards && a.canBeEndless(endless.sign == 0)
				want, unlimited := a.best(signOf(aim), endless, kind)
				for _, options := range []solver.Options{{Digits: 1}, {Digits: 10}, {Digits: 60}, {Exact: true}} {
					got, err := solver.Optimize(t.Context(), chain, arenaMeasure(chain, c.endless), aim, a.everyState(), options)
					if isRefused != errors.Is(err, solver.ErrEndlessPlay) || err != nil && !isRefused {
						t.Fatalf("refused: %t, with %v", isRefused, err)
					} else if isRefused {
						return
					}
					for state, value := range got.Values {
						checkExtended(t, fmt.Sprint("state ", state), value, want[state], options)
					}
					a.checkStrategy(t, got.Strategy, got.Values, signOf(aim), endless, unlimited)
				}
			})
		}
	}
}

// stepped is the optimum of so many steps, by the recurrence in fractions.
func (a *arena) stepped(steps, sign int, after []*big.Rat) []*big.Rat {
	for range steps {
		next := append([]*big.Rat(nil), a.finals...)
		for state, moves := range a.moves {
			for i, move := range moves {
				sum := new(big.Rat).Set(move.reward)
				for to, chance := range move.row {
					sum.Add(sum, new(big.Rat).Mul(chance, after[to]))
				}
				if i == 0 || (sum.Cmp(next[state]) == sign) != a.rivals[state] {
					next[state] = sum
				}
			}
		}
		after = next
	}
	return after
}

func TestBoundedOptimaFollowTheRecurrence(t *testing.T) {
	for seed := range seeds(60) {
		random, aim := rand.New(rand.NewPCG(seed, 15)), solver.Aim(seed%2)
		kind := arenaKind{rival: seed%3 == 0, rewards: seed%5 < 2, signed: seed%5 == 0}
		a, steps := randomArena(random, 4, kind), random.IntN(30)
		chain := build(t, a)
		measure, after := arenaMeasure(chain, solver.EndlessZero), make([]*big.Rat, len(a.moves))
		for state := range after {
			after[state] = chain.Fractions().Rat(chain.Reward(0, state))
		}
		if then := measure; !kind.rewards && seed%4 == 0 {
			measure.Then = &then
			for state, value := range a.optimum(signOf(aim), endlessValues[solver.EndlessZero]) {
				after[state] = value.value
			}
		}
		measure.Bounded, measure.Steps = true, steps
		for _, options := range []solver.Options{{Digits: 10}, {Exact: true}} {
			got, err := solver.Optimize(t.Context(), chain, measure, aim, a.everyState(), options)
			if err != nil || got.Strategy != nil {
				t.Fatal(seed, err)
			}
			for state, want := range a.stepped(steps, signOf(aim), after) {
				check(t, fmt.Sprint("seed ", seed, ", state ", state), got.Values[state], want, options)
			}
		}
	}
}

// coins lets a player flip a fair coin or a biased one until heads.
func coins(flipped bool, next *model.Next[bool]) {
	if flipped {
		next.Stop("heads")
		return
	}
	for _, sides := range []int64{2, 3} {
		next.Choose(fmt.Sprint("d", sides))
		next.To(true, big.NewRat(1, sides))
		next.To(false, big.NewRat(sides-1, sides))
	}
}

func TestABoundedOptimumStopsOnceItStands(t *testing.T) {
	chain := build(t, model.Define(false, coins))
	measure := solver.Measure{Each: func(int) model.Fraction { return model.One }, Bounded: true, Steps: 1 << 50}
	got, err := solver.Optimize(t.Context(), chain, measure, solver.Maximize, []int{0}, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	check(t, "flips", got.Values[0], big.NewRat(3, 1), solver.Options{Digits: 10})
}
