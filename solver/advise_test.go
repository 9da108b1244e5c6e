package solver_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

// withStart is an arena that starts in state 0.
type withStart struct{ *arena }

func (w withStart) NewStepper(fractions *model.Fractions) model.Stepper {
	return startStepper{w.arena.NewStepper(fractions)}
}

type startStepper struct{ model.Stepper }

func (startStepper) Start(add func(model.State, model.Fraction) error) error {
	return add(model.State{0}, model.One)
}

// goal is the arena's score, as a reward or else as the values of its outcomes.
func (a *arena) goal(aim solver.Aim, endless *big.Rat) (solver.Goal, extended) {
	if endless == nil {
		return solver.Goal{Aim: aim, Rewards: map[string]*big.Rat{"score": big.NewRat(1, 1)}}, extended{new(big.Rat), -signOf(aim)}
	}
	goal := solver.Goal{Aim: aim, Outcomes: map[string]*big.Rat{model.Endless: endless}}
	for state, final := range a.finals {
		goal.Outcomes[outcomeOf(state)] = final
	}
	return goal, extended{value: endless}
}

func TestAdviceIsThatOfEnumeratedStrategies(t *testing.T) {
	for seed := range seeds(200) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, aim := rand.New(rand.NewPCG(seed, 16)), solver.Aim(seed%2)
			kind := arenaKind{rewards: seed%4 < 2, signed: true, stiffness: 70 * (random.IntN(4) / 3)}
			var worth *big.Rat
			if !kind.rewards {
				worth, kind.rival = big.NewRat(random.Int64N(9)-4, 4), random.IntN(3) > 0
			}
			a := randomArena(random, 2+random.IntN(4), kind)
			goal, endless := a.goal(aim, worth)
			want, unlimited := a.best(signOf(aim), endless, kind)
			options := solver.Options{Digits: 10, Exact: random.IntN(2) == 0}
			advice, err := solver.Advise(t.Context(), withStart{a}, goal, options)
			if isDoomed := want[0].sign == -signOf(aim); isDoomed != errors.Is(err, solver.ErrNoStrategy) || err != nil && !isDoomed {
				t.Fatalf("the best is %v, but the error is %v", want[0], err)
			} else if isDoomed {
				return
			}
			checkExtended(t, "the best", advice.Value, want[0], options)
			picks := make([]int, len(a.moves))
			for number := range advice.Chain.States() {
				state := advice.Chain.State(number)[0]
				picks[state] = advice.Choice(number)
				for i, option := range advice.Options(number) {
					worth := a.moves[state][i].worth(want, endless.sign)
					if !worth.isIn(option.Worth) || worth.cmp(want[state]) == 0 && !option.Tied || options.Exact && worth.cmp(want[state]) != 0 && option.Tied {
						t.Errorf("state %d has the option %v; it is worth %v, and the best %v", state, option, worth, want[state])
					}
				}
			}
			if earned := a.play(picks).values(endless)[0]; unlimited[0] && earned.sign != 0 || !unlimited[0] && !earned.isIn(advice.Value) {
				t.Errorf("the strategy earns %v, not %v", earned, advice.Value)
			}
		})
	}
}

func TestAPartOfAGameEnclosesTheOptimum(t *testing.T) {
	for seed := range seeds(200) {
		random, aim := rand.New(rand.NewPCG(seed, 19)), solver.Aim(seed%2)
		kind := arenaKind{rewards: seed%4 < 2, signed: seed%3 == 0}
		var worth *big.Rat
		if !kind.rewards {
			worth, kind.rival = big.NewRat(random.Int64N(9)-4, 4), random.IntN(2) > 0
		}
		a, limits := randomArena(random, 4, kind), model.Limits{MaxStates: 3 + random.IntN(3)}
		goal, endless := a.goal(aim, worth)
		want, _ := a.best(signOf(aim), endless, kind)
		advice, err := solver.Advise(t.Context(), withStart{a}, goal, solver.Options{Limits: limits})
		if errors.Is(err, solver.ErrNoStrategy) && want[0].sign == -signOf(aim) {
			continue
		}
		if advice == nil || !want[0].isIn(advice.Value) {
			t.Fatalf("seed %d: got %v, with %v; want %v", seed, advice, err, want[0])
		}
		chain, _ := model.Build(t.Context(), withStart{a}, limits)
		if kind.rewards {
			endless = endlessValues[solver.EndlessInfinite]
			want, _ = a.best(signOf(aim), endless, kind)
			got, err := solver.Optimize(t.Context(), chain, arenaMeasure(chain, solver.EndlessInfinite), aim, []int{0}, solver.Options{})
			if err != nil || !want[0].isIn(got.Values[0]) {
				t.Fatalf("seed %d: got %v, with %v; want %v", seed, got, err, want[0])
			}
		}
	}
}

// worth is that of making a move once. Where infinities meet, that of an endless run counts.
func (m arenaMove) worth(values []extended, endlessSign int) extended {
	sum := extended{value: new(big.Rat).Set(m.reward)}
	for to, chance := range m.row {
		if values[to].sign == 0 {
			sum.value.Add(sum.value, new(big.Rat).Mul(chance, values[to].value))
		} else if sum.sign != endlessSign {
			sum.sign = values[to].sign
		}
	}
	return sum
}

