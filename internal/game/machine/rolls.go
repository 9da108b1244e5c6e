package machine

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"fates/internal/game/heap"
	"fates/model"
	"fates/model/dice"
)

// A roll that explodes has no last total, so it is taken in stages. Each has the totals within a
// wider window than the one before, and one more outcome that leads to the next stage.

const (
	// maxTotals limits a table: its outcomes, times the rolls in each.
	maxTotals = 20_000_000
	// maxOutcomes limits the ways for one call of rolls to fall.
	maxOutcomes = 2_000_000
	// Stages from farStage on have no totals. They are less likely than 1e-100 in all, and always reach the frontier.
	farStage = 1000
)

type rollKey struct {
	text         heap.Value
	count, stage int
}

// rollTable has the multisets of totals that some rolls can give. An outcome of None leads to the next stage.
type rollTable struct {
	count     int
	totals    []heap.Value
	outcomes  []outcome
	nextStage heap.Value
}

func (t *rollTable) explodes() bool { return t.outcomes[len(t.outcomes)-1].value == heap.None }

type rollTables struct {
	mutex  sync.Mutex
	tables map[rollKey]*rollTable
	// squares has that of each roll that explodes, and each stage that it has reached.
	squares sync.Map
	bytes   atomic.Int64
}

func (r *rollTables) get(h *heap.Heap, key rollKey) *rollTable {
	if key.stage >= farStage {
		return &rollTable{outcomes: []outcome{{heap.None, Certain}}, nextStage: heap.Small(key.stage + 1)}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.tables[key] == nil {
		table := newRollTable(h, key)
		r.tables[key] = table
		r.bytes.Add(200 + 4*int64(cap(table.totals)) + 32*int64(cap(table.outcomes)))
	}
	return r.tables[key]
}

// RollSize bounds the root of the mean square of a roll that explodes.
type RollSize struct {
	Most float64
	// IsRough says that the bound has some slack, which each later stage magnifies.
	IsRough bool
}

// square is a RollSize with its square as a fraction, which is nil if there is no bound.
type square struct {
	RollSize
	mean *big.Rat
}

// size is that of a roll that has reached a stage.
func (r *rollTables) size(h *heap.Heap, text heap.Value, stage int) RollSize {
	return r.square(h, rollKey{text: text, count: 1, stage: min(stage, farStage)}).RollSize
}

func (r *rollTables) square(h *heap.Heap, key rollKey) square {
	const margin = 1.01 // for rounding
	if known, has := r.squares.Load(key); has {
		return known.(square)
	}
	var s square
	if first := (rollKey{text: key.text, count: 1}); key == first {
		s = meanSquare(h.Text(key.text))
	} else if s = r.square(h, first); s.mean != nil {
		for at := first; at.stage < key.stage; {
			table := r.get(h, at)
			s.mean, at.stage = table.squareBeyond(h, s.mean), table.nextStage.Int()
		}
	}
	if s.Most = math.Inf(1); s.mean != nil {
		rough, _ := s.mean.Float64()
		s.Most = margin * math.Sqrt(rough)
	}
	r.squares.Store(key, s)
	return s
}

// squareBeyond takes the mean square of one roll from this stage to the next.
func (t *rollTable) squareBeyond(h *heap.Heap, mean *big.Rat) *big.Rat {
	last, rest := len(t.outcomes)-1, new(big.Rat).Set(mean)
	for _, o := range t.outcomes[:last] {
		total := h.Rat(t.totals[o.value.Int()])
		part := new(big.Rat).Mul(total, total)
		rest.Sub(rest, part.Mul(part, o.chance.Rat()))
	}
	return rest.Quo(rest, t.outcomes[last].chance.Rat())
}

func meanSquare(text string) square {
	roll, _ := dice.Parse(text) // it has been rolled
	tables, err := dice.TablesAt(context.Background(), 0, 2, roll)
	if err != nil {
		return square{}
	}
	mean, variance := tables[0].Mean, tables[0].Variance
	most := slices.MaxFunc([]*big.Rat{new(big.Rat).Mul(mean.Lower, mean.Lower), new(big.Rat).Mul(mean.Upper, mean.Upper)}, (*big.Rat).Cmp)
	return square{RollSize{IsRough: variance.Lower.Cmp(variance.Upper) != 0}, most.Add(most, variance.Upper)}
}

// window is the greatest size of a total up to a stage.
func window(stage int) int64 {
	if stage < 0 {
		return -1
	}
	return int64(min(24*math.Pow(1.5, float64(stage)), 1<<60))
}

func newRollTable(h *heap.Heap, key rollKey) *rollTable {
	var budget dice.Budget
	var faces []dice.Outcome
	roll, err := budget.Parse(h.Text(key.text))
	outer, inner := window(key.stage), window(key.stage-1)
	if err == nil && roll.Explodes() {
		faces, err = budget.Clamped(roll, -outer-1, outer+1)
		faces = slices.DeleteFunc(faces, func(face dice.Outcome) bool { return max(face.Value, -face.Value) > outer })
	} else if err == nil {
		faces, err = budget.Distribution(roll)
	}
	if err != nil {
		heap.Fail("%v", err)
	}
	ways := new(big.Int).Binomial(int64(max(len(faces), 1)+key.count-1), int64(min(key.count, max(len(faces), 1)-1, 64)))
	if !ways.IsInt64() || ways.Int64() > maxOutcomes || ways.Int64()*int64(key.count) > maxTotals {
		panic(&model.LimitError{Cause: fmt.Sprintf("%d rolls of %s can fall in too many ways to list; roll their total, or one at a time in a loop", key.count, roll)})
	}
	slices.Reverse(faces)
	isNew := func(face dice.Outcome) bool { return max(face.Value, -face.Value) > inner }
	reached := big.NewRat(1, 1)
	if key.stage > 0 {
		reached = notAllOf(slices.DeleteFunc(slices.Clone(faces), isNew), key.count)
	}
	table := &rollTable{count: key.count, nextStage: heap.Small(key.stage + 1)}
	m := newMultisets(h, table, faces, isNew)
	m.list(0, key.count, Certain.over(WeightOf(reached)), key.stage == 0)
	if beyond := notAllOf(faces, key.count); beyond.Sign() > 0 {
		if rough, _ := beyond.Float64(); rough < 1e-100 {
			table.nextStage = heap.Small(farStage)
		}
		table.outcomes = append(table.outcomes, outcome{heap.None, WeightOf(beyond.Quo(beyond, reached))})
	}
	return table
}

// notAllOf is the chance that one of so many rolls shows none of these faces.
func notAllOf(faces []dice.Outcome, count int) *big.Rat {
	each, power := new(big.Rat), big.NewInt(int64(count))
	for _, face := range faces {
		each.Add(each, face.Chance)
	}
	all := new(big.Rat).SetFrac(new(big.Int).Exp(each.Num(), power, nil), new(big.Int).Exp(each.Denom(), power, nil))
	return all.Sub(big.NewRat(1, 1), all)
}

// multisets lists the ways for some rolls to fall, highest first.
type multisets struct {
	table  *rollTable
	faces  []outcome
	isNew  []bool
	chosen []heap.Value
}

func newMultisets(h *heap.Heap, table *rollTable, faces []dice.Outcome, isNew func(dice.Outcome) bool) *multisets {
	m := &multisets{table: table}
	var sum Weight
	for _, face := range faces {
		h.Work = 0
		m.faces, m.isNew = append(m.faces, outcome{h.Whole(face.Value), WeightOf(face.Chance)}), append(m.isNew, isNew(face))
		sum = sum.plus(WeightOf(face.Chance))
	}
	// Chances over one bottom add up fastest.
	for i := range m.faces {
		if chance := &m.faces[i].chance; sum.large == nil && chance.large == nil && sum.bottom%chance.bottom == 0 {
			*chance = Weight{top: chance.top * (sum.bottom / chance.bottom), bottom: sum.bottom}
		}
	}
	return m
}

// list adds each way to finish the chosen totals with so many more, from a face on.
func (m *multisets) list(first, left int, chance Weight, hasNew bool) {
	if t := m.table; left == 0 {
		if hasNew {
			t.outcomes = append(t.outcomes, outcome{heap.Small(len(t.totals)), chance})
			t.totals = append(t.totals, m.chosen...)
		}
		return
	}
	before := len(m.chosen)
	for face := first; face < len(m.faces); face++ {
		ways, each := Certain, chance
		for copies := 1; copies <= left; copies++ {
			m.chosen, each = append(m.chosen, m.faces[face].value), each.times(m.faces[face].chance)
			ways = WeightOf(ways.times(Weight{top: int64(left - copies + 1), bottom: int64(copies)}).Rat())
			if copies == left || face+1 < len(m.faces) {
				m.list(face+1, left-copies, each.times(ways), hasNew || m.isNew[face])
			}
		}
		m.chosen = m.chosen[:before]
	}
}
