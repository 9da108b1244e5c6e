// Package gametest makes random game files, and finds their odds by brute force.
package gametest

import (
	"cmp"
	"errors"
	"math/big"

	"go.starlark.net/starlark"

	"fates/internal/game/exact"
	"fates/internal/game/play"
	"fates/internal/game/script"
	"fates/model/dice"
)

// ErrTooLarge says that a game has too many runs to enumerate, or too long a one.
var ErrTooLarge = errors.New("the game is too large to enumerate")

// Run is one way for a game to go.
type Run struct {
	Chance    *big.Rat
	Outcome   string
	Variables starlark.StringDict
	turns     []turn
}

// turn is how one event of a run went.
type turn struct {
	face   int
	chance *big.Rat
	// aim is 1 for the player's choice, -1 for the rival's, and else 0.
	aim int
}

// Odds are all the ways for a game to go.
type Odds struct {
	Runs []Run
	// Faults are those of the runs that did not end.
	Faults []error
}

// Enumerate replays a game on the interpreter, once for each sequence of events. Each option of a choice is equally likely.
func Enumerate(s *script.Script, maxRuns int) (*Odds, error) {
	program, err := play.Compile(s)
	if err != nil {
		return nil, err
	}
	luck, odds := &odometer{}, &Odds{}
	runner := program.NewRunner(luck, nil)
	for range maxRuns {
		switch outcome, variables, err := runner.Run(); {
		case errors.Is(err, ErrTooLarge):
			return nil, err
		case err != nil:
			odds.Faults = append(odds.Faults, err)
		default:
			odds.Runs = append(odds.Runs, Run{luck.chanceOfFirst(luck.turned), outcome, variables, luck.turns()})
		}
		if !luck.advance() {
			return odds, nil
		}
	}
	return nil, ErrTooLarge
}

// Distribution gives the chance of each text.
type Distribution map[string]*big.Rat

// Add makes a text more likely.
func (d Distribution) Add(text string, chance *big.Rat) {
	if d[text] == nil {
		d[text] = new(big.Rat)
	}
	d[text].Add(d[text], chance)
}

// Distribution gives the chance of each text that describes a run.
func (o *Odds) Distribution(describe func(Run) string) Distribution {
	chances := Distribution{}
	for _, run := range o.Runs {
		chances.Add(describe(run), run.Chance)
	}
	return chances
}

// Outcomes gives the chance of each.
func (o *Odds) Outcomes() Distribution {
	return o.Distribution(func(run Run) string { return run.Outcome })
}

// Mean is that of a variable's final value, or nil unless that is always a number.
func (o *Odds) Mean(variable string) *big.Rat {
	mean := new(big.Rat)
	for _, run := range o.Runs {
		value := exact.Rat(run.Variables[variable])
		if value == nil {
			return nil
		}
		mean.Add(mean, new(big.Rat).Mul(value, run.Chance))
	}
	return mean
}

// Best is the greatest mean of a value, with each choice made knowing the whole run so far.
func (o *Odds) Best(value func(Run) *big.Rat) *big.Rat { return best(o.Runs, 0, value) }

// best is for runs that begin with so many turns in common.
func best(runs []Run, depth int, value func(Run) *big.Rat) (total *big.Rat) {
	if len(runs[0].turns) == depth {
		return value(runs[0])
	}
	for len(runs) > 0 {
		next, alike := runs[0].turns[depth], 1
		for alike < len(runs) && runs[alike].turns[depth].face == next.face {
			alike++
		}
		switch worth := best(runs[:alike], depth+1, value); {
		case next.aim == 0:
			total = new(big.Rat).Add(cmp.Or(total, new(big.Rat)), new(big.Rat).Mul(next.chance, worth))
		case total == nil || worth.Cmp(total) == next.aim:
			total = worth
		}
		runs = runs[alike:]
	}
	return total
}

// An odometer is a play.Luck with a wheel for each event of a run. The last wheel turns fastest.
type odometer struct {
	wheels []wheel
	turned int
}

type wheel struct {
	faces   []dice.Outcome
	at, aim int
	// soFar is the chance of this face and those of the wheels before it, once it is known.
	soFar *big.Rat
}

func (o *odometer) turn(faces func() ([]dice.Outcome, error)) (int64, error) {
	if o.turned == len(o.wheels) {
		const longestRun = 1000
		all, err := faces()
		if err != nil || o.turned == longestRun {
			return 0, errors.Join(ErrTooLarge, err)
		}
		o.wheels = append(o.wheels, wheel{faces: all})
	}
	w := o.wheels[o.turned]
	o.turned++
	return w.faces[w.at].Value, nil
}

func (o *odometer) turns() (turns []turn) {
	for _, w := range o.wheels[:o.turned] {
		turns = append(turns, turn{w.at, w.faces[w.at].Chance, w.aim})
	}
	return turns
}

func (o *odometer) chanceOfFirst(n int) *big.Rat {
	if n == 0 {
		return big.NewRat(1, 1)
	}
	w := &o.wheels[n-1]
	if w.soFar == nil {
		w.soFar = new(big.Rat).Mul(o.chanceOfFirst(n-1), w.faces[w.at].Chance)
	}
	return w.soFar
}

// advance sets the wheels for the next run, if there is one.
func (o *odometer) advance() bool {
	for o.turned = 0; len(o.wheels) > 0; o.wheels = o.wheels[:len(o.wheels)-1] {
		last := &o.wheels[len(o.wheels)-1]
		if last.at, last.soFar = last.at+1, nil; last.at < len(last.faces) {
			return true
		}
	}
	return false
}

// index turns a wheel of n faces, without those that have no weight.
func (o *odometer) index(n int, weight func(i int) *big.Rat) (int, error) {
	i, err := o.turn(func() (faces []dice.Outcome, _ error) {
		total := new(big.Rat)
		for i := range n {
			total.Add(total, weight(i))
		}
		for i := range n {
			if weight(i).Sign() > 0 {
				faces = append(faces, dice.Outcome{Value: int64(i), Chance: new(big.Rat).Quo(weight(i), total)})
			}
		}
		return faces, nil
	})
	return int(i), err
}

func (o *odometer) Roll(roll *dice.Expr) (int64, error) { return o.turn(roll.Distribution) }

func (o *odometer) Rolls(roll *dice.Expr, n int) (totals []int64, err error) {
	totals = make([]int64, n)
	for i := 0; i < n && err == nil; i++ {
		totals[i], err = o.Roll(roll)
	}
	return totals, err
}

func (o *odometer) Chance(p *big.Rat) (bool, error) {
	i, err := o.index(2, func(i int) *big.Rat {
		if i == 0 {
			return p
		}
		return new(big.Rat).Sub(big.NewRat(1, 1), p)
	})
	return i == 0, err
}

func (o *odometer) Pick(options, weights []starlark.Value) (int, error) {
	return o.index(len(options), func(i int) *big.Rat {
		if weights == nil {
			return big.NewRat(1, 1)
		}
		return exact.Rat(weights[i])
	})
}

func (o *odometer) Choose(options []starlark.Value, rival bool) (int, error) {
	option, err := o.Pick(options, nil)
	if err == nil {
		o.wheels[o.turned-1].aim = map[bool]int{false: 1, true: -1}[rival]
	}
	return option, err
}
