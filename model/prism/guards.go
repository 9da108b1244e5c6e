package prism

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"fates/model"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

const (
	// A variable of up to so many bits gets a table; neighbours share one up to sharedBits.
	tableBits, sharedBits = 10, 8
	// tableBudget bounds the time and memory that one index spends on tables.
	tableBudget = 1 << 22
	// From so many values on, guards of the form x=value are filed by the value.
	manyValues = 200
)

// guardIndex finds which of many guards hold, and evaluates few of them.
//
// A conjunct that reads one small variable is computed ahead for each of its
// values. A table then maps some bits of a state to the set of guards that they
// allow, and only what remains of the guards in all those sets is evaluated.
// Generated models with a command for each state are filed by value instead.
type guardIndex struct {
	rest []expr.BoolFunc // nil where the tables say all

	tabled []int32  // the guard of each bit of a set
	all    []uint64 // the full set
	tables []guardTable
	// byVariable has the tables before they are merged, and untabled the bits that the rest of the tabled guards read.
	byVariable map[*expr.Variable][]uint64
	untabled   model.State

	pivot   *expr.Variable
	byPivot map[int64][]int32
}

type guardTable struct {
	word  int
	shift uint
	mask  uint64
	sets  []uint64 // one for each value of the bits
}

func newGuardIndex(guards []*expr.Node, words int) *guardIndex {
	index := &guardIndex{rest: make([]expr.BoolFunc, len(guards)), pivot: choosePivot(guards), byPivot: map[int64][]int32{}}
	for i, guard := range guards {
		if value, found := valueRequired(guard, index.pivot); found {
			index.byPivot[value] = append(index.byPivot[value], int32(i))
			index.rest[i] = guard.Bool()
		} else {
			index.tabled = append(index.tabled, int32(i))
		}
	}
	index.all, index.untabled = make([]uint64, (len(index.tabled)+63)/64), make(model.State, words)
	for bit := range index.tabled {
		index.all[bit/64] |= 1 << (bit % 64)
	}
	tables := tabulator{all: index.all, state: make(model.State, words), sets: map[*expr.Variable][]uint64{}, budget: tableBudget}
	for bit, i := range index.tabled {
		rest := slices.DeleteFunc(guards[i].Conjuncts(), func(part *expr.Node) bool { return part.Is(true) || tables.absorb(part, bit) })
		if len(rest) > 0 {
			index.rest[i] = expr.All(rest)
		}
		for _, part := range rest {
			part.MarkRead(index.untabled)
		}
	}
	index.tables, index.byVariable = tables.merged(), tables.sets
	return index
}

func valueRequired(guard *expr.Node, variable *expr.Variable) (int64, bool) {
	for _, part := range guard.Conjuncts() {
		if compared, value, ok := part.Equality(); ok && compared == variable {
			return value, true
		}
	}
	return 0, false
}

// choosePivot returns the variable that guards tie to the most values, if those are many.
func choosePivot(guards []*expr.Node) (pivot *expr.Variable) {
	values, most := map[*expr.Variable]map[int64]bool{}, manyValues
	for _, guard := range guards {
		for _, part := range guard.Conjuncts() {
			variable, value, ok := part.Equality()
			if !ok {
				continue
			}
			if values[variable] == nil {
				values[variable] = map[int64]bool{}
			}
			if values[variable][value] = true; len(values[variable]) > most {
				pivot, most = variable, len(values[variable])
			}
		}
	}
	return pivot
}

// holding appends the numbers of the guards that hold, in ascending order.
func (g *guardIndex) holding(state model.State, found []int32) []int32 {
	for chunk, set := range g.all {
		for i := range g.tables {
			table := &g.tables[i]
			set &= table.sets[int(state[table.word]>>(table.shift&63)&table.mask)*len(g.all)+chunk]
		}
		for ; set != 0; set &= set - 1 {
			if guard := g.tabled[chunk*64+bits.TrailingZeros64(set)]; g.rest[guard] == nil || g.rest[guard](state) {
				found = append(found, guard)
			}
		}
	}
	if g.pivot != nil {
		for _, guard := range g.byPivot[g.pivot.Get(state)] {
			if g.rest[guard](state) {
				found = append(found, guard)
			}
		}
		slices.Sort(found)
	}
	return found
}

// allowedBy lists the tabled guards that may hold, for all that the known bits of one word tell.
func (g *guardIndex) allowedBy(word int, known, values uint64) (allowed []int32) {
	set := slices.Clone(g.all)
	for variable, sets := range g.byVariable {
		if int(variable.Word) == word && known>>variable.Shift&variable.Mask != 0 {
			for chunk := range set {
				set[chunk] &= sets[int(values>>variable.Shift&variable.Mask)*len(set)+chunk]
			}
		}
	}
	for bit, guard := range g.tabled {
		if set[bit/64]>>(bit%64)&1 == 1 {
			allowed = append(allowed, guard)
		}
	}
	return allowed
}

// tabulator builds, for each variable and value, the set of guards allowed.
type tabulator struct {
	all    []uint64
	state  model.State
	sets   map[*expr.Variable][]uint64
	budget int
}

// absorb reports whether it could put a conjunct of one guard into the tables.
func (t *tabulator) absorb(part *expr.Node, bit int) bool {
	variable := part.OnlyVariable()
	if variable == nil || variable.Bits() > tableBits {
		return false
	}
	cost := int(variable.Mask+1) * part.Size()
	if t.sets[variable] == nil {
		cost += max(int(variable.Mask+1), 1<<sharedBits) * len(t.all)
	}
	if cost > t.budget {
		return false
	}
	t.budget -= cost
	if t.sets[variable] == nil {
		t.sets[variable] = slices.Repeat(t.all, int(variable.Mask+1))
	}
	holds, sets := part.Bool(), t.sets[variable]
	return syntax.Attempt(func() { // one that fails for some value is evaluated in its turn
		for value := variable.Low; value <= variable.High; value++ {
			if variable.Set(t.state, value); !holds(t.state) {
				sets[int(value-variable.Low)*len(t.all)+bit/64] &^= 1 << (bit % 64)
			}
		}
	})
}

// merged gives variables that lie close together one table.
func (t *tabulator) merged() (tables []guardTable) {
	variables := slices.SortedFunc(maps.Keys(t.sets), func(a, b *expr.Variable) int { return cmp.Compare(a.Index, b.Index) })
	for len(variables) > 0 {
		first, count := variables[0], 1
		width := func(last *expr.Variable) uint { return uint(last.Shift-first.Shift) + last.Bits() }
		for count < len(variables) && variables[count].Word == first.Word && width(variables[count]) <= sharedBits {
			count++
		}
		table := guardTable{word: int(first.Word), shift: uint(first.Shift), mask: 1<<width(variables[count-1]) - 1}
		table.sets = slices.Repeat(t.all, int(table.mask+1))
		for _, variable := range variables[:count] {
			own, size := t.sets[variable], len(t.all)
			for i := range table.sets {
				value := uint64(i/size) >> (variable.Shift - first.Shift) & variable.Mask
				table.sets[i] &= own[int(value)*size+i%size]
			}
		}
		tables, variables = append(tables, table), variables[count:]
	}
	return tables
}
