package heap

import (
	"slices"

	"fates/model/input"
)

// Index is container[key].
func (h *Heap) Index(container, key Value) Value {
	kind, items := h.open(container)
	switch {
	case kind == Vague || h.HoldsVague(key):
		return Unknown
	case kind == Dict:
		at := h.find(items, h.Key(key))
		if at < 0 {
			h.failMissing(container, key)
		}
		return items[at+1]
	case kind == String:
		at := h.place(container, key)
		return h.Str(h.Text(container)[at : at+1])
	case kind != List && kind != Tuple && kind != Range:
		Fail("%s has no items to look up", h.Describe(container))
	}
	item, _ := h.Next(container, h.place(container, key))
	return item
}

func (h *Heap) failMissing(dict, key Value) {
	var names []string
	for _, known := range h.Items(dict) {
		if h.Kind(known) == String && h.Kind(key) == String {
			names = append(names, h.Text(known))
		}
	}
	hint := "; .get(key, default) allows for that"
	if len(names) > 0 && input.Hint(h.Text(key), names) != "" {
		hint = input.Hint(h.Text(key), names)
	}
	Fail("the dict has no key %s%s", h.Repr(key), hint)
}

// place checks an index, and counts a negative one from the end.
func (h *Heap) place(sequence, index Value) int {
	length := h.Len(sequence)
	at := h.integer(index, "an index")
	if at < -length || at >= length {
		Fail("there is no item %s in a %v of %d; the first is item 0", h.Repr(index), h.Kind(sequence), length)
	}
	return (at + length) % length
}

// integer reads a whole number. One that is not small is taken as the nearest that is.
func (h *Heap) integer(v Value, what string) int {
	if v.IsSmall() {
		return v.Int()
	}
	if kind := h.Kind(v); kind != Whole {
		Fail("%s must be a whole number, not %s%s", what, h.Describe(v), map[Kind]string{Fraction: "; // divides and rounds down"}[kind])
	}
	return h.Rat(v).Sign() * largest
}

// SetIndex is container[key] = v.
func (h *Heap) SetIndex(container, key, v Value) {
	switch kind, items := h.open(container); kind {
	case Dict:
		key = h.Key(key)
		if at := h.find(items, key); at < 0 {
			h.Append(container, key, v)
		} else if items[at+1] != v {
			h.change(container, 0).items[at+1] = v
		}
	case List:
		at := h.place(container, key)
		h.change(container, 0).items[at] = v
	default:
		Fail("the items of %s cannot be changed; those of a list or a dict can", h.Describe(container))
	}
}

// Append adds items to a list, or keys and values to a dict.
func (h *Heap) Append(container Value, items ...Value) {
	o := h.change(container, len(items))
	o.items = append(o.items, items...)
}

func (h *Heap) insert(list Value, at int, v Value) {
	o := h.change(list, 1)
	o.items = slices.Insert(o.items, at, v)
}

// cut takes items out of a list or a dict.
func (h *Heap) cut(container Value, from, to int) {
	o := h.change(container, 0)
	o.items = slices.Delete(o.items, from, to)
}

// Remove takes the first item equal to v out of a list.
func (h *Heap) Remove(list, v Value) {
	at := h.position(h.Contents(list), v)
	if at < 0 {
		Fail("%s is not in the list", h.Repr(v))
	}
	h.cut(list, at, at+1)
}

// update copies a dict, or a list of pairs, into a dict.
func (h *Heap) update(dict, source Value) {
	if kind, items := h.open(source); kind == Dict {
		for entry := range slices.Chunk(slices.Clone(items), 2) {
			h.SetIndex(dict, entry[0], entry[1])
		}
		return
	}
	for _, pair := range h.Items(source) {
		entry := h.Unpack(pair, 2)
		h.SetIndex(dict, entry[0], entry[1])
	}
}

// Unpack gives the items of a value that must have so many.
func (h *Heap) Unpack(v Value, count int) []Value {
	items := h.Items(v)
	if len(items) != count {
		Fail("%s has %d items, where %d are wanted", h.Describe(v), len(items), count)
	}
	return items
}

// end reads one end of a slice, which is kept from least to most.
func (h *Heap) end(v Value, length, missing, least, most int) int {
	if v == None {
		return missing
	}
	at := h.integer(v, "the end of a slice")
	if at < 0 {
		at += length
	}
	return min(max(at, least), most)
}

func (h *Heap) slice(args []Value) Value {
	kind, items := h.open(args[0])
	if !isSequence(kind) && kind != Range {
		Fail("%s cannot be sliced", h.Describe(args[0]))
	}
	length, step := h.Len(args[0]), 1
	if args[3] != None {
		if step = h.integer(args[3], "the step of a slice"); step == 0 {
			Fail("the step of a slice cannot be 0")
		}
	}
	from, to := h.end(args[1], length, 0, 0, length), h.end(args[2], length, length, 0, length)
	if step < 0 {
		from, to = h.end(args[1], length, length-1, -1, length-1), h.end(args[2], length, -1, -1, length-1)
	}
	switch kind {
	case Range:
		start, stride := int64(items[0].Int()), int64(items[2].Int())
		return h.makeRange([]Value{h.Whole(start + int64(from)*stride), h.Whole(start + int64(to)*stride), h.Whole(stride * int64(step))})
	case String:
		return h.Str(string(strided([]byte(h.Text(args[0])), from, to, step)))
	}
	return h.Make(kind, strided(items, from, to, step))
}

func strided[T byte | Value](items []T, from, to, step int) []T {
	taken := make([]T, rangeLength(from, to, step))
	for i := range taken {
		taken[i] = items[from+i*step]
	}
	return taken
}
