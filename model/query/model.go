package query

import (
	"slices"

	"fates/model"
)

// Model returns the game with each ending relabelled by its class. For a
// distribution, its last reward is the value in the runs that are not Excluded.
func (q *Question) Model() (model.Model, error) {
	return q.model(q.needs, Unbounded)
}

// EarningModel is for a distribution whose Term Counts. The count is
// earned along the way as reward 0, and the runs that are not Excluded end as "0".
func (q *Question) EarningModel() (model.Model, error) {
	needs := append(slices.Clone(q.needs), Need{Quantity: q.needs[0].Quantity, Earned: true})
	needs[0].Ceiling = q.givenCeiling()
	return q.model(needs, 0)
}

// givenCeiling is the ceiling that "given" alone needs for a distribution's quantity.
func (q *Question) givenCeiling() int {
	if q.given == nil {
		return 0
	}
	quantities := make([]Quantity, len(q.needs))
	for i, need := range q.needs {
		quantities[i] = need.Quantity
	}
	alone := Question{game: q.game, event: q.given}
	alone.plan(quantities)
	return alone.needs[0].Ceiling
}

func (q *Question) model(needs []Need, ceiling int) (model.Model, error) {
	tracker, err := q.game.Track(needs)
	if err != nil {
		return nil, err
	}
	m := &relabelled{question: q, tracker: tracker, needs: len(needs), ceiling: ceiling, shape: tracker.Shape()}
	m.shape.Outcomes = slices.DeleteFunc(q.endingClasses(nil), func(class string) bool { return class == valued })
	if slices.Contains(q.game.Outcomes(), model.Endless) {
		m.shape.Outcomes = append(m.shape.Outcomes, model.Endless)
	}
	if q.event == nil {
		m.addValueReward()
	}
	return m, nil
}

type relabelled struct {
	question       *Question
	tracker        Tracker
	needs, ceiling int
	shape          model.Shape
}

func (m *relabelled) addValueReward() {
	last := len(m.shape.Rewards)
	m.shape.Rewards = append(slices.Clip(m.shape.Rewards), "value")
	inner := m.shape.Frontier
	if inner == nil {
		return
	}
	frontier := *inner
	frontier.RewardLeft = func(from model.State, reward int) float64 {
		if reward == last {
			return m.tracker.MeanAtMost(from, 0)
		}
		return inner.RewardLeft(from, reward)
	}
	m.shape.Frontier = &frontier
}

func (m *relabelled) Shape() model.Shape { return m.shape }

func (m *relabelled) NewStepper(fractions *model.Fractions) model.Stepper {
	return &stepper{
		Stepper: m.tracker.NewStepper(fractions), model: m, fractions: fractions,
		values: make([]int, m.needs), spans: make([]span, m.needs),
	}
}

type stepper struct {
	model.Stepper
	model     *relabelled
	fractions *model.Fractions
	values    []int
	spans     []span
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	// The game steps even its endings, since they may earn a reward.
	if err := s.Stepper.Step(from, row); err != nil {
		return err
	}
	m := s.model
	outcome, ended := m.tracker.Ending(from, s.values)
	if !ended {
		return nil
	}
	for i, value := range s.values {
		s.spans[i] = span{value, value}
	}
	class := m.question.classify(outcome, s.spans, m.ceiling)
	row.Stop(class)
	if m.question.event == nil && class != Excluded {
		row.Earn(len(m.shape.Rewards)-1, s.fractions.Ratio(int64(min(s.values[0], m.ceiling)), 1))
	}
	return nil
}
