package model

import (
	"context"
	"runtime"
	"sync"
)

// Widen explores breadth first, until the chain is complete or has at least the
// given number of states.
//
// Workers step batches of states while this goroutine numbers the states that
// they find. It takes the batches in order, so the numbering is that of one core.
func (b *Builder) Widen(ctx context.Context, states int) error {
	const smallestBatch = 64 // below this, handing over costs more than it saves
	crew := &crew{builder: b, size: runtime.GOMAXPROCS(0)}
	defer crew.dismiss()
	handedOut := b.exploredUpTo
	for b.exploredUpTo < b.chain.States() && b.chain.States() < states {
		handedOut = max(handedOut, b.exploredUpTo)
		for b.chain.States()-handedOut >= smallestBatch && crew.hasRoom() {
			count := b.unexploredRun(handedOut, crew.batchSize())
			if count == 0 {
				break
			}
			crew.handOut(b.chain.states.run(handedOut, count))
			handedOut += count
		}
		var err error
		if len(crew.busy) > 0 {
			err = crew.collect(ctx, states)
		} else {
			err = b.exploreNext(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) exploreNext(ctx context.Context) error {
	if !b.chain.Explored(b.exploredUpTo) {
		if err := b.explore(ctx, b.exploredUpTo); err != nil {
			return err
		}
	}
	b.exploredUpTo++
	return nil
}

// unexploredRun counts the unexplored states that follow each other on one page.
func (b *Builder) unexploredRun(first, most int) int {
	end := min(b.chain.States(), first+most, (first/statesPerPage+1)*statesPerPage)
	for state := first; state < end; state++ {
		if b.chain.Explored(state) {
			return state - first
		}
	}
	return end - first
}

// batch is some consecutive states on their way through a worker.
type batch struct {
	states []uint64
	rows   *Row
	// err belongs to the first state that has no row.
	err  error
	done chan struct{}
}

// crew is the workers of one Widen. It starts them when there is first work.
type crew struct {
	builder     *Builder
	size        int
	queue       chan *batch
	workers     sync.WaitGroup
	busy, spare []*batch
}

func (c *crew) hasRoom() bool {
	const leastStates = 4096 // a small chain is built before workers are warm
	return c.builder.exploredUpTo >= leastStates && len(c.busy) < c.capacity()
}

func (c *crew) capacity() int { return 8 * c.size }

// batchSize keeps a batch within the cache, however long the model's rows are.
func (c *crew) batchSize() int {
	const edges = 8192
	chain := c.builder.chain
	meanRow := 1 + chain.transitions/max(1, chain.States()-chain.unexplored)
	return max(1, edges/meanRow)
}

func (c *crew) handOut(states []uint64) {
	if c.queue == nil {
		c.queue = make(chan *batch, c.capacity())
		for range c.size {
			fractions := c.builder.chain.Fractions()
			stepper := c.builder.model.NewStepper(fractions)
			c.workers.Go(func() { work(c.queue, stepper, fractions) })
		}
	}
	var job *batch
	if last := len(c.spare) - 1; last >= 0 {
		job, c.spare = c.spare[last], c.spare[:last]
	} else {
		job = &batch{rows: NewRow(c.builder.chain.shape, nil), done: make(chan struct{}, 1)}
	}
	job.states = states
	c.busy = append(c.busy, job)
	c.queue <- job
}

func work(queue <-chan *batch, stepper Stepper, fractions *Fractions) {
	for job := range queue {
		rows := job.rows
		rows.fractions, job.err = fractions, nil
		rows.reset()
		for rest := job.states; len(rest) > 0 && job.err == nil; rest = rest[rows.words:] {
			job.err = rows.append(stepper, rest[:rows.words:rows.words])
		}
		job.done <- struct{}{}
	}
}

// collect commits the oldest batch, as far as the given number of states.
func (c *crew) collect(ctx context.Context, states int) error {
	b, job := c.builder, c.busy[0]
	<-job.done
	c.busy, c.spare = c.busy[1:], append(c.spare, job)
	b.index.warm(job.rows.hashes)
	for i := range job.rows.finished {
		if err := b.commit(ctx, b.exploredUpTo, job.rows, i); err != nil {
			return err
		}
		if b.exploredUpTo++; b.chain.States() >= states {
			return nil
		}
	}
	return job.err
}

func (c *crew) dismiss() {
	if c.queue != nil {
		close(c.queue)
		c.workers.Wait()
	}
}
