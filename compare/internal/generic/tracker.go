package generic

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"

	"fates/internal/final"
	"fates/model"
	"fates/model/query"
)

// tracker is the model with more words in its state: one that is 0 until the run has ended and then numbers
// its outcome, and a numerator and a denominator for each tally that a question needs in the state.
type tracker struct {
	*Game
	needs []query.Need
	// sources has, for each need, its place among the game's Names.
	sources []int
	// earned and kept are the needs that are rewards, and the tallies that are in the state.
	earned, kept []int

	mutex   sync.RWMutex
	endings []string
	numbers map[string]uint64
}

// Track implements query.Game.
func (g *Game) Track(needs []query.Need) (query.Tracker, error) {
	t := &tracker{Game: g, needs: needs, numbers: map[string]uint64{}}
	for i, need := range needs {
		source := slices.Index(g.Names(), need.Name)
		if t.sources = append(t.sources, source); need.Earned {
			t.earned = append(t.earned, i)
		} else if source < len(g.tallies) {
			t.kept = append(t.kept, i)
		}
	}
	return t, nil
}

func (t *tracker) Shape() model.Shape {
	shape := model.Shape{
		Words: t.shape.Words + 1 + 2*len(t.kept), Outcomes: t.shape.Outcomes, Signed: t.shape.Signed,
		Name: func(state model.State) string { return t.shape.StateName(t.own(state)) },
	}
	for _, need := range t.earned {
		shape.Rewards = append(shape.Rewards, t.needs[need].Name)
	}
	frontier := model.Frontier{RewardLeft: func(from model.State, reward int) float64 { return t.left(from, t.sources[t.earned[reward]], 1) }}
	if own := t.shape.Frontier; own != nil {
		frontier.Infinite, frontier.Remedy, shape.Frontier = own.Infinite, own.Remedy, &frontier
	}
	for _, need := range t.kept {
		if t.needs[need].Ceiling == query.Unbounded && frontier.Infinite == "" {
			frontier.Infinite, shape.Frontier = fmt.Sprintf("compare %s only with a fixed number", t.needs[need].Name), &frontier
		}
	}
	return shape
}

// own is the model's part of a state.
func (t *tracker) own(state model.State) model.State { return state[:t.shape.Words:t.shape.Words] }

// total is the two words of a tally that is in the state.
func (t *tracker) total(state model.State, need int) []uint64 {
	return state[t.shape.Words+1+2*slices.Index(t.kept, need):][:2]
}

func ratOf(total []uint64) *big.Rat { return big.NewRat(int64(total[0]), int64(total[1])) }

func (t *tracker) endingNumber(outcome string) uint64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.numbers[outcome] == 0 {
		t.endings = append(t.endings, outcome)
		t.numbers[outcome] = uint64(len(t.endings))
	}
	return t.numbers[outcome]
}

// Ending gives only the outcome; see Values.
func (t *tracker) Ending(state model.State, _ []int) (outcome string, ended bool) {
	number := state[t.shape.Words]
	if number == 0 {
		return "", false
	}
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.endings[number-1], true
}

// Values implements final.Tracker.
func (t *tracker) Values(state model.State, values []final.Value) (outcome string, ended bool) {
	if outcome, ended = t.Ending(state, nil); !ended {
		return "", false
	}
	for need, source := range t.sources {
		if variable := source - len(t.tallies); variable >= 0 {
			values[need].Number = big.NewRat(t.shape.Variables[variable].Value(t.own(state)), 1)
		} else if !t.needs[need].Earned {
			values[need].Number = ratOf(t.total(state, need))
		}
	}
	return outcome, true
}

func (t *tracker) MeanAtMost(state model.State, need int) float64 {
	return t.MomentAtMost(state, need, 1)
}

// MomentAtMost implements final.Tracker.
func (t *tracker) MomentAtMost(state model.State, need, power int) float64 {
	var bound float64
	if variable := t.sources[need] - len(t.tallies); variable >= 0 {
		bound = t.prospects().largest[variable]
	} else if t.needs[need].Earned {
		bound = t.left(state, t.sources[need], power)
	} else {
		sofar, _ := ratOf(t.total(state, need)).Float64()
		bound = math.Abs(sofar) + t.left(state, t.sources[need], power)
	}
	return math.Pow(bound*(1+1e-9), float64(power)) // the factor covers the rounding
}

