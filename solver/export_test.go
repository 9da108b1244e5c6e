package solver

import (
	"context"
	"errors"
	"math/rand/v2"

	"fates/model"
	"fates/solver/internal/arith"
	"fates/solver/internal/block"
	"fates/solver/internal/mdp"
)

// Handicap makes Optimize work in so few bits that any gap in its proof shows.
type Handicap struct {
	Bits, TieBits, SolvedBits int
	// Each solution of a block is wrong by a relative error of up to Lie.
	Lie    float64
	Random *rand.Rand
}

type lyingBlocks struct {
	block.Solver[arith.Long]
	Handicap
	numbers *arith.Longs
}

func (l lyingBlocks) Solve(b *block.Block, direction block.Direction, x []arith.Long) error {
	err := l.Solver.Solve(b, direction, x)
	for i := range x {
		lie := l.numbers.Rough(&x[i])
		lie.Frac *= l.Lie * (2*l.Random.Float64() - 1)
		l.numbers.Nudge(&x[i], lie)
	}
	return err
}

// Optimize makes one attempt from every state, with nothing to fall back on. It returns nil if that proves nothing.
func (h Handicap) Optimize(ctx context.Context, chain *model.Chain, measure Measure, aim Aim) (*Optimum, error) {
	from := make([]int, chain.States())
	for state := range from {
		from[state] = state
	}
	stages, _, err := prepare(ctx, chain, &measure, from)
	if err != nil {
		return nil, err
	}
	numbers := arith.NewLongs(h.Bits)
	p := newBestPass(&optimization{chain: chain, stages: stages, aim: aim, endless: worthOf(measure.Endless)}, numbers, block.Budget{Context: ctx}, nil)
	blocks := lyingBlocks{block.NewRounded(numbers, p.weights, p.budget, h.SolvedBits), h, numbers}
	precision := mdp.Precision{RoundingBits: h.Bits - rowBits(chain), SolvedBits: h.SolvedBits, TieBits: h.TieBits}
	p.Solver = mdp.NewSolver(numbers, p.weights, blocks, p.budget, precision)
	found, err := p.runRounded(numbers)
	if errors.Is(err, mdp.ErrUnproven) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	optimum := &Optimum{Strategy: found.choice}
	for state := range from {
		optimum.Values = append(optimum.Values, found.value(state))
	}
	return optimum, nil
}
