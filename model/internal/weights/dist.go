// Package weights is the arithmetic of dice: distributions of whole numbers,
// held as integer weights whose sum is their one denominator.
package weights

import "math/big"

// Dist gives weights to whole numbers. It is never changed once made, so
// distributions may share their parts. The zero Dist has no weight at all.
//
// An exploding roll has no last value. What has not been followed to its end
// is the rest: a weight of which only the span it falls in is known. Every
// operation carries the rest along, so nothing is ever cut off.
type Dist struct {
	Values   []int64   // ascending
	Weights  []big.Int // positive
	Rest     *big.Int  // nil if there is none
	RestSpan Span
}

// Point is a value that is certain.
func Point(value int64) Dist { return Uniform(value, value) }

// Uniform gives each value from low to high the weight 1.
func Uniform(low, high int64) Dist {
	d := Dist{Values: make([]int64, high-low+1), Weights: make([]big.Int, high-low+1)}
	one := big.NewInt(1).Bits()
	for i := range d.Values {
		d.Values[i] = low + int64(i)
		d.Weights[i].SetBits(one)
	}
	return d
}

// Faces weighs each value by how often it is listed.
func Faces(faces []int64) Dist {
	t, one := sparseTally(), big.NewInt(1)
	for _, face := range faces {
		t.addAt(face, one)
	}
	return t.dist()
}

// Somewhere has the weight 1 at an unknown place in the span.
func Somewhere(span Span) Dist { return Dist{Rest: big.NewInt(1), RestSpan: span} }

// Known is the weight outside the rest.
func (d Dist) Known() *big.Int {
	sum := new(big.Int)
	for i := range d.Weights {
		sum.Add(sum, &d.Weights[i])
	}
	return sum
}

// Total is the whole weight, and so the denominator of every chance.
func (d Dist) Total() *big.Int {
	sum := d.Known()
	if d.Rest != nil {
		sum.Add(sum, d.Rest)
	}
	return sum
}

// IsEmpty reports whether d has no weight.
func (d Dist) IsEmpty() bool { return len(d.Values) == 0 && d.Rest == nil }

// Span holds every value that d may take. It must not be empty.
func (d Dist) Span() Span {
	switch {
	case d.Rest == nil:
		return d.knownSpan()
	case len(d.Values) == 0:
		return d.RestSpan
	}
	return d.knownSpan().Hull(d.RestSpan)
}

func (d Dist) knownSpan() Span { return Span{d.Values[0], d.Values[len(d.Values)-1]} }

// bits is the size of the largest weight.
func (d Dist) bits() int {
	most := 0
	for i := range d.Weights {
		most = max(most, d.Weights[i].BitLen())
	}
	return most
}

// footprint is roughly the bits that d takes in memory.
func (d Dist) footprint() float64 { return float64(len(d.Values)) * float64(d.bits()+500) }

// isPlain reports whether d is one value with the weight 1.
func (d Dist) isPlain() bool {
	return d.Rest == nil && len(d.Values) == 1 && d.Weights[0].BitLen() == 1
}

// Negate mirrors d around zero.
func (d Dist) Negate() Dist {
	n := len(d.Values)
	out := Dist{make([]int64, n), make([]big.Int, n), d.Rest, d.RestSpan.negate()}
	for i, value := range d.Values {
		out.Values[n-1-i], out.Weights[n-1-i] = -value, d.Weights[i]
	}
	return out
}

// Split parts d into the values that pass a test and those that fail it. A rest
// that may do either goes with the failures, and could then be anywhere.
func (d Dist) Split(relation Relation, with int64) (pass, fail Dist) {
	for i, value := range d.Values {
		side := &fail
		if relation.Holds(value, with) {
			side = &pass
		}
		side.Values = append(side.Values, value)
		side.Weights = append(side.Weights, d.Weights[i])
	}
	if d.Rest == nil {
		return pass, fail
	}
	switch relation.over(d.RestSpan, Span{with, with}) {
	case Span{1, 1}:
		pass.Rest, pass.RestSpan = d.Rest, d.RestSpan
	case Span{0, 0}:
		fail.Rest, fail.RestSpan = d.Rest, d.RestSpan
	default:
		fail.Rest, fail.RestSpan = d.Rest, Everywhere()
	}
	return pass, fail
}
