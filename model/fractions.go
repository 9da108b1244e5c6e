package model

import (
	"math"
	"math/big"
	"math/bits"
	"sync"

	"fates/model/internal/doubling"
)

// Fraction stands for an exact fraction kept by a [Fractions]. Chains use few
// distinct numbers, so a transition stores this and not the number itself.
// Equal fractions are equal as Fractions, unless one comes of [Fractions.Near] or [Fractions.Multiple].
type Fraction uint32

// The fractions that every table holds.
const (
	Zero Fraction = iota
	One
)

// checkPrime is the modulus of residues: an arbitrary prime below 2^62.
const checkPrime = 0x2f1c9a57d3e84b2f

// fractionEntry is a unit times a whole number, which is 1 unless it is a Multiple.
type fractionEntry struct {
	*unit
	times uint64
}

// unit is a fraction that is kept in full.
type unit struct {
	value    big.Rat
	fraction Fraction
	// checkable says that the fraction is positive, and has a residue.
	checkable bool
	nearest   float64
	// unitResidue is the fraction modulo checkPrime. It lets the builder check the
	// sum of a row in word arithmetic.
	unitResidue uint64
	// roundings is 0 if the fraction is meant exactly. Otherwise it stands for a number within a factor of e^±(roundings × 2^-bits).
	roundings float64
}

func (e fractionEntry) exact() *big.Rat {
	if e.times == 1 {
		return &e.value
	}
	value := new(big.Rat).SetUint64(e.times)
	return value.Mul(value, &e.value)
}

func (e fractionEntry) rough() float64 { return e.nearest * float64(e.times) }

func (e fractionEntry) residue() uint64 {
	if e.times == 1 {
		return e.unitResidue
	}
	high, low := bits.Mul64(e.unitResidue, e.times)
	_, residue := bits.Div64(high, low, checkPrime)
	return residue
}

// fractionTable is shared by all the goroutines that build one chain.
type fractionTable struct {
	mutex     sync.Mutex
	entries   []fractionEntry
	byResidue map[uint64][]Fraction
	bytes     int64
	bits      int
	// mostRoundings is the most of any entry.
	mostRoundings float64
}

func newFractionTable(digits int) *fractionTable {
	table := &fractionTable{byResidue: map[uint64][]Fraction{}, bits: bitsFor(digits)}
	table.intern(new(big.Rat), 0)
	table.intern(big.NewRat(1, 1), 0)
	return table
}

func (t *fractionTable) intern(value *big.Rat, roundings float64) Fraction {
	const entryBytes = 320 // with the map, the caches and the solver's copy
	residue, hasResidue := residueOf(value)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, known := range t.byResidue[residue] {
		if other := &t.entries[known].value; t.entries[known].roundings == roundings &&
			other.Num().Cmp(value.Num()) == 0 && other.Denom().Cmp(value.Denom()) == 0 {
			return known
		}
	}
	added := Fraction(len(t.entries))
	kept := &unit{fraction: added, checkable: hasResidue && value.Sign() > 0, unitResidue: residue, roundings: roundings}
	kept.nearest, _ = kept.value.Set(value).Float64()
	t.entries = append(t.entries, fractionEntry{kept, 1})
	t.mostRoundings = max(t.mostRoundings, roundings)
	t.byResidue[residue] = append(t.byResidue[residue], added)
	t.bytes += entryBytes + int64(value.Num().BitLen()+value.Denom().BitLen())/8
	return added
}

func (t *fractionTable) addMultiple(entry fractionEntry) Fraction {
	const entryBytes = 56 // with the solver's copy
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.entries, t.bytes = doubling.Append(t.entries, entry), t.bytes+entryBytes
	return Fraction(len(t.entries) - 1)
}

func (t *fractionTable) snapshot() (entries []fractionEntry, bytes int64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.entries, t.bytes
}

func (t *fractionTable) view() *Fractions {
	return &Fractions{table: t, ratios: map[[2]int64]Fraction{}}
}

func residueOf(value *big.Rat) (uint64, bool) {
	prime := new(big.Int).SetUint64(checkPrime)
	residue := new(big.Int).ModInverse(value.Denom(), prime)
	if residue == nil {
		return 0, false
	}
	return residue.Mod(residue.Mul(residue, value.Num()), prime).Uint64(), true
}

