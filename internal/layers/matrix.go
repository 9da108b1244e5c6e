package layers

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"fates/internal/euclid"
	"fates/model"
)

// Matrix holds the rows of one turn, for the states that runs have come to. A
// state is numbered after all that it leads to within the turn.
type Matrix struct {
	horizon *Horizon
	limits  model.Limits
	// counting keeps runs apart by their total of reward 0, which each state must earn as 0 or 1.
	counting bool

	stepper   model.Stepper
	fractions *model.Fractions
	row       *model.Row
	words     int
	rewards   int

	nodes   []node
	edges   []edge
	states  []uint64
	numbers map[uint64]int32
	// classes are found by their fractions and outcome.
	classes      []class
	classNumbers map[string]int32

	// pending has the rows of the states that wait for their targets to be numbered.
	pending []pendingEdge
	targets []uint64
	key     []byte
	// turnStart is how many nodes there were before those.
	turnStart int
}

// node is a state with edges[first:end]. The total is that of their weights.
type node struct {
	first, end, class int32
	total             uint32
	// dwindling is the part of the total that is multiplied by the turns to come.
	dwindling uint32
	// needs is as the Horizon gives it. A pause is followed by the state resumed, if resumedFor turns are left.
	needs, resumed, resumedFor int32
}

type edge struct {
	to     int32
	weight uint32
}

type pendingEdge struct {
	to     int32
	chance model.Fraction
}

// class is what the totals need to know of a state.
type class struct {
	// earns is for each time that the state is entered, however long a run then stays.
	earns   []*big.Rat
	counts  int
	outcome string
	stops   bool
}

// NewMatrix returns a Matrix with no rows yet.
func NewMatrix(m model.Model, horizon *Horizon, counting bool, limits model.Limits) *Matrix {
	m = horizon.Stepped(m)
	shape, fractions := m.Shape(), model.NewFractions()
	return &Matrix{
		horizon: horizon, limits: limits, counting: counting, stepper: m.NewStepper(fractions), fractions: fractions, row: model.NewRow(shape, fractions),
		words: shape.Words, rewards: len(shape.Rewards), numbers: map[uint64]int32{}, classNumbers: map[string]int32{},
	}
}

// Size counts the states and the transitions.
func (x *Matrix) Size() (states, transitions int) { return len(x.nodes), len(x.edges) }

// States yields the states, which the caller must not change.
func (x *Matrix) States(yield func(model.State) bool) {
	for state := range slices.Chunk(x.states, x.words) {
		if !yield(state) {
			return
		}
	}
}

func (x *Matrix) state(number int32) model.State { return x.states[int(number)*x.words:][:x.words] }

// keyOf tells apart all states of one word, and nearly all others.
func keyOf(state model.State) (key uint64) {
	for _, word := range state {
		key = (key^key>>29)*0x9e3779b97f4a7c15 + word
	}
	return key
}

// number adds a state if it is new, after the rest of its turn. A cycle shows itself as a turn that is too long.
func (x *Matrix) number(state model.State, depth int) (int32, error) {
	const longestTurn, widestTurn = 1 << 12, 1 << 18
	if number, known := x.numbers[keyOf(state)]; known && (x.words == 1 || slices.Equal(state, x.state(number))) {
		return number, nil
	} else if known {
		return 0, errUnsuited
	}
	if depth == 0 {
		x.turnStart = len(x.nodes)
	}
	if depth > longestTurn || len(x.nodes) > x.turnStart+widestTurn || len(x.nodes) >= x.limits.States() || len(x.edges) > 1<<30 {
		return 0, errUnsuited
	}
	if err := cmp.Or(x.checkMemory(0), x.row.Fill(x.stepper, state)); err != nil {
		return 0, err
	}
	counts := x.counting && x.row.Earned(0) != model.Zero
	first, firstWord, stay := len(x.pending), len(x.targets), model.Zero
	for i := range x.row.Len() {
		if target, chance := x.row.Transition(i); slices.Equal(target, state) {
			stay = chance
		} else {
			x.pending, x.targets = append(x.pending, pendingEdge{chance: chance}), append(x.targets, target...)
		}
	}
	if stay == model.One || stay != model.Zero && x.horizon.Dwindles || x.row.HasChoices() {
		return 0, errUnsuited
	}
	added := node{class: x.classOf(stay, counts), needs: int32(min(x.horizon.Needs(state), x.horizon.Turns))}
	for i := range len(x.pending) - first {
		to, err := x.number(x.targets[firstWord+i*x.words:][:x.words], depth+1)
		if err != nil {
			return 0, err
		}
		x.pending[first+i].to = to
	}
	number := int32(len(x.nodes))
	if counts && stay != model.Zero { // each stay is one more to count
		x.pending = append(x.pending, pendingEdge{number, stay})
	}
	if err := x.weigh(&added, x.pending[first:]); err != nil {
		return 0, err
	}
	x.nodes, x.states = extended(x.nodes, len(x.nodes)+1), append(x.states, state...)
	x.nodes[number], x.numbers[keyOf(state)] = added, number
	x.pending, x.targets = x.pending[:first], x.targets[:firstWord]
	return number, nil
}

