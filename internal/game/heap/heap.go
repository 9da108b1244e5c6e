package heap

import (
	"fmt"
	"math/big"

	"fates/internal/game/exact"
	"fates/internal/game/script"
)

// Fault is what any operation panics with when the game is at fault. The machine recovers it, and adds the line.
type Fault string

// Fail panics with a Fault.
func Fail(format string, args ...any) { panic(Fault(fmt.Sprintf(format, args...))) }

// Heap holds the lists, dicts and tuples of one run. It is for one goroutine.
type Heap struct {
	*Table
	// Work counts steps since the last roll.
	Work int

	objects []object
	// The items of objects are cut from the arena, up to top.
	arena []Value
	top   int
	// epoch changes at each Mark. The first change to an object in an epoch leaves its old self on the trail.
	epoch uint64
	trail []savedObject

	key      []byte
	interned map[string]int
	results  map[pureCall]Value
	// holdsVague says that a container may hold a Vague value.
	holdsVague bool
	snapshots
}

type object struct {
	kind Kind
	// snapshot is that of a flat object as it stands, or 0.
	snapshot Value
	// ordinal is its place in the snapshot that is numbered visit.
	ordinal      int32
	epoch, visit uint64
	items        []Value
}

type savedObject struct {
	index int
	object
}

// New returns an empty Heap.
func New(table *Table) *Heap {
	return &Heap{Table: table, epoch: 1, interned: map[string]int{}, results: map[pureCall]Value{}}
}

// Mark is a moment to come back to.
type Mark struct{ objects, top, trail int }

// Mark returns the present moment.
func (h *Heap) Mark() Mark {
	h.epoch++
	return Mark{len(h.objects), h.top, len(h.trail)}
}

// Undo returns to a moment, as often as needed. The zero Mark empties the Heap.
func (h *Heap) Undo(mark Mark) {
	for i := len(h.trail) - 1; i >= mark.trail; i-- {
		h.objects[h.trail[i].index] = h.trail[i].object
	}
	h.objects, h.top, h.trail = h.objects[:mark.objects], mark.top, h.trail[:mark.trail]
	h.epoch++
}

// Spend counts steps against the limit.
func (h *Heap) Spend(steps int) {
	if h.Work += steps; h.Work > script.MaxSteps {
		failSpinning()
	}
}

func failSpinning() {
	Fail("the game takes more than %d steps without a roll; does this loop ever end?", script.MaxSteps)
}

func checkLength(kind Kind, items int) {
	if kind == Dict {
		items /= 2
	}
	if items > script.MaxItems {
		Fail("a %v is past the limit of %d items", kind, script.MaxItems)
	}
}

func checkDepth(depth int) {
	if depth > script.MaxDepth {
		Fail("a value is nested more than %d deep", script.MaxDepth)
	}
}

// room returns an empty slice that can take so many items, until the next Undo.
func (h *Heap) room(items int) []Value {
	h.Spend(items)
	if h.top+items > len(h.arena) {
		h.arena = make([]Value, 2*(h.top+items)+256) // what was cut from the old one stays valid
	}
	h.top += items
	return h.arena[h.top-items : h.top-items : h.top]
}

// adopt makes an object of items that were cut by room.
func (h *Heap) adopt(kind Kind, items []Value) Value {
	const costOfObject = 8
	checkLength(kind, len(items))
	h.Work += costOfObject
	h.objects = append(h.objects, object{kind: kind, epoch: h.epoch, items: items})
	return tagged(len(h.objects)-1, referenceTag)
}

// Make returns a new object with a copy of the items.
func (h *Heap) Make(kind Kind, items []Value) Value {
	return h.adopt(kind, append(h.room(len(items)), items...))
}

// change returns an object whose items may be changed in place, with room for some more.
func (h *Heap) change(v Value, more int) *object {
	o := &h.objects[v.index()]
	length := len(o.items) + more
	checkLength(o.kind, length)
	switch {
	case o.epoch != h.epoch:
		h.trail = append(h.trail, savedObject{v.index(), *o})
		o.epoch, o.items = h.epoch, append(h.room(length), o.items...)
	case length > cap(o.items):
		o.items = append(h.room(2*length), o.items...)
	}
	o.snapshot = 0
	return o
}

