package model

import (
	"context"
	"runtime"
	"sync"
)

const (
	// mostInWave bounds the states that are explored in one go.
	mostInWave = 1 << 16
	// A batch is meant to have batchEdges transitions, and is cut short at mostBatchEdges.
	batchEdges, mostBatchEdges = 1 << 12, 1 << 16
)

// crew explores states on all cores. Workers step batches of states while the
// builder's goroutine numbers the states that they find, and steps some too if it
// would have to wait. It takes the batches in order, so the numbering is that of one core.
type crew struct {
	builder *Builder
	// steppers has the builder's own and one for each worker, once there has been work for them.
	steppers []fractionStepper
	// queue is nil unless the workers are running.
	queue       chan *batch
	workers     sync.WaitGroup
	busy, spare []*batch
}

type fractionStepper struct {
	Stepper
	fractions *Fractions
}

// batch is some states on their way through a worker.
type batch struct {
	numbers []int32
	states  []uint64
	rows    *Row
	// err belongs to the first state that has no row.
	err  error
	done chan struct{}
}

// explore finds the rows of a wave of unexplored states, in order, until the
// chain has the given number of states. The caller must dismiss the crew afterwards.
func (c *crew) explore(ctx context.Context, wave []int32, states int) error {
	// Below these, handing over costs more than it saves.
	const smallestWave, smallestChain = 128, 2048
	b := c.builder
	if len(wave) < smallestWave || b.chain.States() < smallestChain {
		return c.exploreAlone(ctx, wave, states)
	}
	c.start()
	most := len(wave) / cap(c.queue) // so that there are enough batches to go round
	for len(wave)+len(c.busy) > 0 && b.chain.States() < states {
		for len(wave) > 0 && len(c.busy) < cap(c.queue) {
			count := max(1, min(c.batchSize(), most, len(wave)))
			c.handOut(wave[:count])
			wave = wave[count:]
		}
		if err := c.collect(ctx, states); err != nil {
			return err
		}
	}
	return nil
}

func (c *crew) exploreAlone(ctx context.Context, wave []int32, states int) error {
	for i := 0; i < len(wave) && c.builder.chain.States() < states; i++ {
		if err := c.builder.explore(ctx, int(wave[i])); err != nil {
			return err
		}
	}
	return nil
}

// batchSize keeps a batch within the cache, going by the rows so far.
func (c *crew) batchSize() int {
	chain := c.builder.chain
	return batchEdges / (1 + chain.transitions/max(1, chain.States()-chain.unexplored))
}

func (c *crew) start() {
	const batchesEach = 4
	if c.queue != nil {
		return
	}
	if c.steppers == nil {
		c.steppers = []fractionStepper{{c.builder.stepper, c.builder.row.fractions}}
	}
	for len(c.steppers) < runtime.GOMAXPROCS(0) {
		fractions := c.builder.chain.Fractions()
		c.steppers = append(c.steppers, fractionStepper{c.builder.model.NewStepper(fractions), fractions})
	}
	queue := make(chan *batch, batchesEach*len(c.steppers))
	for _, stepper := range c.steppers[1:] {
		c.workers.Go(func() {
			for job := range queue {
				stepper.step(job)
			}
		})
	}
	c.queue = queue
}

func (c *crew) handOut(numbers []int32) {
	chain := c.builder.chain
	var job *batch
	if last := len(c.spare) - 1; last >= 0 {
		job, c.spare = c.spare[last], c.spare[:last]
	} else {
		job = &batch{rows: NewRow(chain.shape, nil), done: make(chan struct{}, 1)}
	}
	job.numbers, job.states = numbers, job.states[:0]
	for _, number := range numbers {
		job.states = append(job.states, chain.State(int(number))...)
	}
	c.busy = append(c.busy, job)
	c.queue <- job
}

func (s fractionStepper) step(job *batch) {
	rows := job.rows
	rows.fractions, job.err = s.fractions, nil
	rows.reset()
	for rest := job.states; len(rest) > 0 && job.err == nil && rows.Len() < mostBatchEdges; rest = rest[rows.words:] {
		job.err = rows.append(s.Stepper, rest[:rows.words:rows.words])
	}
	job.done <- struct{}{}
}

// await steps other batches until this one is done.
func (c *crew) await(job *batch) {
	for len(job.done) == 0 {
		select {
		case <-job.done:
			return
		case other := <-c.queue:
			c.steppers[0].step(other)
		}
	}
	<-job.done
}

// collect commits the oldest batch, as far as the given number of states.
func (c *crew) collect(ctx context.Context, states int) error {
	b, job := c.builder, c.busy[0]
	c.await(job)
	c.busy, c.spare = c.busy[1:], append(c.spare, job)
	b.index.warm(&b.chain.states, job.rows.hashes)
	for i := range job.rows.finished {
		if err := b.commit(ctx, int(job.numbers[i]), job.rows, i); err != nil || b.chain.States() >= states {
			return err
		}
	}
	if job.err != nil {
		return job.err
	}
	return c.exploreAlone(ctx, job.numbers[len(job.rows.finished):], states)
}

// dismiss stops the workers, and drops the batches that were not committed.
func (c *crew) dismiss() {
	if c.queue != nil {
		close(c.queue)
		c.workers.Wait()
		c.queue, c.busy = nil, nil
	}
}
