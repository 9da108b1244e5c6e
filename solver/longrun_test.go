package solver_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"fates/model"
	"fates/solver"
)

// whole starts a table in every state, so that the chain numbers them as the table does.
type whole struct{ *table }

func (w whole) NewStepper(f *model.Fractions) model.Stepper {
	return wholeStepper{tableStepper{w.table, f}}
}

type wholeStepper struct{ tableStepper }

func (s wholeStepper) Start(add func(model.State, model.Fraction) error) (err error) {
	for state := 0; state < len(s.rows) && err == nil; state++ {
		err = add(model.State{uint64(state)}, model.One)
	}
	return err
}

// reducibleTable has transient states, then closed classes with periods up to 4, and one ending. Its states are shuffled.
func reducibleTable(random *rand.Rand, transient, largest, stiffness int) *table {
	var targets [][]int
	targets = append(targets, nil)
	for range 1 + random.IntN(3) {
		period, first := 1+random.IntN(4), len(targets)
		size := period * (1 + random.IntN(largest/period+1))
		for i := range size {
			row := []int{first + (i+1)%size}
			for range random.IntN(4) {
				row = append(row, first+(i+1+period*random.IntN(size))%size)
			}
			targets = append(targets, row)
		}
	}
	total := len(targets) + transient
	for len(targets) < total {
		row := []int{random.IntN(len(targets))}
		for range random.IntN(4) {
			row = append(row, total-1-random.IntN(transient+2))
		}
		targets = append(targets, row)
	}
	t, shuffled := &table{rows: make([]map[int]*big.Rat, total)}, random.Perm(total)
	for state, row := range targets[1:] {
		weights, sum := map[int]*big.Rat{}, new(big.Rat)
		for _, to := range row {
			if weights[shuffled[to]] == nil {
				weights[shuffled[to]] = new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1+random.Int64N(4)), uint(stiffness*random.IntN(2))))
				sum.Add(sum, weights[shuffled[to]])
			}
		}
		for _, weight := range weights {
			weight.Quo(weight, sum)
		}
		t.rows[shuffled[state+1]] = weights
	}
	return t
}

// textbook answers by the formulas of a first course, in dense fractions.
type textbook struct {
	*table
	leadsTo [][]bool // by target, then source
}

func newTextbook(t *table) textbook {
	book := textbook{table: &table{slices.Clone(t.rows)}}
	for state, row := range t.rows {
		if row == nil {
			book.rows[state] = map[int]*big.Rat{state: rat("1")}
		}
		book.leadsTo = append(book.leadsTo, t.reaches(func(other int) bool { return other == state }))
	}
	return book
}

func (b textbook) class(state int) (members []int32, closed bool) {
	closed = true
	for other := range b.rows {
		if b.leadsTo[other][state] && b.leadsTo[state][other] {
			members = append(members, int32(other))
		} else if b.leadsTo[other][state] {
			closed = false
		}
	}
	return members, closed
}

func (b textbook) period(state int) int {
	period, at := new(big.Int), map[int]bool{state: true}
	for length := range int64(3 * len(b.rows)) {
		next := map[int]bool{}
		for from := range at {
			for to := range b.rows[from] {
				next[to] = true
			}
		}
		if at = next; at[state] {
			period.GCD(nil, nil, period, big.NewInt(length+1))
		}
	}
	return int(period.Int64())
}

// untilClosed is the mean of what transient states earn, and then the first recurrent one.
func (b textbook) untilClosed(gain func(state int, closed bool) *big.Rat) []*big.Rat {
	stopped, isClosed := &table{slices.Clone(b.rows)}, make([]bool, len(b.rows))
	for state := range b.rows {
		if _, isClosed[state] = b.class(state); isClosed[state] {
			stopped.rows[state] = nil
		}
	}
	return stopped.naive(func(state int) *big.Rat { return gain(state, isClosed[state]) })
}

func truthOf(holds bool) *big.Rat { return rat(map[bool]string{false: "0", true: "1"}[holds]) }