// left bounds the root of the mean of a power of what is still to be earned, in size.
// If no state expects more than M, the mean of the p-th power is at most p! M^p, and so (pM)^p.
func (t *tracker) left(state model.State, tally, power int) float64 {
	bound := float64(power) * t.prospects().mostLeft(tally)
	if own := t.shape.Frontier; own != nil && own.RewardLeft != nil && power == 1 && tally < len(t.shape.Rewards) {
		return min(bound, own.RewardLeft(t.own(state), tally))
	}
	return bound
}

func (t *tracker) NewStepper(fractions *model.Fractions) model.Stepper {
	s := &stepper{
		tracker: t, inner: t.model.NewStepper(fractions), fractions: fractions, row: model.NewRow(t.shape, fractions),
		next: make(model.State, t.Shape().Words),
	}
	if t.Shape().Frontier != nil || len(t.kept) > 0 {
		s.endless = t.prospects().endless
	}
	return s
}

type stepper struct {
	*tracker
	inner     model.Stepper
	fractions *model.Fractions
	row       *model.Row
	next      model.State
	endless   map[string]bool
}

func (s *stepper) Start(add func(model.State, model.Fraction) error) error {
	clear(s.next)
	for _, need := range s.kept {
		s.total(s.next, need)[1] = 1
	}
	return s.inner.Start(func(state model.State, weight model.Fraction) error {
		copy(s.next, state)
		return add(s.next, weight)
	})
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	if outcome, ended := s.Ending(from, nil); ended {
		row.Stop(outcome)
		return nil
	}
	if len(s.endless) > 0 && s.endless[keyOf(s.own(from))] { // or its tallies would grow for ever
		row.To(from, model.One)
		return nil
	}
	if err := s.row.Fill(s.inner, s.own(from)); err != nil {
		return err
	} else if s.row.HasChoices() {
		return model.ErrChoices
	}
	if err := s.checkEven(from); err != nil {
		return err
	}
	for reward, need := range s.earned {
		row.Earn(reward, s.amount(need))
	}
	copy(s.next, from)
	for _, need := range s.kept {
		if err := s.keep(need); err != nil {
			return err
		}
	}
	if outcome, stops := s.row.Outcome(); stops {
		s.next[s.shape.Words] = s.endingNumber(outcome)
		row.To(s.next, model.One)
	}
	for i := range s.row.Len() {
		target, chance := s.row.Transition(i)
		copy(s.next, target)
		row.To(s.next, chance)
	}
	return nil
}

// averaging is a stepper that gives a reward on transitions as their mean.
type averaging interface {
	IsUneven(reward int, from model.State) bool
}

// checkEven refuses to take such a mean for what each run earns.
func (s *stepper) checkEven(from model.State) error {
	inner, averages := s.inner.(averaging)
	for i, need := range s.needs {
		if reward := s.sources[i]; averages && reward < len(s.shape.Rewards) && (!need.Earned || need.ByEnding) && s.row.Len() > 0 && inner.IsUneven(reward, s.own(from)) {
			return fmt.Errorf("the transitions of the state %s earn different amounts of %s, and only their mean is kept; "+
				"ask for the mean of all runs, or move the reward to the states that they lead to", s.shape.StateName(s.own(from)), need.Name)
		}
	}
	return nil
}

// amount is what the state last stepped earns of a need's tally.
func (s *stepper) amount(need int) model.Fraction {
	switch tally := s.sources[need]; {
	case tally < len(s.shape.Rewards):
		return s.row.Earned(tally)
	case s.row.Len() > 0:
		return model.One
	}
	return model.Zero
}

// keep adds that amount to the next state.
func (s *stepper) keep(need int) error {
	amount, total := s.amount(need), s.total(s.next, need)
	if amount == model.Zero {
		return nil
	} else if s.fractions.IsRounded(amount) {
		return fmt.Errorf("the reward %q is irrational, so only a mean that is linear in it can be found", s.needs[need].Name)
	}
	sum := ratOf(total)
	sum.Add(sum, s.fractions.Rat(amount))
	if ceiling := big.NewRat(int64(s.needs[need].Ceiling), 1); s.needs[need].Ceiling != query.Unbounded && sum.Cmp(ceiling) > 0 {
		sum = ceiling
	}
	if !sum.Num().IsInt64() || !sum.Denom().IsInt64() {
		return &model.LimitError{Cause: fmt.Sprintf("a total of %q is past the limit of 63 bits above and below the line", s.needs[need].Name)}
	}
	total[0], total[1] = uint64(sum.Num().Int64()), uint64(sum.Denom().Int64())
	return nil
}
