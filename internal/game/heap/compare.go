package heap

import (
	"cmp"
	"slices"
	"strings"
)

// Equal is Starlark's ==.
func (h *Heap) Equal(x, y Value) bool { return h.equal(x, y, 0) }

func (h *Heap) equal(x, y Value, depth int) bool {
	if x == y || x.IsSmall() || y.IsSmall() {
		return x == y
	}
	kind, xs := h.open(x)
	other, ys := h.open(y)
	if kind != other || kind < Range || kind > Function {
		return false
	}
	checkDepth(depth)
	h.Spend(len(xs))
	switch kind {
	case Range:
		return slices.Equal(h.Items(x), h.Items(y))
	case Dict:
		for i := 0; i < len(xs) && len(xs) == len(ys); i += 2 {
			if at := h.find(ys, xs[i]); at < 0 || !h.equal(xs[i+1], ys[at+1], depth+1) {
				return false
			}
		}
		return len(xs) == len(ys)
	}
	return slices.EqualFunc(xs, ys, func(x, y Value) bool { return h.equal(x, y, depth+1) })
}

// find returns the place of a Key among the items of a dict, or -1.
func (h *Heap) find(items []Value, key Value) int {
	const keysInAStep = 32
	h.Work += len(items) / (2 * keysInAStep)
	for at := 0; at < len(items); at += 2 {
		if items[at] == key {
			return at
		}
	}
	return -1
}

// order is negative if x < y, and positive if x > y.
func (h *Heap) order(x, y Value) int { return h.orderAt(x, y, 0) }

func (h *Heap) orderAt(x, y Value, depth int) int {
	if x.IsSmall() && y.IsSmall() {
		return cmp.Compare(x.Int(), y.Int())
	}
	kind, xs := h.open(x)
	other, ys := h.open(y)
	switch {
	case kind.IsNumber() && other.IsNumber():
		return h.Rat(x).Cmp(h.Rat(y))
	case kind != other:
	case kind == Truth:
		return cmp.Compare(x, y)
	case kind == String:
		return strings.Compare(h.Text(x), h.Text(y))
	case kind == List || kind == Tuple:
		checkDepth(depth)
		h.Spend(len(xs))
		for i := range min(len(xs), len(ys)) {
			if !h.equal(xs[i], ys[i], depth+1) {
				return h.orderAt(xs[i], ys[i], depth+1)
			}
		}
		return cmp.Compare(len(xs), len(ys))
	}
	Fail("%s and %s have no order", h.Describe(x), h.Describe(y))
	return 0
}

// contains is Starlark's in.
func (h *Heap) contains(container, v Value) bool {
	kind, items := h.open(container)
	switch {
	case kind == List || kind == Tuple:
		return h.position(items, v) >= 0
	case kind == Dict:
		return !h.holds(v, 0, isUnhashable) && h.find(items, h.Fix(v)) >= 0
	case kind == String && h.Kind(v) == String:
		h.Spend(len(h.Text(container)))
		return strings.Contains(h.Text(container), h.Text(v))
	case kind == Range && h.Kind(v) == Whole:
		distance, step := v.Int()-items[0].Int(), items[2].Int()
		return v.IsSmall() && distance%step == 0 && distance/step >= 0 && distance/step < h.Len(container)
	}
	Fail("cannot look for %s in %s", h.Describe(v), h.Describe(container))
	return false
}

func isUnhashable(kind Kind) bool { return kind == List || kind == Dict || kind == Range }

func (h *Heap) position(items []Value, v Value) int {
	h.Spend(len(items))
	if kind := h.Kind(v); kind < Range {
		return slices.Index(items, v)
	}
	return slices.IndexFunc(items, func(item Value) bool { return h.Equal(item, v) })
}
