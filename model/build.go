package model

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"fates/internal/option"
	"fates/internal/timelimit"
	"fates/model/internal/doubling"
)

// Build enumerates every state that the model can reach. It uses all cores, and
// numbers the states alike on any number of them. With a *LimitError it also
// returns the part that it built, if the initial states fitted.
func Build(ctx context.Context, model Model, limits Limits) (*Chain, error) {
	builder, err := NewBuilder(ctx, model, limits)
	if err != nil {
		return nil, err
	}
	err = builder.Widen(ctx, mostStates)
	if err != nil && !IsLimit(err) {
		return nil, err
	}
	return builder.chain, err
}

// Builder builds a chain in steps, for one that is too large to build whole.
type Builder struct {
	limits  Limits
	chain   *Chain
	index   stateIndex
	stepper Stepper
	row     *Row
	// work counts states and edges since the limits were last checked.
	work    int
	flow    flow
	workers workerPool
}

// NewBuilder returns a Builder whose chain has the initial states, unexplored.
func NewBuilder(ctx context.Context, model Model, limits Limits) (*Builder, error) {
	shape := model.Shape()
	if shape.Words < 1 {
		return nil, errors.New("a model's states must have at least one word")
	}
	chain := &Chain{
		model: model, shape: shape, fractions: newFractionTable(limits.Digits), states: stateList{words: shape.Words},
		rewards: make([][]Fraction, len(shape.Rewards)), index: new(lateIndex),
	}
	fractions := chain.Fractions()
	b := &Builder{
		limits: limits, chain: chain, index: newStateIndex(),
		stepper: model.NewStepper(fractions), row: NewRow(shape, fractions),
	}
	b.workers.builder = b
	if err := b.start(ctx, fractions); err != nil {
		return nil, err
	}
	return b, nil
}

// Chain is the chain so far. It changes as the Builder goes on.
func (b *Builder) Chain() *Chain { return b.chain }

