package weights

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/remyoudompheng/bigfft"

	"fates/internal/euclid"
)

// Add is the sum of two independent rolls.
func (c *Calc) Add(a, b Dist) Dist {
	if a.IsEmpty() || b.IsEmpty() {
		return Dist{}
	}
	t := c.convolve(a, b)
	if a.Rest != nil {
		t.addRest(a.Rest, b.Total(), a.RestSpan.Plus(b.Span()))
	}
	if b.Rest != nil && len(a.Values) > 0 {
		t.addRest(b.Rest, a.Known(), b.RestSpan.Plus(a.knownSpan()))
	}
	return t.dist()
}

// convolve multiplies the polynomials of the known weights in the cheapest of three ways.
func (c *Calc) convolve(long, short Dist) *tally {
	if len(long.Values) < len(short.Values) {
		long, short = short, long
	}
	if len(short.Values) == 0 {
		return sparseTally()
	}
	span := long.knownSpan().Plus(short.knownSpan())
	longBits, shortBits := long.bits(), short.bits()
	size := longBits + shortBits + bits.Len(uint(len(short.Values)))
	pairs := float64(len(long.Values)) * float64(len(short.Values))
	factors, stepwise := short.polynomial(0, 1), false
	isDense := fitsArray(span, pairs)
	if steps := factors.differences(); isDense && len(steps)+1 < len(factors) {
		factors, stepwise = steps, true
		span.High++
	}
	cost := float64(len(long.Values)) * float64(len(factors)) * productCost(longBits, shortBits)
	if packed := packedCost(long.knownSpan().width(), short.knownSpan().width(), size); isDense && packed < cost {
		c.checkRange(span)
		c.reserve(span.width(), size)
		c.Spend(packed)
		return convolvePacked(long, short, size)
	}
	c.Spend(cost)
	t := c.newTally(span, pairs, size)
	for _, factor := range factors {
		t.addKnown(long, factor.coefficient, factor.power)
	}
	for i := 1; stepwise && i < len(t.dense); i++ {
		t.dense[i].Add(&t.dense[i], &t.dense[i-1]) // divides by 1-x again
	}
	return t
}

func packedCost(a, b float64, size int) float64 {
	const transformFrom = 1800 // words; shorter factors go to math/big
	slot := words(size)
	if total := (a + b) * slot; min(a, b)*slot > transformFrom {
		return 30 * total * math.Log2(total)
	}
	return 1000 + 20*(a+b) + productCost(int(64*a*slot), int(64*b*slot))
}

// convolvePacked is Kronecker substitution: each polynomial becomes one
// integer with a slot for each weight, and one product does all the work.
func convolvePacked(a, b Dist, size int) *tally {
	slot := size/bits.UintSize + 1
	product := bigfft.Mul(pack(a, slot), pack(b, slot)).Bits()
	span := a.knownSpan().Plus(b.knownSpan())
	t := &tally{low: span.Low, dense: make([]big.Int, int(span.width()))}
	for i := range t.dense {
		end := min((i+1)*slot, len(product))
		t.dense[i].SetBits(product[i*slot : end : end])
	}
	return t
}

func pack(d Dist, slot int) *big.Int {
	packed := make([]big.Word, int(d.knownSpan().width())*slot)
	for i, value := range d.Values {
		copy(packed[int(value-d.Values[0])*slot:], d.Weights[i].Bits())
	}
	return new(big.Int).SetBits(packed)
}

// Repeat is the sum of n independent rolls of d.
func (c *Calc) Repeat(d Dist, n int) Dist {
	switch {
	case n == 0:
		return Point(0)
	case n == 1 || d.IsEmpty():
		return d
	}
	if sum, ok := c.repeatByRecurrence(d, n); ok {
		return sum
	}
	c.foreseeRepeat(d, n)
	half := c.Repeat(d, n/2)
	sum := c.Add(half, half)
	if n%2 == 1 {
		sum = c.Add(sum, d)
	}
	return sum
}

// foreseeRepeat refuses a sum whose last squaring alone is past the budget.
func (c *Calc) foreseeRepeat(d Dist, n int) {
	fewest := float64(n/2) * float64(len(d.Values)-1)
	c.foresee(packedCost(max(fewest, 1), max(fewest, 1), n*(d.Total().BitLen()-1)) / 2)
}

func (c *Calc) repeatByRecurrence(d Dist, n int) (Dist, bool) {
	if d.Rest != nil {
		return Dist{}, false
	}
	low, stride := d.Values[0], max(1, d.stride(d.Values[0]))
	degree := (d.knownSpan().High - low) / stride
	terms, size := float64(n)*float64(degree)+1, powerBits(d.Total(), n)
	if isScattered := degree > 1000*int64(len(d.Values)); isScattered {
		return Dist{}, false
	}
	r, ok := newRecurrence(d.polynomial(low, stride), polynomial{{0, big.NewInt(1)}}, n)
	if !ok || r.cost(terms, size) > 2*packedCost(terms/2, terms/2, size) {
		return Dist{}, false
	}
	c.checkRange(d.knownSpan().Times(Span{int64(n), int64(n)}))
	c.reserve(terms, size)
	return c.expand(r, power(&d.Weights[0], n), int(terms), size).spread(int64(n)*low, stride), true
}

// stride is the largest step from origin that lands on every value; 0 if all are the origin.
func (d Dist) stride(origin int64) int64 {
	var step int64
	for _, value := range d.Values {
		step = euclid.GCD(step, value-origin)
	}
	return step
}

// spread moves each value v of a fresh distribution to origin + v·stride.
func (d Dist) spread(origin, stride int64) Dist {
	for i, value := range d.Values {
		d.Values[i] = origin + value*stride
	}
	return d
}