func (x *Matrix) checkMemory(more int64) error {
	const stateBytes, edgeBytes = 200, 16 // with the vectors, and the slack in growing arrays
	return x.limits.CheckMemory("the chain", int64(len(x.nodes)*(stateBytes+16*x.words))+int64(len(x.edges))*edgeBytes+more)
}

// weigh stores a row over its least common denominator.
func (x *Matrix) weigh(n *node, row []pendingEdge) error {
	common := uint64(1)
	for _, e := range row {
		bottom := x.fractions.Rat(e.chance).Denom()
		if bottom.BitLen() > 32 {
			return errUnsuited
		}
		if common *= bottom.Uint64() / euclid.GCD(common, bottom.Uint64()); common > math.MaxUint32 {
			return errUnsuited
		}
	}
	n.first, n.end = int32(len(x.edges)), int32(len(x.edges)+len(row))
	x.edges = extended(x.edges, int(n.end))
	for i, e := range row {
		chance := x.fractions.Rat(e.chance)
		weight := uint32(common / chance.Denom().Uint64() * chance.Num().Uint64())
		x.edges[int(n.first)+i], n.total = edge{e.to, weight}, n.total+weight
		if x.horizon.Dwindles && int(e.to) < len(x.nodes) && x.nodes[e.to].needs > 0 {
			n.dwindling += weight
		}
	}
	if n.dwindling > 0 && uint64(x.horizon.Turns) > math.MaxUint32/common {
		return errUnsuited
	}
	return nil
}

// classOf is for the state whose row is filled.
func (x *Matrix) classOf(stay model.Fraction, counts bool) int32 {
	made := class{}
	if counts {
		made.counts, stay = 1, model.Zero
	}
	made.outcome, made.stops = x.row.Outcome()
	x.key = binary.LittleEndian.AppendUint32(x.key[:0], uint32(stay))
	for reward := range x.rewards {
		x.key = binary.LittleEndian.AppendUint32(x.key, uint32(x.row.Earned(reward)))
	}
	if made.stops {
		x.key = append(append(x.key, 0), made.outcome...)
	}
	number, known := x.classNumbers[string(x.key)]
	if !known {
		leave := new(big.Rat).Sub(big.NewRat(1, 1), x.fractions.Rat(stay))
		for reward := range x.rewards {
			made.earns = append(made.earns, new(big.Rat).Quo(x.fractions.Rat(x.row.Earned(reward)), leave))
		}
		number = int32(len(x.classes))
		x.classes, x.classNumbers[string(x.key)] = append(x.classes, made), number
	}
	return number
}

// resume finds the state that follows a pause, with so many turns left.
func (x *Matrix) resume(paused, left int32) error {
	state := slices.Clone(x.state(paused))
	x.horizon.Resume(state, int(left))
	number, err := x.number(state, 0)
	x.nodes[paused].resumed, x.nodes[paused].resumedFor = number, left
	return err
}