// open gives the kind of a value, and its items if it has any. They must not be changed.
func (h *Heap) open(v Value) (Kind, []Value) {
	switch {
	case v.IsSmall():
		return Whole, nil
	case v.isReference():
		o := &h.objects[v.index()]
		return o.kind, o.items
	}
	e := h.entry(v)
	return e.kind, e.items
}

// Kind is the type of a value.
func (h *Heap) Kind(v Value) Kind {
	kind, _ := h.open(v)
	return kind
}

// Contents are the items of a list, a tuple, a function or a dict, as they are stored.
func (h *Heap) Contents(v Value) []Value {
	_, items := h.open(v)
	return items
}

// Str interns a string.
func (h *Heap) Str(text string) Value {
	if len(text) > script.MaxItems {
		Fail("a string is past the limit of %d bytes", script.MaxItems)
	}
	return h.internText(String, text, nil)
}

// Failed keeps a fault as a value.
func (h *Heap) Failed(fault string) Value { return h.internText(Failure, fault, nil) }

// Whole is the Value of any whole number.
func (h *Heap) Whole(n int64) Value {
	if smallest <= n && n <= largest {
		return Small(int(n))
	}
	return h.Number(big.NewRat(n, 1))
}

// Number is the Value of a number, which must not be changed afterwards.
func (h *Heap) Number(n *big.Rat) Value {
	switch {
	case !exact.Fits(n):
		Fail("%v", exact.ErrTooLarge)
	case !n.IsInt():
		return h.internText(Fraction, n.Num().Text(16)+"/"+n.Denom().Text(16), n)
	case n.Num().IsInt64() && smallest <= n.Num().Int64() && n.Num().Int64() <= largest:
		return Small(int(n.Num().Int64()))
	}
	return h.internText(Whole, n.Num().Text(16), n)
}

// IsTrue is Starlark's truth of a value that is not Vague.
func (h *Heap) IsTrue(v Value) bool {
	switch kind := h.Kind(v); kind {
	case Nothing, Truth:
		return v == True
	case Whole, Fraction, Function:
		return v != Small(0)
	}
	return h.Len(v) > 0
}

// Len is Starlark's len.
func (h *Heap) Len(v Value) int {
	kind, items := h.open(v)
	switch kind {
	case List, Tuple:
		return len(items)
	case Dict:
		return len(items) / 2
	case String:
		return len(h.Text(v))
	case Range:
		return rangeLength(items[0].Int(), items[1].Int(), items[2].Int())
	}
	Fail("%s has no length", h.Describe(v))
	return 0
}

func rangeLength(start, stop, step int) int {
	if step < 0 {
		start, stop, step = -start, -stop, -step
	}
	return max(0, (stop-start+step-1)/step)
}

// Next gives the nth item that a loop over v sees, if there is one.
func (h *Heap) Next(v Value, n int) (item Value, has bool) {
	kind, items := h.open(v)
	switch kind {
	case List, Tuple:
	case Dict:
		n *= 2
	case Range:
		at, stop, step := items[0].Int()+n*items[2].Int(), items[1].Int(), items[2].Int()
		return Small(at), step > 0 && at < stop || step < 0 && at > stop
	default:
		h.failToIterate(v)
	}
	if n >= len(items) {
		return None, false
	}
	return items[n], true
}

// Items are all that a loop over v sees. They must not be changed.
func (h *Heap) Items(v Value) []Value {
	kind, items := h.open(v)
	if kind == List || kind == Tuple {
		h.Spend(len(items))
		return items
	}
	if kind != Dict && kind != Range {
		h.failToIterate(v)
	}
	length := h.Len(v)
	checkLength(List, length)
	items = h.room(length)[:length]
	for n := range items {
		items[n], _ = h.Next(v, n)
	}
	return items
}

func (h *Heap) failToIterate(v Value) {
	hint := map[Kind]string{Whole: "; to count, use range(n)", String: "; for its letters, use .elems()"}[h.Kind(v)]
	Fail("%s is not a list, a tuple, a dict or a range%s", h.Describe(v), hint)
}
