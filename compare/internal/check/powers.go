package check

import (
	"math/big"

	"fates/solver"
)

// powerSums adds up chances times the powers 0, 1 and 2 of distances that are not negative.
// It keeps one denominator, since reducing a fraction for each row would cost more than finding the row.
type powerSums struct {
	lower, upper wholeSums
	isRounded    bool
}

type wholeSums struct {
	tops   [3]big.Int
	bottom *big.Int
}

func (p *powerSums) add(chance solver.Number, distance *big.Int) {
	lower, upper := chance.Bounds()
	p.lower.add(lower, distance)
	p.upper.add(upper, distance)
	p.isRounded = p.isRounded || chance.Exact() == nil
}

func (p *powerSums) sum(power int) solver.Number {
	if p.upper.tops[power].Sign() == 0 {
		return solver.Number{}
	}
	lower := new(big.Rat).SetFrac(&p.lower.tops[power], p.lower.bottom)
	if !p.isRounded {
		return solver.Exactly(lower)
	}
	return solver.Between(lower, new(big.Rat).SetFrac(&p.upper.tops[power], p.upper.bottom))
}

func (w *wholeSums) add(chance *big.Rat, distance *big.Int) {
	if w.bottom == nil {
		w.bottom = big.NewInt(1)
	}
	shared := new(big.Int).GCD(nil, nil, w.bottom, chance.Denom())
	scale, term := new(big.Int).Quo(chance.Denom(), shared), new(big.Int).Quo(w.bottom, shared)
	w.bottom.Mul(w.bottom, scale)
	term.Mul(term, chance.Num())
	for i := range w.tops {
		w.tops[i].Mul(&w.tops[i], scale).Add(&w.tops[i], term)
		term.Mul(term, distance)
	}
}