// stationary solves the balance equations of a closed class, with its first state's share taken as 1 and then scaled.
func (b textbook) stationary(members []int32) map[int]*big.Rat {
	first, reversed := int(members[0]), &table{make([]map[int]*big.Rat, len(b.rows))}
	for _, to := range members[1:] {
		reversed.rows[to] = map[int]*big.Rat{}
		for _, from := range members {
			if chance := b.rows[from][int(to)]; chance != nil {
				reversed.rows[to][int(from)] = chance
			}
		}
	}
	weights, sum, shares := reversed.naive(func(state int) *big.Rat { return truthOf(state == first) }), new(big.Rat), map[int]*big.Rat{}
	for _, state := range members {
		sum.Add(sum, weights[state])
	}
	for _, state := range members {
		shares[int(state)] = new(big.Rat).Quo(weights[state], sum)
	}
	return shares
}

func (b textbook) after(steps int) []*big.Rat {
	zeros := func() (x []*big.Rat) {
		for range b.rows {
			x = append(x, new(big.Rat))
		}
		return x
	}
	x := zeros()
	x[0].SetInt64(1)
	for range steps {
		next := zeros()
		for from, row := range b.rows {
			for to, chance := range row {
				next[to].Add(next[to], new(big.Rat).Mul(x[from], chance))
			}
		}
		x = next
	}
	return x
}

var fromFirst = []model.Edge{{To: 0, Chance: model.One}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func classify(t testing.TB, chain *model.Chain) *solver.Classes {
	classes, err := solver.Classify(t.Context(), chain)
	must(t, err)
	return classes
}

func checkLongRun(t *testing.T, table *table, all ...solver.Options) {
	book, chain := newTextbook(table), build(t, whole{table})
	classes, everyState := classify(t, chain), make([]int, len(table.rows))
	averages := make([]big.Rat, len(table.rows))
	for class := range classes.Len() {
		first := int(classes.States(class)[0])
		members, closed := book.class(first)
		if !slices.Equal(members, classes.States(class)) || closed != classes.Closed(class) || closed && book.period(first) != classes.Period(class) {
			t.Fatalf("class %v has period %d; want %v, closed %t, period %d", classes.States(class), classes.Period(class), members, closed, book.period(first))
		}
		if !closed {
			continue
		}
		within := book.stationary(members)
		reaches := book.untilClosed(func(state int, _ bool) *big.Rat { return truthOf(within[state] != nil) })
		for state := range averages {
			everyState[state] = state
			for member, share := range within {
				term := new(big.Rat).Mul(reaches[state], share)
				averages[state].Add(&averages[state], term.Mul(term, rewardOf(member)))
			}
		}
		for _, options := range all {
			stationary, shares, err := classes.LongRun(t.Context(), fromFirst, options)
			must(t, err)
			reach, err := classes.Reach(t.Context(), []int{class, class}, options)
			must(t, err)
			for state := range table.rows {
				if within[state] != nil {
					check(t, fmt.Sprint("the stationary share of ", state), stationary.At(state), within[state], options)
					check(t, fmt.Sprint("the long run of ", state), shares.At(state), new(big.Rat).Mul(reaches[0], within[state]), options)
				} else if !classes.Closed(classes.Of(state)) {
					check(t, fmt.Sprint("the reach of ", state), reach[1].At(state), reaches[state], options)
					check(t, fmt.Sprint("the long run of ", state), shares.At(state), new(big.Rat), options)
				}
			}
		}
	}
	score := func(state int) model.Fraction { return chain.Reward(0, state) }
	for _, options := range all {
		got, err := solver.Expect(t.Context(), chain, solver.Measure{Average: score, Final: score}, everyState, options)
		must(t, err)
		for state := range got {
			check(t, fmt.Sprint("the average from ", state), got[state], &averages[state], options)
		}
	}
}

func checkDuration(t *testing.T, table *table, all ...solver.Options) {
	book, classes := newTextbook(table), classify(t, build(t, whole{table}))
	means := book.untilClosed(func(_ int, closed bool) *big.Rat { return truthOf(!closed) })
	// The law of total variance, which is not how the solver finds it.
	variances := book.untilClosed(func(state int, closed bool) *big.Rat {
		sum := new(big.Rat)
		for to, chance := range book.rows[state] {
			gap := new(big.Rat).Sub(means[to], means[state])
			gap.Add(gap, truthOf(!closed))
			sum.Add(sum, gap.Mul(gap.Mul(gap, gap), chance))
		}
		return sum
	})
	for _, options := range all {
		mean, variance, err := classes.Duration(t.Context(), nil, options)
		must(t, err)
		for state := range table.rows {
			check(t, fmt.Sprint("the mean from ", state), mean.At(state), means[state], options)
			check(t, fmt.Sprint("the variance from ", state), variance.At(state), variances[state], options)
		}
	}
}

func TestTheLongRunIsThatOfADenseSolve(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 15))
	for range seeds(60) {
		table := reducibleTable(random, random.IntN(8), 4, 100*random.IntN(2))
		all := []solver.Options{{Exact: true}, {Digits: 10}, {Digits: 1 + random.IntN(60)}}
		checkLongRun(t, table, all...)
		checkDuration(t, table, all...)
	}
}