func TestTheFirstTiedChoiceThatMakesProgressIsTaken(t *testing.T) {
	rooms := map[string][]string{"hall": {"trap", "attic", "exit"}, "attic": {"attic", "hall", "exit", "door"}, "door": {"exit"}}
	house := model.Define("hall", func(room string, next *model.Next[string]) {
		if rooms[room] == nil {
			next.Stop(room)
		}
		for _, to := range rooms[room] {
			next.Choose(to)
			next.To(to, big.NewRat(1, 1))
		}
	})
	advice, err := solver.Advise(t.Context(), house, solver.Goal{Outcomes: map[string]*big.Rat{"exit": big.NewRat(1, 1)}}, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for room, want := range map[string]string{"hall": "attic", "attic": "exit"} {
		state, err := model.NumberOf(advice.Chain, room)
		if got := advice.Options(state)[advice.Choice(state)].Name; err != nil || got != want {
			t.Errorf("from the %s the advice is %s; %v", room, got, err)
		}
	}
	if _, err := model.NumberOf(advice.Chain, "cellar"); err == nil {
		t.Error("found a state that there is not")
	}
}

// cut is a model with a frontier.
type cut struct {
	model.Model
	frontier model.Frontier
}

func (c cut) Shape() model.Shape {
	shape := c.Model.Shape()
	shape.Frontier = &c.frontier
	return shape
}

// digger is on a level, or has left at -1. It finds 1 gold a level, at a risk of 1/2 with a spade or 3/4 with a pick.
// The first spade leads to levels that are numbered differently, so that the frontier breaks the tie between the two.
func digger(left float64) model.Model {
	step := func(level int, next *model.Next[int]) {
		if level < 0 {
			next.Stop("out")
			return
		}
		for _, tool := range []struct {
			name   string
			safe   int64
			levels int
		}{{"pick", 1, 1}, {"long spade", 2, 3}, {"spade", 2, 1}} {
			next.Choose(tool.name)
			next.Earn("gold", big.NewRat(1, 1))
			next.To(level+tool.levels, big.NewRat(tool.safe, 4))
			next.To(-1, big.NewRat(4-tool.safe, 4))
		}
	}
	return cut{
		model.Definition[int]{Step: step, Rewards: []string{"gold"}}.Model(),
		model.Frontier{Infinite: "limit the levels", RewardLeft: func(model.State, int) float64 { return left }},
	}
}

func gold(aim solver.Aim, weight int64) solver.Goal {
	return solver.Goal{Aim: aim, Rewards: map[string]*big.Rat{"gold": big.NewRat(weight, 1)}}
}

func TestAdviceOnAnInfiniteGame(t *testing.T) {
	for _, c := range []struct {
		goal   solver.Goal
		want   *big.Rat
		choice int
	}{
		{gold(solver.Maximize, 3), big.NewRat(6, 1), 1}, {gold(solver.Minimize, -1), big.NewRat(-2, 1), 1},
		{gold(solver.Minimize, 1), big.NewRat(4, 3), 0}, {gold(solver.Maximize, -3), big.NewRat(-4, 1), 0},
	} {
		options := solver.Options{Digits: 12}
		advice, err := solver.Advise(t.Context(), digger(2.3), c.goal, options)
		if err != nil {
			t.Fatal(err)
		}
		check(t, "the best", advice.Value, c.want, options)
		if first := advice.Options(0); advice.Choice(0) != c.choice || first[0].Tied == first[1].Tied || first[1].Tied != first[2].Tied {
			t.Errorf("the advice is %d of %v", advice.Choice(0), first)
		}
		played, err := solver.Explore(t.Context(), advice.Model(), solver.Options{Digits: 8})
		if err != nil {
			t.Fatal(err)
		}
		if got := find(played.Expected, "gold").Mul(solver.Exactly(c.goal.Rewards["gold"])); math.Abs(got.Float64()-advice.Value.Float64()) > 1e-7 {
			t.Errorf("the strategy earns %v, not %v", got, advice.Value)
		}
	}
}

func TestWithoutABoundBeyondTheFrontierOneSideIsOpen(t *testing.T) {
	options := solver.Options{Limits: model.Limits{MaxStates: 500}}
	most, err := solver.Advise(t.Context(), digger(math.Inf(1)), gold(solver.Maximize, 1), options)
	if lower, upper := most.Value.Bounds(); !model.IsLimit(err) || upper != nil || most.Value.IsInf() || lower.FloatString(6) != "2.000000" {
		t.Errorf("the most is %v, with %v", most.Value, err)
	}
	least, err := solver.Advise(t.Context(), digger(math.Inf(1)), gold(solver.Minimize, -1), options)
	if lower, upper := least.Value.Bounds(); !model.IsLimit(err) || lower != nil || upper.FloatString(6) != "-2.000000" || least.Choice(0) == 0 {
		t.Errorf("the least is %v, with %v", least.Value, err)
	}
	costs, err := solver.Advise(t.Context(), digger(math.Inf(1)), gold(solver.Maximize, -1), options)
	if lower, _ := costs.Value.Bounds(); !model.IsLimit(err) || lower != nil || costs.Value.IsInf() || costs.Choice(0) != 0 {
		t.Errorf("the cheapest is %v, with %v", costs.Value, err)
	}
}

func TestBadGoalsAreNamed(t *testing.T) {
	for want, goal := range map[string]solver.Goal{
		`weighs "silver"`:          {Rewards: map[string]*big.Rat{"silver": new(big.Rat)}},
		`weight for "gold" is nil`: {Rewards: map[string]*big.Rat{"gold": nil}},
		`value for "out" is nil`:   {Outcomes: map[string]*big.Rat{"out": nil}},
		"Maximize or Minimize":     {Aim: 2},
	} {
		if _, err := solver.Advise(t.Context(), digger(2), goal, solver.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}
