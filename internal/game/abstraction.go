package game

import (
	"encoding/binary"
	"math"
	"slices"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/model"
	"fates/model/query"
)

// An abstraction is a finite graph that has a path for every run of a game. It forgets the
// numbers in some variables, and lets a test of one go either way. docs/method.md has the proof.
type abstraction struct {
	graph
	// endings are the outcomes that it reaches, or nil if it cannot name them all.
	endings []string
	// leaks says that every run ends, whichever way the tests go. steps then bounds the mean length, or is +Inf.
	leaks bool
	steps float64
	// turns is 1 unless the program goes by turns. An edge that begins another then counts as an end.
	turns int
	// growth bounds what one step adds to the largest number that is forgotten. If isRandom, that holds only in mean square.
	// If isRough, a bound on the square of a roll would never close.
	growth            float64
	isRandom, isRough bool
	// earned bounds what one step earns of each reward, and results each value that a Stop holds.
	earned, results []size
}

// size is at most fixed + count × the largest number that is forgotten.
type size struct{ fixed, count float64 }

func sizeOf(h *heap.Heap, v heap.Value) size {
	if h.IsVague(v) {
		return size{h.Size(v), 1}
	}
	return size{fixed: h.Size(v)}
}

func (s size) or(other size) size { return size{max(s.fixed, other.fixed), max(s.count, other.count)} }

// rewardLeft bounds the mean total of a reward, losses counting as gains.
func (a *abstraction) rewardLeft(reward int, largest float64) float64 {
	each := a.earned[reward]
	switch {
	case each == size{}:
		return 0
	case math.IsInf(a.steps, 1):
		return a.steps
	case each.count == 0:
		return a.steps * each.fixed
	}
	return a.steps * (each.fixed + each.count*(largest+2*a.growth*a.steps))
}

// rewardNorm bounds the root of the mean of a power of that total. In T steps that is at most T(fixed + count × (largest + T × growth)).
func (a *abstraction) rewardNorm(reward, power int, largest float64) float64 {
	if a.earned[reward].count > 0 && a.isRandom && power > 1 {
		return math.Inf(1)
	}
	if a.earned[reward].count > 0 && power > 1 && a.growth > 0 { // for ‖T²‖ ≤ (2 × power × steps)², where rewardLeft has 2 × steps²
		largest += float64(4*power) * a.growth * a.steps
	}
	return float64(power) * a.rewardLeft(reward, largest)
}

// norm bounds the root of the mean of a power of one of the results.
func (a *abstraction) norm(result, power int, largest float64) float64 {
	final := a.results[result]
	switch {
	case final.count == 0:
		return final.fixed
	case math.IsInf(a.steps, 1) || a.isRandom && power > 2 || a.isRough && power > 1:
		return math.Inf(1)
	}
	return final.fixed + largest + a.growth*(1+float64(power)*a.steps)
}

// A blur says how much of a register is forgotten.
type blur uint8

const (
	nothing blur = iota
	numbers
	everything
)

// An abstraction is given up past so many nodes, or so many times as many moves or values.
const sketchNodes, proofNodes, movesEach, valuesEach = 2000, 20_000, 25, 250

func (t *tracker) counters() []blur {
	blurs := make([]blur, len(t.program.Registers))
	for _, register := range t.program.Counters {
		if !t.isCountdown(register) {
			blurs[register] = numbers
		}
	}
	return blurs
}

// isCountdown reports whether a register counts the turns, and so is never forgotten.
func (t *tracker) isCountdown(register code.Register) bool {
	return slices.ContainsFunc(t.program.Code, func(in code.Instruction) bool { return in.Op == code.Pause && in.B == register })
}

func (t *tracker) findSketch() *abstraction {
	if !t.program.Loops && !t.program.Explodes {
		return nil // the chain is finite, and will speak for itself
	}
	a, _ := t.abstract(t.counters(), sketchNodes)
	return a
}

