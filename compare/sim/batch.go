package sim

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"fates/internal/kind"
)

// A batch is a stretch of runs with a random stream of its own.
type batch struct {
	number uint64
	// It has so many runs, after those of the batches before.
	size, before int64
	trace        chan []byte // closed once the batch is played
	tally
	err error
}

func newBatch(number uint64, size int64) *batch {
	const chunksAhead = 8 // holds a usual batch, and bounds the memory of an unusual one
	return &batch{number: number, size: size, trace: make(chan []byte, chunksAhead)}
}

// costOfTracedStep is in plain steps: it is printed, and then read by someone.
const costOfTracedStep = 10

// batchSize starts small, so that runs that never end are noticed before many are played.
func batchSize(dealt int64) int64 {
	const smallest, largest = 20, 8192
	return min(max(dealt/8, smallest), largest)
}

// streamKey gives each batch its own ChaCha8 key, so streams are unrelated however alike the seeds.
func streamKey(seed, batch uint64) (key [32]byte) {
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], batch)
	return key
}

func work(ctx context.Context, newPlayer game, options Options, batches <-chan *batch) {
	var next *batch
	var trace *kind.Trace
	if options.Trace != nil {
		trace = &kind.Trace{}
		trace.Flush = func() {
			select {
			case next.trace <- trace.Text:
			case <-ctx.Done():
			}
			trace.Text = make([]byte, 0, kind.ChunkSize+kind.ChunkSize/16)
		}
	}
	player := newPlayer(trace)
	for next = range batches {
		if next.err = next.play(ctx, player, trace, options); trace != nil && len(trace.Text) > 0 {
			trace.Flush()
		}
		close(next.trace)
	}
}

func (b *batch) play(ctx context.Context, player kind.Player, trace *kind.Trace, options Options) error {
	const stepsBetweenChecks = 1 << 16
	random := rand.New(rand.NewChaCha8(streamKey(options.Seed, b.number)))
	costOfStep := int64(1)
	if options.Trace != nil {
		costOfStep = costOfTracedStep
	}
	scorer, scores := player.(kind.Scorer)
	var counts []int64
	var unfinished int64
	// Batches lie side by side, so counting in b would make the cores fight over its cache line.
	var played tally
	for size, unchecked := b.size, stepsBetweenChecks; played.runs < size && played.wastedSteps < mostWastedSteps; played.runs++ {
		if unchecked >= stepsBetweenChecks {
			if unchecked = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		if trace != nil {
			trace.Run = b.before + played.runs + 1
		}
		outcome, steps, err := player.Play(random, options.MaxSteps)
		if err != nil {
			return err
		}
		unchecked += steps
		if outcome == kind.CutOff {
			unfinished++
			played.wastedSteps += int64(steps) * costOfStep
			continue
		}
		for outcome >= len(counts) {
			counts = append(counts, 0)
		}
		counts[outcome]++
		played.steps += int64(steps)
		if scores && options.Trace == nil {
			played.scores.note(scorer.Score())
		}
	}
	played.counts = byName(append(counts, unfinished), append(player.Outcomes()[:len(counts):len(counts)], Unfinished))
	b.tally = played
	return nil
}

func byName(counts []int64, names []string) map[string]int64 {
	named := map[string]int64{}
	for i, count := range counts {
		if count > 0 {
			named[names[i]] += count
		}
	}
	return named
}