func TestTheLongRunOfLargeBlocks(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(16, 16))
	// Every state leads to every other, so that these are solved by iteration.
	dense := &table{make([]map[int]*big.Rat, 70)}
	for state := range dense.rows {
		dense.rows[state] = map[int]*big.Rat{}
		for range 64 {
			to := random.IntN(len(dense.rows))
			dense.rows[state][to] = new(big.Rat).Add(rat("1/64"), orZero(dense.rows[state][to]))
		}
	}
	checkLongRun(t, dense, solver.Options{Digits: 10}, solver.Options{Digits: 40}, solver.Options{Exact: true})
	dense.rows[68], dense.rows[69] = nil, nil
	checkLongRun(t, dense, solver.Options{Digits: 10})
	checkDuration(t, dense, solver.Options{Digits: 10})
}

func orZero(value *big.Rat) *big.Rat {
	if value == nil {
		return new(big.Rat)
	}
	return value
}

func TestTheDistributionAfterSomeSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 17))
	for range seeds(40) {
		// Many steps on few states are taken by squaring.
		table, steps := reducibleTable(random, random.IntN(4), 1+random.IntN(2), 0), random.IntN(4)*random.IntN(200)
		chain, want := build(t, whole{table}), newTextbook(table).after(steps)
		for _, options := range []solver.Options{{Exact: true}, {Digits: 10}, {Digits: 40}} {
			got, err := classify(t, chain).After(t.Context(), fromFirst, steps, options)
			must(t, err)
			for state := range want {
				check(t, fmt.Sprint("after ", steps, " steps, state ", state), got.At(state), want[state], options)
			}
		}
	}
}

// With so many digits asked for, only the widening for the chain's own rounding keeps the truth within the bounds.
func TestTheLongRunAllowsForRoundedNumbers(t *testing.T) {
	table := &table{rows: []map[int]*big.Rat{{0: rat("1/2"), 1: rat("1/4"), 3: rat("1/4")}, {1: rat("1/3"), 2: rat("2/3")}, {1: rat("1")}, nil}}
	chain := build(t, skewed{table: table})
	classes := classify(t, chain)
	_, shares, err := classes.LongRun(t.Context(), chain.Initial(), pastTheChain)
	must(t, err)
	reach, err := classes.Reach(t.Context(), []int{classes.Of(1)}, pastTheChain)
	must(t, err)
	mean, variance, err := classes.Duration(t.Context(), nil, pastTheChain)
	must(t, err)
	after, err := classes.After(t.Context(), chain.Initial(), 2, pastTheChain)
	must(t, err)
	for _, c := range []struct {
		got  solver.Number
		want string
	}{{shares.At(1), "3/10"}, {reach[0].At(0), "1/2"}, {mean.At(0), "2"}, {variance.At(0), "2"}, {after.At(0), "1/4"}} {
		if !holdsValue(c.got, rat(c.want)) || !c.got.Holds(40) || c.got.Holds(80) {
			t.Errorf("got %v; want %s to between 40 and 80 digits", c.got, c.want)
		}
	}
}

func TestAStartMustBeADistribution(t *testing.T) {
	chain := build(t, cycle(3, rat("1/4")))
	for _, start := range [][]model.Edge{nil, {{To: 0, Chance: chain.Fractions().Ratio(1, 4)}}, {{To: 3, Chance: model.One}}} {
		_, _, first := classify(t, chain).LongRun(t.Context(), start, solver.Options{})
		if _, second := classify(t, chain).After(t.Context(), start, 0, solver.Options{}); first == nil || second == nil {
			t.Errorf("%v gives %v and %v", start, first, second)
		}
	}
}

