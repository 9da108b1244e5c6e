package query

import (
	"errors"
	"math/big"
	"slices"
	"strings"

	"fates/internal/final"
	"fates/internal/layers"
	"fates/internal/option"
	"fates/model"
)

// Model returns the game with each ending relabelled by its class. For a distribution or a mean, its last reward
// is the value in the runs that are not Excluded. What a mean earns along the way, the other runs earn too.
func (q *Question) Model() (model.Model, error) { return Batch{q}.model() }

// EarningModel is for a distribution whose Term Counts. The count is
// earned along the way as reward 0, and the runs that are not Excluded end as "0".
func (q *Question) EarningModel() (model.Model, error) {
	if !q.lone.counts {
		return nil, errors.New("only a count can be earned")
	}
	mean := meanOf(&expression{operator: quantity, word: q.lone}, q.given, q.game)
	return Batch{mean}.modelEarning(mean.earned, true)
}

// Goal is for the mean of a game with choices. The mean is that of the model's rewards, by these weights,
// plus these values of its outcomes. They are the fields of a solver.Goal.
func (q *Question) Goal() (m model.Model, rewards, outcomes map[string]*big.Rat, err error) {
	if !q.isMean || q.Conditional() {
		return nil, nil, nil, errors.New(`a goal is the mean of a number over all runs, so it takes no "given"`)
	}
	atEnd := *q
	atEnd.earned, atEnd.endsAsValue = nil, !q.UsesNumbers()
	if m, err = (Batch{&atEnd}).modelEarning(q.earned, false); err != nil {
		return nil, nil, nil, err
	}
	if atEnd.endsAsValue {
		outcomes = map[string]*big.Rat{model.Endless: q.value.amount(model.Endless, nil).Number}
		for _, outcome := range q.endings() {
			value := q.value.amount(outcome, nil).Number
			outcomes[value.RatString()] = value
		}
		return m, nil, outcomes, nil
	}
	names := m.Shape().Rewards
	rewards = map[string]*big.Rat{names[len(names)-1]: big.NewRat(1, 1)}
	for reward, a := range q.earned {
		rewards[names[reward]] = new(big.Rat).Set(a.weight)
	}
	return m, rewards, nil, nil
}

func (b Batch) model() (model.Model, error) {
	q := b[0]
	return b.modelEarning(q.earned, q.Conditional() || slices.Contains(q.game.Outcomes(), model.Endless))
}

func (b Batch) modelEarning(earned []addend, byEnding bool) (model.Model, error) {
	q := b[0]
	needs := slices.Clone(q.needs)
	for _, a := range earned {
		needs = append(needs, Need{Quantity: a.word.Quantity, Earned: true, ByEnding: byEnding})
	}
	tracker, err := q.game.Track(needs)
	if err != nil {
		return nil, err
	}
	return b.relabel(tracker, len(needs)), nil
}

func (b Batch) relabel(tracker Tracker, needs int) *relabelled {
	q, m := b[0], &relabelled{batch: b, tracker: tracker, needs: needs, shape: tracker.Shape()}
	m.shape.Outcomes, m.places = b.possibleClasses(), b.places()
	if slices.Contains(q.game.Outcomes(), model.Endless) {
		m.shape.Outcomes = append(m.shape.Outcomes, model.Endless)
	}
	if q.value != nil {
		m.addValueReward(q)
	}
	return m
}

type relabelled struct {
	batch   Batch
	places  [][]int
	tracker Tracker
	needs   int
	shape   model.Shape
}

func (m *relabelled) addValueReward(q *Question) {
	name, last := "value", len(m.shape.Rewards)
	for slices.Contains(m.shape.Rewards, name) {
		name += "'"
	}
	isSigned := q.value.span(anyOutcome, q.widest).least < 0
	for reward, a := range q.earned {
		isSigned = isSigned || a.weight.Sign() < 0 || slices.Contains(m.shape.Signed, m.shape.Rewards[reward])
	}
	if m.shape.Rewards = append(slices.Clip(m.shape.Rewards), name); isSigned {
		m.shape.Signed = append(slices.Clip(m.shape.Signed), name)
	}
	inner := m.shape.Frontier
	if inner == nil {
		return
	}
	frontier := *inner
	frontier.RewardLeft = func(from model.State, reward int) float64 {
		beyond := growth{q, m.tracker, inner, from}
		if reward == last {
			return beyond.valueLeft()
		}
		return beyond.rewardLeft(reward)
	}
	m.shape.Frontier = &frontier
}

func (m *relabelled) Shape() model.Shape { return m.shape }

// Horizon implements layers.Limited. The outcomes are no longer the game's, and a question is planned for its own number of turns.
func (m *relabelled) Horizon() *layers.Horizon {
	if slices.ContainsFunc(m.batch, func(q *Question) bool { return q.mayFail }) { // in an ending too rare for a pass to reach
		return nil
	}
	horizon := layers.HorizonOf(m.tracker)
	if horizon == nil {
		return nil
	}
	if horizon.Family, horizon.Late = nil, nil; horizon.Model != nil {
		horizon.Model = m.batch.relabel(horizon.Model.(Tracker), m.needs)
	}
	return horizon
}

func (m *relabelled) NewStepper(fractions *model.Fractions) model.Stepper {
	s := &stepper{
		Stepper: m.tracker.NewStepper(fractions), model: m, fractions: fractions, wholes: make([]int, m.needs), numbers: make([]big.Rat, m.needs),
		values: make([]final.Value, m.needs), own: make([]final.Value, m.needs), classes: make([]string, len(m.batch)),
	}
	s.scoped, _ = m.tracker.(final.Tracker)
	for _, a := range m.batch[0].earned {
		s.weights = append(s.weights, fractions.Of(a.weight))
	}
	return s
}

type stepper struct {
	model.Stepper
	model     *relabelled
	scoped    final.Tracker
	fractions *model.Fractions
	// weights are those of the earned rewards in the value.
	weights []model.Fraction
	wholes  []int
	numbers []big.Rat
	// values are in the order of the tracker's needs, and own in that of one question's.
	values, own []final.Value
	classes     []string
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	// The game steps even its endings, since they may earn a reward.
	if err := s.Stepper.Step(from, row); err != nil {
		return err
	}
	m, last := s.model, len(s.model.shape.Rewards)-1
	for reward, weight := range s.weights {
		if row.HasChoices() {
			return model.ErrChoices
		}
		row.Earn(last, s.fractions.Mul(weight, row.Earned(reward)))
	}
	outcome, ended := s.ending(from)
	if !ended {
		return nil
	}
	for i, question := range m.batch {
		for need, place := range m.places[i] {
			s.own[need] = s.values[place]
		}
		class, value := question.classify(outcome, s.own)
		switch s.classes[i] = class; {
		case value.Fault != nil:
			return option.Errorf("%w, in a run that ends as %q", value.Fault, outcome)
		case value.Number == nil:
		case isRow(value.Number): // which has a cache
			row.Earn(last, s.fractions.Ratio(value.Number.Num().Int64(), 1))
		default:
			row.Earn(last, s.fractions.Of(value.Number))
		}
	}
	row.Stop(strings.Join(s.classes, classSeparator))
	return nil
}

// ending fills in the values, if a run has ended in this state.
func (s *stepper) ending(state model.State) (outcome string, ended bool) {
	if s.scoped != nil {
		return s.scoped.Values(state, s.values)
	}
	if outcome, ended = s.model.tracker.Ending(state, s.wholes); ended {
		for i, whole := range s.wholes {
			s.values[i].Number = s.numbers[i].SetInt64(int64(whole))
		}
	}
	return outcome, ended
}