// findProofs forgets the counters of loops, in the whole game and in one turn of it. If that proves too little, it starts again from nothing.
func (t *tracker) findProofs() (proofs []*abstraction) {
	settles := func(a *abstraction) bool {
		if a != nil {
			proofs = append(proofs, a.bounded())
		}
		return a != nil && a.boundsAll()
	}
	if settles(t.sketch()) {
		return proofs
	}
	if t.turning() != nil {
		if proofs = append(proofs, t.turning().proofs()...); slices.ContainsFunc(proofs, (*abstraction).boundsAll) {
			return proofs
		}
	}
	if (t.sketch() != nil || !settles(t.coarsen(t.counters()))) && len(t.program.Counters) > 0 {
		settles(t.coarsen(make([]blur, len(t.program.Registers))))
	}
	return proofs
}

// findEarning is for the tallies whose amounts depend on forgotten numbers. Were such a tally forgotten too, their sum would have no bound.
func (t *tracker) findEarning() [][]*abstraction {
	all := make([][]*abstraction, len(t.program.Request.Asked))
	for i, name := range t.program.Request.Asked {
		if t.game.tally(name) == nil {
			continue
		}
		earning, err := t.game.track([]query.Need{{Quantity: query.Quantity{Name: name}, Earned: true}})
		if err == nil && slices.ContainsFunc(earning.proofs(), func(a *abstraction) bool { return a.earned[0].count > 0 }) {
			all[i] = earning.proofs()
		}
	}
	return all
}

func (a *abstraction) bounded() *abstraction {
	if a.leaks {
		a.steps = float64(a.turns) * a.mostSteps()
	}
	return a
}

func (a *abstraction) boundsAll() bool {
	return !math.IsInf(a.steps, 1) && !slices.ContainsFunc(slices.Concat(a.earned, a.results), func(s size) bool { return math.IsInf(s.fixed, 1) })
}

// coarsen forgets one register after another, until the graph is small enough.
func (t *tracker) coarsen(blurs []blur) *abstraction {
	const attempts = 12
	for range attempts {
		a, culprit := t.abstract(blurs, proofNodes)
		if a != nil || culprit == code.NoRegister || t.isCountdown(culprit) {
			return a
		}
		blurs[culprit]++
	}
	return nil
}

// abstracter builds one abstraction.
type abstracter struct {
	*abstraction
	program *machine.Program
	heap    *heap.Heap
	blurs   []blur
	moments []machine.Moment
	numbers map[string]int32
	key     []byte
	unnamed bool
	// values counts those that have been frozen.
	values    int
	forgotten heap.Value
	// rollSize bounds the root of the mean square of any roll that explodes.
	rollSize float64
}

// abstract returns nil if it fails. If the graph was only too large, the culprit is a register to forget more of.
func (t *tracker) abstract(blurs []blur, most int) (a *abstraction, culprit code.Register) {
	p := t.program
	b := &abstracter{program: p, heap: heap.New(p.Table), blurs: blurs, numbers: map[string]int32{}, abstraction: &abstraction{
		steps: math.Inf(1), turns: max(p.Turns, 1), endings: []string{},
		earned: make([]size, len(p.Request.Earned)), results: make([]size, 1+len(p.Request.Asked)),
	}}
	b.forgotten = b.heap.Forgotten()
	for _, start := range t.starts {
		b.number(start.Moment)
	}
	walker := p.NewAbstractWalker(b.freeze)
	for node := 0; node < len(b.moments); node++ {
		if len(b.moments) > most || len(b.edges) > movesEach*most || b.values > valuesEach*most {
			return nil, b.culprit()
		}
		if !b.expand(walker, b.moments[node]) {
			return nil, code.NoRegister
		}
	}
	if b.unnamed {
		b.endings = nil
	}
	b.growth, b.isRandom = b.growth+b.rollSize, b.rollSize > 0
	b.leaks = b.alwaysEnds()
	return b.abstraction, code.NoRegister
}

