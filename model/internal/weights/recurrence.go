package weights

import (
	"maps"
	"math"
	"math/big"
	"slices"
)

type monomial struct {
	power       int64
	coefficient *big.Int
}

// polynomial lists its terms other than zero, by ascending power.
type polynomial []monomial

// polynomial gives the value origin + k·stride the power k.
func (d Dist) polynomial(origin, stride int64) polynomial {
	p := make(polynomial, len(d.Values))
	for i, value := range d.Values {
		p[i] = monomial{(value - origin) / stride, &d.Weights[i]}
	}
	return p
}

// differences is p·(1-x), which has two terms for each run of equal weights.
func (p polynomial) differences() polynomial {
	var steps polynomial
	for i, term := range p {
		if i == 0 || p[i-1].power+1 < term.power {
			steps = append(steps, term)
		} else if before := p[i-1].coefficient; before.Cmp(term.coefficient) != 0 {
			steps = append(steps, monomial{term.power, new(big.Int).Sub(term.coefficient, before)})
		}
		if i == len(p)-1 || term.power+1 < p[i+1].power {
			steps = append(steps, monomial{term.power + 1, new(big.Int).Neg(term.coefficient)})
		}
	}
	return steps
}

// recurrence gives the coefficients of Q = (N/D)^n one after another. It is
// J. C. P. Miller's formula for a power, extended to a quotient: compare
// coefficients in Q'·N·D = n·Q·(N'·D - N·D'). A plain die is (1-x^f)/(1-x), so
// each weight of any number of dice follows from three earlier ones.
//
//	m·lead·q[m] = Σ (fixed - m·slope)·q[m-lag]
type recurrence struct {
	lead  *big.Int
	terms []*recurrenceTerm
}

type recurrenceTerm struct {
	lag          int64
	fixed, slope big.Int
}

// newRecurrence needs constant terms in both polynomials. It declines if they are too long.
func newRecurrence(above, below polynomial, n int) (r recurrence, ok bool) {
	const mostPairs = 100_000
	if a, b := above.differences(), below.differences(); len(a)*len(b) < len(above)*len(below) {
		above, below = a, b
	}
	if len(above)*len(below) > mostPairs {
		return r, false
	}
	byLag := map[int64]*recurrenceTerm{}
	for _, a := range above {
		for _, b := range below {
			lag := a.power + b.power
			if byLag[lag] == nil {
				byLag[lag] = &recurrenceTerm{lag: lag}
			}
			term, product := byLag[lag], new(big.Int).Mul(a.coefficient, b.coefficient)
			term.slope.Add(&term.slope, product)
			term.fixed.Add(&term.fixed, product.Mul(product, big.NewInt(int64(n)*(a.power-b.power)+lag)))
		}
	}
	for _, lag := range slices.Sorted(maps.Keys(byLag))[1:] {
		r.terms = append(r.terms, byLag[lag])
	}
	r.lead = &byLag[0].slope
	return r, true
}

func (r recurrence) cost(terms float64, size int) float64 {
	return terms * float64(len(r.terms)+4) * (40 + productCost(size, r.lead.BitLen()+20))
}

// expand gives the first coefficients, which must all be whole, from the very first.
func (c *Calc) expand(r recurrence, first *big.Int, terms, size int) Dist {
	c.Spend(r.cost(float64(terms), size))
	q := slab(terms, size+64)
	q[0].Set(first)
	var index, factor, product, sum, remainder big.Int
	for m := int64(1); m < int64(terms); m++ {
		index.SetInt64(m)
		sum.SetInt64(0)
		for _, term := range r.terms {
			if term.lag > m {
				break
			}
			factor.Sub(&term.fixed, product.Mul(&index, &term.slope))
			sum.Add(&sum, product.Mul(&factor, &q[m-term.lag]))
		}
		q[m].QuoRem(&sum, factor.Mul(&index, r.lead), &remainder)
	}
	return (&tally{dense: q}).dist()
}

func power(base *big.Int, n int) *big.Int {
	return new(big.Int).Exp(base, big.NewInt(int64(n)), nil)
}

// powerBits is the size of base^n, for estimates.
func powerBits(base *big.Int, n int) int { return int(log2(base)*float64(n)) + 1 }

func log2(x *big.Int) float64 {
	var mantissa big.Float
	exponent := new(big.Float).SetInt(x).MantExp(&mantissa)
	fraction, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(fraction)
}

// Share is part/whole, roughly.
func Share(part, whole *big.Int) float64 { return math.Exp2(log2(part) - log2(whole)) }