// Widen explores breadth first, until the chain is complete or has at least the
// given number of states.
func (b *Builder) Widen(ctx context.Context, states int) error {
	defer b.workers.stop()
	var wave []int32
	for next := 0; !b.chain.Complete() && b.chain.States() < states; {
		for wave = wave[:0]; next < b.chain.States() && len(wave) < mostInWave; next++ {
			if !b.chain.Explored(next) {
				wave = append(wave, int32(next))
			}
		}
		if err := b.workers.explore(ctx, wave, states); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) start(ctx context.Context, fractions *Fractions) error {
	chain := b.chain
	uses := map[Fraction]int64{}
	err := b.stepper.Start(func(state State, weight Fraction) error {
		switch {
		case len(state) != chain.shape.Words:
			return wrongLength(state, chain.shape.Words)
		case fractions.Rat(weight).Sign() < 0:
			return errors.New("an initial state has a negative weight")
		case fractions.IsRounded(weight):
			return errors.New("an initial state has a rounded weight")
		case weight == Zero:
			return nil
		}
		number := b.number(state, hashState(state))
		if int(number) == len(chain.initial) {
			chain.initial = append(chain.initial, Edge{To: number})
		}
		chain.initial[number].Chance = fractions.Add(chain.initial[number].Chance, weight)
		uses[weight]++
		if chain.States() > b.limits.States() {
			return b.tooManyStates()
		}
		return b.checkpoint(ctx, 1)
	})
	if err != nil {
		return err
	}
	total := new(big.Rat)
	for weight, count := range uses {
		total.Add(total, new(big.Rat).Mul(fractions.Rat(weight), big.NewRat(count, 1)))
	}
	if total.Sign() == 0 {
		return errors.New("the model has no initial state")
	}
	scale := fractions.Of(total.Inv(total))
	for i := range chain.initial {
		chain.initial[i].Chance = fractions.Mul(chain.initial[i].Chance, scale)
	}
	return nil
}

// number returns the number of a state, and adds the state if it is new.
func (b *Builder) number(state State, hash uint32) int32 {
	chain := b.chain
	number, slot := b.index.find(&chain.states, state, hash)
	if number >= 0 {
		return int32(number)
	}
	number = len(chain.rows)
	b.index.insert(slot, hash, number)
	chain.states.add(state)
	chain.rows = doubling.Append(chain.rows, rowSpan{start: unexploredRow})
	for i := range chain.rewards {
		chain.rewards[i] = doubling.Append(chain.rewards[i], Zero)
	}
	chain.unexplored++
	return int32(number)
}

// explore finds the row of one state.
func (b *Builder) explore(ctx context.Context, state int) error {
	if err := b.row.Fill(b.stepper, b.chain.State(state)); err != nil {
		return err
	}
	return b.commit(ctx, state, b.row, 0)
}

// commit copies one row of a batch into the chain.
func (b *Builder) commit(ctx context.Context, state int, batch *Row, i int) error {
	chain := b.chain
	previous, row := &finishedRow{}, &batch.finished[i]
	if i > 0 {
		previous = &batch.finished[i-1]
	}
	first, end := previous.end, row.end
	if chain.States()+end-first > b.limits.States() && !b.fits(batch, first, end) {
		return b.tooManyStates()
	}
	if chain.edges.full() {
		return &LimitError{Cause: "the chain has more transitions than can be stored"}
	}
	if first == end {
		chain.rows[state] = rowSpan{start: chain.outcomes.number(row.outcome)}
	} else {
		span := chain.edges.reserve(end - first)
		b.fillEdges(chain.edges.at(span), batch, first)
		chain.rows[state] = span
	}
	if row.choicesEnd > previous.choicesEnd {
		chain.groups.add(state, batch, previous, row)
	}
	for reward := range chain.rewards {
		chain.rewards[reward][state] = batch.rewards[i*batch.rewardCount+reward]
	}
	chain.transitions += end - first
	chain.unexplored--
	return b.checkpoint(ctx, 1+end-first)
}

// fillEdges numbers the targets of a batch from the given one on.
func (b *Builder) fillEdges(edges []Edge, batch *Row, first int) {
	hashes := batch.hashes[first:][:len(edges)]
	for j, chance := range batch.chances[first:][:len(edges)] {
		edges[j].Chance = chance
	}
	for j := 0; j < len(edges); j++ {
		if batch.words == 1 {
			if j += b.index.findWords(b.chain.states.pages, batch.targets[first+j:], hashes[j:], edges[j:]); j == len(edges) {
				return
			}
		}
		edges[j].To = b.number(batch.target(first+j), hashes[j])
	}
}

// fits reports whether the new states among some targets stay within the limit.
func (b *Builder) fits(batch *Row, first, end int) bool {
	states := b.chain.States()
	for i := first; i < end; i++ {
		if number, _ := b.index.find(&b.chain.states, batch.target(i), batch.hashes[i]); number < 0 {
			states++
		}
	}
	return states <= b.limits.States()
}

// checkpoint looks at the context and the memory limit after each stretch of work.
func (b *Builder) checkpoint(ctx context.Context, work int) error {
	const stretch = 1 << 12
	if b.work += work; b.work < stretch {
		return nil
	}
	b.work = 0
	if b.limits.Progress != nil {
		b.limits.Progress(b.chain.States())
	}
	if err := timelimit.Reached(ctx); err != nil && b.chain.States() > timelimit.FewStates {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	const workingBytes = 72 // for each state: the index while building, and later the solver's vectors
	return b.limits.CheckMemory("the chain", b.chain.Bytes()+int64(b.chain.States())*int64(workingBytes+b.flow.bytesEach()))
}

func (b *Builder) tooManyStates() error {
	return &LimitError{Option: string(option.MaxStates), Cause: fmt.Sprintf("the chain has more than the limit of %d states", b.limits.States())}
}