func (b *abstracter) number(moment machine.Moment) int32 {
	b.key = b.key[:0]
	for _, v := range moment {
		b.key = binary.LittleEndian.AppendUint32(b.key, uint32(v))
	}
	node, known := b.numbers[string(b.key)]
	if !known {
		node = int32(len(b.moments))
		b.numbers[string(b.key)], b.moments = node, append(b.moments, slices.Clone(moment))
	}
	return node
}

// freeze forgets what it should of a register, and notes how large that was.
func (b *abstracter) freeze(h *heap.Heap, register code.Register, v heap.Value) heap.Value {
	if b.blurs[register] == everything {
		return heap.Unknown
	}
	forget := func(item heap.Value) heap.Value {
		if b.values++; item == heap.Unknown || !h.IsVague(item) && (b.blurs[register] == nothing || !h.Kind(item).IsNumber()) {
			return item
		}
		if item == b.forgotten {
			return item
		}
		if math.IsInf(h.Size(item), 1) {
			return heap.Unknown
		}
		if b.growth = max(b.growth, h.Size(item)); b.blurs[register] == nothing {
			return h.Forget(item)
		}
		return b.forgotten
	}
	return h.Freeze(forget(v), forget)
}

// expand adds the moves of a node, and reports whether they cover all that a run can do.
func (b *abstracter) expand(walker *machine.Walker, from machine.Moment) bool {
	if in := b.program.Place(from); in.Op == code.Stop {
		b.noteResults(from, in)
	}
	isFree, earned := false, make([]size, len(b.earned))
	for move := range walker.Moves(from) {
		if model.IsLimit(move.Err) {
			return false
		}
		to := int32(ended) // a fault ends the run too
		if move.Err == nil {
			to = b.number(move.To)
		}
		if move.IsTurn {
			to = ended
		}
		b.edges = append(b.edges, edge{to, move.Chance.Float64()})
		isFree, b.rollSize = isFree || move.IsFree, max(b.rollSize, move.RollSize.Most)
		b.isRough = b.isRough || move.RollSize.IsRough
		clear(earned)
		for _, earning := range move.Earned {
			amount, sum := sizeOf(b.heap, earning.Amount), &earned[earning.Reward]
			*sum = size{sum.fixed + amount.fixed, sum.count + amount.count}
			b.earned[earning.Reward] = b.earned[earning.Reward].or(*sum)
		}
	}
	b.nodes = append(b.nodes, node{len(b.edges), isFree})
	return true
}

func (b *abstracter) noteResults(moment machine.Moment, stop *code.Instruction) {
	for i, register := range stop.Args {
		b.results[i] = b.results[i].or(sizeOf(b.heap, b.program.Value(moment, register)))
	}
	if outcome := b.program.Value(moment, stop.Args[0]); b.heap.Kind(outcome) != heap.String {
		b.unnamed = true
	} else if name := b.heap.Text(outcome); !slices.Contains(b.endings, name) {
		b.endings = append(b.endings, name)
	}
}

// culprit is the register with the most values, among those that still take new ones if any do.
func (b *abstracter) culprit() (culprit code.Register) {
	values, isGrowing := make([]map[heap.Value]bool, len(b.blurs)), make([]bool, len(b.blurs))
	for node, moment := range b.moments {
		for i, slot := range b.program.Slots(moment) {
			if values[slot.Register] == nil {
				values[slot.Register] = map[heap.Value]bool{}
			}
			if seen := values[slot.Register]; !seen[moment[1+i]] {
				seen[moment[1+i]], isGrowing[slot.Register] = true, 2*node > len(b.moments)
			}
		}
	}
	best := 1
	for register, seen := range values {
		score := len(seen)
		if isGrowing[register] {
			score += len(b.moments)
		}
		if score > best && b.blurs[register] < everything && b.program.Names[register] != "" {
			culprit, best = code.Register(register), score
		}
	}
	return culprit
}