// Fractions makes and combines the Fractions of one chain, and remembers its
// results. It is for one goroutine at a time.
type Fractions struct {
	table          *fractionTable
	entries        []fractionEntry
	ratios         map[[2]int64]Fraction
	sums, products pairCache
	// rounds says that this view has made a rounded Fraction.
	rounds bool
}

// NewFractions returns an empty table, for stepping a model without building it.
func NewFractions() *Fractions { return newFractionTable(0).view() }

// Of returns the Fraction equal to value.
func (f *Fractions) Of(value *big.Rat) Fraction { return f.table.intern(value, 0) }

// Ratio returns the Fraction equal to num/den, where den is not 0.
func (f *Fractions) Ratio(num, den int64) Fraction {
	key := [2]int64{num, den}
	ratio, known := f.ratios[key]
	if !known {
		ratio = f.Of(big.NewRat(num, den))
		f.ratios[key] = ratio
	}
	return ratio
}

// Multiple returns unit × times, without working it out or looking for an equal Fraction, other than
// Zero and One. For a chain with millions of different decimals, that takes far less time and memory than Of.
func (f *Fractions) Multiple(unit Fraction, times uint64) Fraction {
	const leastUnit, mostUnit = 1e-280, 1e280 // so that neither float is near the end of its range
	of := f.entry(unit)
	entry := fractionEntry{of.unit, times}
	if times <= 1 || of.times != 1 || !of.checkable || entry.residue() <= 1 || of.nearest < leastUnit || of.nearest > mostUnit {
		return f.Mul(unit, f.Of(new(big.Rat).SetUint64(times)))
	}
	return f.table.addMultiple(entry)
}

// Factors returns what a [Fractions.Multiple] is made of. Any other Fraction is itself, once.
func (f *Fractions) Factors(a Fraction) (unit Fraction, times uint64) {
	entry := f.entry(a)
	return entry.fraction, entry.times
}

// Add returns a + b.
func (f *Fractions) Add(a, b Fraction) Fraction {
	if a > b {
		a, b = b, a
	}
	if a == Zero {
		return b
	}
	return f.combine(&f.sums, a, b, sumOf)
}

// Mul returns a × b.
func (f *Fractions) Mul(a, b Fraction) Fraction {
	if a > b {
		a, b = b, a
	}
	switch a {
	case Zero:
		return Zero
	case One:
		return b
	}
	return f.combine(&f.products, a, b, productOf)
}

// Rat returns the value of a, which the caller must not change.
func (f *Fractions) Rat(a Fraction) *big.Rat { return f.entry(a).exact() }

// Float64 returns the float nearest to a. That of a Multiple is rounded three times.
func (f *Fractions) Float64(a Fraction) float64 { return f.entry(a).rough() }

func (f *Fractions) entry(a Fraction) fractionEntry {
	if int(a) >= len(f.entries) {
		f.refresh()
	}
	return f.entries[a]
}

func (f *Fractions) refresh() { f.entries, _ = f.table.snapshot() }

// pairCache remembers the results of one operation. The array in front of the
// map answers the few pairs that make up most calls.
type pairCache struct {
	recent [256]struct {
		pair   uint64
		result Fraction
	}
	all map[uint64]Fraction
}

func (f *Fractions) combine(cache *pairCache, a, b Fraction, operation func(x, y fractionEntry) (value *big.Rat, roundings float64)) Fraction {
	pair := uint64(a)<<32 | uint64(b)
	recent := &cache.recent[pair*goldenRatio>>56]
	if recent.pair == pair {
		return recent.result
	}
	result, known := cache.all[pair]
	if !known {
		if cache.all == nil {
			cache.all = map[uint64]Fraction{}
		}
		result = f.table.intern(operation(f.entry(a), f.entry(b)))
		cache.all[pair] = result
	}
	recent.pair, recent.result = pair, result
	return result
}

func sumOf(x, y fractionEntry) (value *big.Rat, roundings float64) {
	if roundings = max(x.roundings, y.roundings); roundings > 0 && x.value.Sign() != y.value.Sign() {
		roundings = math.Inf(1) // what cancels leaves no relative bound
	}
	return new(big.Rat).Add(x.exact(), y.exact()), roundings
}

func productOf(x, y fractionEntry) (value *big.Rat, roundings float64) {
	return new(big.Rat).Mul(x.exact(), y.exact()), x.roundings + y.roundings
}
