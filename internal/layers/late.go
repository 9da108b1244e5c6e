package layers

import (
	"math"
	"math/big"
)

const (
	// margin is above the rounding of a few operations on a float64, and leastLate is clear of underflow.
	margin, leastLate = 1 + 1e-14, 1e-200
)

// lateLoss follows the lost runs that may have lasted until now, as only those can have a Late outcome.
type lateLoss struct {
	// lost is the chance of all lost runs, and lasting bounds that of those.
	lost    *big.Rat
	lasting float64
}

// after allows for some more turns, and then for the runs that were lost since, which bring all that is lost to so much.
func (l lateLoss) after(turns int, lasting float64, lost *big.Rat) lateLoss {
	since, _ := new(big.Rat).Sub(lost, l.lost).Float64()
	return lateLoss{lost, max((l.lasting*math.Pow(lasting*margin, float64(turns))+since)*margin, leastLate)}
}

// noteLost ends a turn. What has neither ended nor paused is lost.
func (p *pass) noteLost() {
	var kept mass
	for _, masses := range p.entered {
		for i, amount := range masses {
			if p.classes[i].stops {
				kept.add(amount)
			}
		}
	}
	for _, parcels := range p.paused {
		for i := range parcels {
			kept.add(parcels[i].mass)
		}
	}
	p.late = p.late.after(1, p.horizon.Lasting, new(big.Rat).Sub(big.NewRat(1, 1), kept.rat(p.point)))
}
