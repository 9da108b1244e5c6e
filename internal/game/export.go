package game

import (
	"context"
	"slices"

	"fates/internal/final"
	"fates/internal/game/machine"
	"fates/model"
)

// Exported is the Model, and if it has choices and a goal with numbers, it has that as one more reward.
func (g *Game) Exported(ctx context.Context) (model.Model, error) {
	if g.goal == nil || !g.MayChoose() {
		return g.Model(), nil
	}
	p, err := g.pursue(ctx, g.Tallies())
	if err != nil || p.weights.Rewards == nil {
		return g.Model(), err
	}
	for _, name := range p.tracker.program.Request.Earned {
		if weight := p.weights.Rewards[name]; weight != nil {
			p.tracker.sum = append(p.tracker.sum, machine.WeightOf(weight))
		}
	}
	return valued{p}, nil
}

// valued has the game's own outcomes, and the whole goal as its last reward.
type valued struct{ pursuit *pursuit }

func (v valued) Shape() model.Shape {
	shape, name := v.pursuit.tracker.Shape(), "goal"
	for slices.Contains(shape.Rewards, name) {
		name += "_"
	}
	shape.Rewards, shape.Signed = append(slices.Clip(shape.Rewards), name), append(slices.Clip(shape.Signed), name)
	if shape.Frontier != nil {
		shape.Frontier.RewardLeft = nil
	}
	return shape
}

func (v valued) NewStepper(fractions *model.Fractions) model.Stepper {
	t := v.pursuit.tracker
	return valuedStepper{v.pursuit.model.NewStepper(fractions), t, make([]final.Value, len(t.results))}
}

type valuedStepper struct {
	model.Stepper
	tracker *tracker
	values  []final.Value
}

func (s valuedStepper) Step(from model.State, row *model.Row) error {
	err := s.Stepper.Step(from, row)
	if outcome, ended := s.tracker.Values(from, s.values); ended {
		row.Stop(outcome)
	}
	return err
}