// cycle moves on round a circle, and stays where it is with the given chance.
func cycle(states int, stay *big.Rat) model.Model {
	return model.Define(0, func(state int, next *model.Next[int]) {
		next.To(state, stay)
		next.To((state+1)%states, new(big.Rat).Sub(rat("1"), stay))
	})
}

func TestVeryManySteps(t *testing.T) {
	after := func(m model.Model, steps int, options solver.Options) (solver.Vector, error) {
		return classify(t, build(t, m)).After(t.Context(), fromFirst, steps, options)
	}
	round, err := after(cycle(7, rat("0")), 1_000_000_000, solver.Options{Exact: true})
	must(t, err)
	check(t, "a circle", round.At(1_000_000_000%7), rat("1"), solver.Options{Exact: true})

	// A chain too large to square, whose state is its last 11 flips of a coin.
	const states = 1 << 11
	settled, err := after(model.Define(0, func(flips int, next *model.Next[int]) {
		next.To(2*flips%states, rat("1/3"))
		next.To(2*flips%states+1, rat("2/3"))
	}), 1_000_000_000, solver.Options{})
	must(t, err)
	check(t, "a settled chain", settled.At(0), big.NewRat(1, 177147), solver.Options{Digits: 10})

	circle, err := after(cycle(1500, rat("0")), 1_000_000_000, solver.Options{})
	must(t, err)
	check(t, "a circle too large to square", circle.At(1_000_000_000%1500), rat("1"), solver.Options{Digits: 10})

	// It moves so slowly that a test of convergence would stop at once: the chance of no move is 1/e to 8 digits.
	slow, err := after(cycle(20, rat("999999999/1000000000")), 1_000_000_000, solver.Options{})
	must(t, err)
	if got, _, _ := slow.At(0).Decimal(8); got != "0.36787944" {
		t.Errorf("got %s", got)
	}
	if _, err := after(cycle(3, rat("1/10")), 1_000_000, solver.Options{Exact: true}); !model.IsLimit(err) {
		t.Errorf("fractions of a million digits give %v", err)
	}
}

// Two halves each shuffle 12 bits, and runs cross between them at 1e-6 one way and 3e-6 the other. Elimination would fill in, and sweeps crawl.
func TestTheLongRunOfAChainThatNearlyFallsApart(t *testing.T) {
	const half = 1 << 12
	chain := build(t, model.Define(0, func(state int, next *model.Next[int]) {
		crossing := big.NewRat(int64(1+2*(state/half)), 1_000_000)
		next.To(state^half, crossing)
		staying := new(big.Rat).Sub(rat("1"), crossing)
		for bit := range 2 {
			next.To(state&half|(2*state+bit)%half, new(big.Rat).Mul(staying, rat("1/2")))
		}
	}))
	_, shares, err := classify(t, chain).LongRun(t.Context(), chain.Initial(), solver.Options{})
	must(t, err)
	check(t, "the first state", shares.At(0), big.NewRat(3, 4*half), solver.Options{Digits: 10})
}

// birthDeath drifts towards 0. If it ends, it does so at either edge, and starts near the first.
func birthDeath(states int, ends bool) model.Model {
	up, down := rat("2/5"), rat("3/5")
	return model.Define(1, func(state int, next *model.Next[int]) {
		if ends && state%(states-1) == 0 {
			next.Stop(outcomeOf(state))
			return
		}
		next.To(min(state+1, states-1), up)
		next.To(max(state-1, 0), down)
	})
}

func TestANegligibleShareOfManyIsABound(t *testing.T) {
	chain := build(t, birthDeath(3000, false))
	_, shares, err := classify(t, chain).LongRun(t.Context(), chain.Initial(), solver.Options{})
	must(t, err)
	for state, want := range map[int]string{0: "0.3333333333", 1000: "2.701591552e-177", 2999: "[0, 1e-300]"} {
		number, err := model.NumberOf(chain, state)
		if must(t, err); shares.At(number).String() != want {
			t.Errorf("state %d has %v; want %s", state, shares.At(number), want)
		}
	}
}
