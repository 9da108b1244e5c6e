package heap

import "slices"

// A snapshot is a list or a dict as one interned word, so that it can be part of a state. The
// values of a state are taken in a fixed order, and an object that is met again is written as an
// alias of its first place. So two states are equal words only if they are the same graph of objects.

type snapshots struct {
	visit   uint64
	visited int32
	stack   []Value
	thawed  []Value
}

// Blur replaces a value that is in a container, or keeps it. It is never given a dict's key.
type Blur func(Value) Value

// BeginState starts the values of a state, to Freeze or to Thaw.
func (h *Heap) BeginState() {
	h.visit++
	h.visited, h.thawed, h.stack = 0, h.thawed[:0], h.stack[:0]
}

// Freeze returns the next value of a state. The blur may be nil.
func (h *Heap) Freeze(v Value, blur Blur) Value { return h.freeze(v, blur, 0) }

func (h *Heap) freeze(v Value, blur Blur, depth int) Value {
	if !v.isReference() {
		return v
	}
	checkDepth(depth)
	o := &h.objects[v.index()]
	hasIdentity := o.kind == List || o.kind == Dict
	if hasIdentity {
		if o.visit == h.visit {
			return tagged(int(o.ordinal), aliasTag)
		}
		o.visit, o.ordinal = h.visit, h.visited
		h.visited++
	}
	if o.snapshot != 0 && blur == nil {
		return o.snapshot
	}
	h.Spend(len(o.items))
	base, isFlat := len(h.stack), true
	for i, item := range o.items {
		if blur != nil && (o.kind != Dict || i%2 == 1) && (o.kind != Function || i > 0) {
			item = blur(item)
		}
		item = h.freeze(item, blur, depth+1)
		h.stack, isFlat = append(h.stack, item), isFlat && item.IsPlain()
	}
	tag := Value(snapshotTag)
	if isFlat && !hasIdentity {
		tag = constantTag
	}
	frozen := h.internItems(o.kind, h.stack[base:], tag)
	if h.stack = h.stack[:base]; isFlat && blur == nil {
		o.snapshot = frozen
	}
	return frozen
}

// Thaw is the inverse of Freeze.
func (h *Heap) Thaw(v Value) Value {
	switch v & tagMask {
	case aliasTag:
		return h.thawed[v.index()]
	case snapshotTag:
	default:
		return v
	}
	e := h.entry(v)
	thawed := h.adopt(e.kind, e.items)
	if e.kind == List || e.kind == Dict {
		h.thawed = append(h.thawed, thawed)
	}
	if e.isFlat {
		o := &h.objects[thawed.index()]
		o.snapshot, o.epoch = v, 0 // so its first change copies the table's items
		return thawed
	}
	items := h.room(len(e.items))
	for _, item := range e.items {
		items = append(items, h.Thaw(item))
	}
	h.objects[thawed.index()].items = items
	return thawed
}

// Flat returns a word that only values equal to v have, if v holds no list or dict.
func (h *Heap) Flat(v Value) (snapshot Value, isFlat bool) {
	h.BeginState()
	snapshot = h.Freeze(v, nil)
	return snapshot, snapshot.IsPlain() || h.entry(snapshot).isFlat
}

// Fix returns v as a constant, lists and dicts too. Nothing may change it afterwards.
func (h *Heap) Fix(v Value) Value { return h.fix(v, 0) }

func (h *Heap) fix(v Value, depth int) Value {
	if !v.isReference() {
		return v
	}
	checkDepth(depth)
	kind, items := h.open(v)
	h.Spend(len(items))
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = h.fix(item, depth+1)
	}
	return h.Constant(kind, items...)
}

// Key returns v as the key of a dict, where equal keys are equal words.
func (h *Heap) Key(v Value) Value {
	if v.IsSmall() {
		return v
	}
	if h.holds(v, 0, isUnhashable) {
		Fail("%s cannot be the key of a dict; a tuple of numbers and strings can", h.Describe(v))
	}
	return h.Fix(v)
}

// holds reports whether v, or anything in it, is of some kind.
func (h *Heap) holds(v Value, depth int, test func(Kind) bool) bool {
	kind, items := h.open(v)
	if test(kind) {
		return true
	}
	checkDepth(depth)
	h.Spend(len(items))
	for _, item := range items {
		if !item.IsSmall() && h.holds(item, depth+1, test) {
			return true
		}
	}
	return false
}
