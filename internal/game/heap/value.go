// Package heap holds the values of a compiled game, and Starlark's operations on them.
//
// A value is 32 bits. What cannot change is interned, so equal strings and fractions are equal
// words. Lists and dicts live in a Heap, whose changes can be undone to follow the next branch of a roll.
package heap

import (
	"encoding/binary"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
)

// Value is a small whole number, or a tag and an index.
type Value uint32

const (
	tagBits = 3
	tagMask = 1<<tagBits - 1
	// A constant and a snapshot index the Table, and a reference the Heap.
	constantTag, referenceTag, snapshotTag = 1, 3, 5
	// An alias stands, in a snapshot, for the nth list or dict before it.
	aliasTag = 7

	smallest, largest = -1 << 30, 1<<30 - 1
)

// The constants that every Table has.
const (
	None Value = iota<<tagBits | constantTag
	False
	True
	// Unbound is the value of a variable that has not been assigned.
	Unbound
	// Unknown stands for a value that was forgotten. What is worked out from it is Unknown too.
	Unknown
)

// Kind is the type of a value.
type Kind uint8

// The kinds.
const (
	Nothing Kind = iota
	Truth
	Whole
	Fraction
	String
	Range
	List
	Tuple
	Dict // its items are keys and values in turn
	// Function has its number, its defaults and the variables that it captured.
	Function
	// Vague is Unknown, or a number of which only a bound is known; see [Heap.Size].
	Vague
	// Failure is the text of a fault, kept as a value.
	Failure
)

func (k Kind) String() string {
	return [...]string{"None", "bool", "int", "fraction", "string", "range", "list", "tuple", "dict", "function", "unknown", "fault"}[k]
}

// IsNumber reports whether it is Whole or a Fraction.
func (k Kind) IsNumber() bool { return k == Whole || k == Fraction }

// Small is the Value of a number within 31 bits.
func Small(n int) Value { return Value(n << 1) }

// IsSmall reports whether v is such a number.
func (v Value) IsSmall() bool { return v&1 == 0 }

// Int is the number that a small Value is.
func (v Value) Int() int { return int(int32(v) >> 1) }

// Bool is True or False.
func Bool(holds bool) Value {
	if holds {
		return True
	}
	return False
}

// IsPlain reports whether v is a small number or a constant, and so means the same in any Heap.
func (v Value) IsPlain() bool { return v&1 == 0 || v&tagMask == constantTag }

func (v Value) isReference() bool { return v&tagMask == referenceTag }
func (v Value) index() int        { return int(v >> tagBits) }

func tagged(index int, tag Value) Value { return Value(index)<<tagBits | tag }

type entry struct {
	kind Kind
	// isFlat says that all items are plain.
	isFlat bool
	text   string
	number *big.Rat
	items  []Value
}

// Table interns the constants and snapshots of one game, for all its goroutines.
type Table struct {
	entries atomic.Pointer[[]entry]
	bytes   atomic.Int64
	mutex   sync.Mutex
	indexes map[string]int
}

// NewTable returns a Table with the constants that all have.
func NewTable() *Table {
	t := &Table{indexes: map[string]int{}}
	t.entries.Store(&[]entry{{kind: Nothing}, {kind: Truth}, {kind: Truth}, {kind: Nothing}, {kind: Vague}})
	return t
}

// Bytes estimates the memory that the table holds, with each Heap's cache of it.
func (t *Table) Bytes() int64 { return t.bytes.Load() }

func (t *Table) entry(v Value) *entry { return &(*t.entries.Load())[v.index()] }

func (t *Table) intern(key string, made entry) int {
	const overhead = 300
	t.mutex.Lock()
	defer t.mutex.Unlock()
	index, known := t.indexes[key]
	if !known {
		entries := append(*t.entries.Load(), made)
		index = len(entries) - 1
		t.indexes[key] = index
		t.entries.Store(&entries)
		t.bytes.Add(overhead + 3*int64(len(key)))
	}
	return index
}

// Rat returns the number that a plain value is, which must not be changed, or nil if it is none.
func (t *Table) Rat(v Value) *big.Rat {
	if v.IsSmall() {
		return big.NewRat(int64(v.Int()), 1)
	}
	if !v.IsPlain() || !t.entry(v).kind.IsNumber() {
		return nil
	}
	return t.entry(v).number
}

// Text is that of a String or a Failure.
func (t *Table) Text(v Value) string { return t.entry(v).text }

// AreStrings reports whether two values both are, and so are equal only as words.
func (t *Table) AreStrings(x, y Value) bool {
	entries := *t.entries.Load()
	return x&tagMask == constantTag && y&tagMask == constantTag && entries[x.index()].kind == String && entries[y.index()].kind == String
}

// KindOf is the Kind of a plain value or a snapshot.
func (t *Table) KindOf(v Value) Kind {
	if v.IsSmall() {
		return Whole
	}
	return t.entry(v).kind
}

// intern finds the entry whose key is in h.key, without a lock if this Heap has met it.
func (h *Heap) intern(made func() entry) int {
	index, known := h.interned[string(h.key)]
	if !known {
		key := string(h.key)
		index = h.Table.intern(key, made())
		h.interned[key] = index
	}
	return index
}

func (h *Heap) internText(kind Kind, text string, number *big.Rat) Value {
	h.Spend(len(text))
	h.key = append(append(h.key[:0], byte(kind)), text...)
	return tagged(h.intern(func() entry { return entry{kind: kind, text: text, number: number} }), constantTag)
}

func (h *Heap) internItems(kind Kind, items []Value, tag Value) Value {
	h.key = append(h.key[:0], byte(kind))
	for _, item := range items {
		h.key = binary.LittleEndian.AppendUint32(h.key, uint32(item))
	}
	return tagged(h.intern(func() entry {
		return entry{kind: kind, items: slices.Clone(items), isFlat: !slices.ContainsFunc(items, func(v Value) bool { return !v.IsPlain() })}
	}), tag)
}

// Constant interns a tuple, a function or a range of plain items.
func (h *Heap) Constant(kind Kind, items ...Value) Value {
	return h.internItems(kind, items, constantTag)
}
