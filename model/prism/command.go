package prism

import (
	"slices"
	"sync/atomic"

	"fates/model"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// keyBits is how much of a state can name a command's chances in a cache.
const keyBits = 40

// command is a guarded command without its guard, which a guardIndex holds.
type command struct {
	at            syntax.Pos
	line, before  int32 // as in syntax.Command
	group, module int
	branches      []branch
	// reads has the variables that the chances depend on, unless readBits is
	// past keyBits.
	reads    []*expr.Variable
	readBits uint
	// found is shared by the copies of a command that is in several groups.
	found *findings
}

// findings is what building found of a command, for warnings.
type findings struct{ rescaled, overlaps atomic.Bool }

// branch is an update and its chance. Constant assignments are merged into one
// mask operation for each word.
type branch struct {
	chance   expr.RealFunc
	masks    []maskUpdate
	computed []assignment
}

type maskUpdate struct {
	word       int
	clear, set uint64
}

type assignment struct {
	at       syntax.Pos
	variable *expr.Variable
	value    expr.IntFunc
}

func (c *command) noteReads(chance *expr.Node) {
	for variable := range chance.Variables {
		if c.readBits <= keyBits && variable.Mask != 0 && !slices.Contains(c.reads, variable) {
			c.reads, c.readBits = append(c.reads, variable), c.readBits+variable.Bits()
		}
	}
}

// key packs the values that the chances depend on.
func (c *command) key(state model.State) (key uint64) {
	for _, variable := range c.reads {
		key = key*(variable.Mask+1) + uint64(variable.Get(state)-variable.Low)
	}
	return key
}

func (b *branch) add(at syntax.Pos, variable *expr.Variable, value *expr.Node) {
	compiled := value.Int()
	if !value.IsConstant() || compiled(nil) < variable.Low || compiled(nil) > variable.High {
		b.computed = append(b.computed, assignment{at, variable, compiled})
		return
	}
	i := slices.IndexFunc(b.masks, func(mask maskUpdate) bool { return mask.word == int(variable.Word) })
	if i < 0 {
		i, b.masks = len(b.masks), append(b.masks, maskUpdate{word: int(variable.Word)})
	}
	b.masks[i].clear |= variable.Mask << variable.Shift
	b.masks[i].set |= uint64(compiled(nil)-variable.Low) << variable.Shift
}

// apply writes the state after the update. Every value reads the old state.
func (b *branch) apply(from, next model.State) {
	for i, word := range from { //nolint:staticcheck // for a word or two, a loop beats copy
		next[i] = word
	}
	b.assign(from, next)
}

// assign changes only the variables that the update sets.
func (b *branch) assign(from, next model.State) {
	for _, mask := range b.masks {
		next[mask.word] = next[mask.word]&^mask.clear | mask.set
	}
	for i := range b.computed {
		assigned := &b.computed[i]
		variable, value := assigned.variable, assigned.value(from)
		if value < variable.Low || value > variable.High {
			assigned.at.Failf("this update takes %s to %d, outside its range [%d..%d]", variable.Name, value, variable.Low, variable.High)
		}
		variable.Set(next, value)
	}
}
