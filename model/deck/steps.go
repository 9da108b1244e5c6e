package deck

import (
	"math"
	"math/big"
)

// stepBound holds proven upper bounds on the expected number of cards still to
// be drawn. The solver needs one for the states past its frontier.
//
// Cards that leave the deck are drawn at most once each, and any other draw is
// of a lasting card, with chances that never change. Most bounds name a stock
// that cannot go negative and that falls on average by some amount with each
// lasting card; by Wald's inequality, the expected number of those is at most
// the stock, with all that leaving cards can add to it, over that amount.
type stepBound []func(Position) float64

func (b stepBound) from(position Position) float64 {
	const margin = 1 + 1e-6 // far above the rounding of the few operations in any bound
	best := math.Inf(1)
	for _, bound := range b {
		if steps := bound(position); steps < best {
			best = steps
		}
	}
	return best * margin
}

func (s *bounds) stepBound() stepBound {
	anywhere := s.stepsAnywhere()
	bounds := stepBound{func(Position) float64 { return anywhere }}
	if s.canEmpty() {
		return bounds
	}
	bounds = append(bounds, s.byDraws()...)
	bounds = append(bounds, s.byIntelligence()...)
	for _, threats := range [][]Threat{{Instant}, {Delayed}, {Instant, Delayed}} {
		bounds = append(bounds, s.byThreats(threats)...)
	}
	return bounds
}

// stepsAnywhere is the bound that holds in every position, or +Inf.
func (s *bounds) stepsAnywhere() float64 {
	if s.canEmpty() {
		return s.leaving(once)
	}
	return 1 / s.leastChance(func(c *Card) bool { return c.Ends })
}

// leaving is fromLeavers as a float, which cannot overflow.
func (s *bounds) leaving(of effect) (sum float64) {
	for _, card := range s.cards {
		if !card.lasts {
			sum += float64(of(card.Card)) * float64(card.Copies)
		}
	}
	return sum
}

// leastChance is a lower bound on the chance that a draw is a lasting card that passes the test.
func (s *bounds) leastChance(test func(*Card) bool) float64 {
	var passing, all int64
	for _, card := range s.cards {
		if all += card.allWeight(); card.lasts && test(card.Card) {
			passing += card.allWeight()
		}
	}
	return float64(passing) / float64(all)
}

// meanFall is the mean over lasting cards, taken exactly, since its sign matters.
func (s *bounds) meanFall(of func(*Card) *big.Rat) float64 {
	sum, weight := new(big.Rat), int64(0)
	for _, card := range s.cards {
		if card.lasts {
			weight += card.allWeight()
			if fall := of(card.Card); fall.Sign() != 0 {
				sum.Add(sum, fall.Mul(fall, big.NewRat(card.allWeight(), 1)))
			}
		}
	}
	mean, _ := sum.Quo(sum, big.NewRat(weight, 1)).Float64()
	return mean
}

// byStock is the bound from a stock and its mean fall, or nothing if it does not fall.
func (s *bounds) byStock(fall float64, stock func(Position) float64) stepBound {
	const smallest = 1e-300 // keeps clear of floats that have lost precision
	if fall < smallest {
		return nil
	}
	leavers := s.leaving(once)
	return stepBound{func(p Position) float64 { return leavers + stock(p)/fall }}
}

// byRun is the bound when any so many draws in a row, each with at least this
// chance, make progress, and a run sees on average at most so much progress.
func byRun(length int, chance float64, progress func(Position) float64) stepBound {
	tries := math.Pow(1/chance*(1+1e-15), float64(length)) // the factor outweighs the rounding that the power multiplies
	return stepBound{func(p Position) float64 { return float64(length) * tries * progress(p) }}
}

func (s *bounds) drawsFall() float64 {
	return s.meanFall(func(c *Card) *big.Rat { return big.NewRat(int64(1-c.Extra), 1) })
}

// byDraws: declared draws run out if a card grants less than one more on average.
func (s *bounds) byDraws() stepBound {
	if s.declared == None {
		return nil
	}
	granted := s.leaving(extra)
	return s.byStock(s.drawsFall(), func(p Position) float64 { return float64(p.Draws) + granted })
}

// byIntelligence: a score reaches the floor if it drifts down, or is bounded and can fall.
func (s *bounds) byIntelligence() stepBound {
	floor := s.rules.IntelligenceFloor
	if floor < 1 || s.largest(drop) == 0 {
		return nil
	}
	fall := s.meanFall(func(c *Card) *big.Rat { return new(big.Rat).Neg(c.Intelligence.mean()) })
	slack := float64(s.largest(drop)) + s.leaving(rise)
	bounds := s.byStock(fall, func(p Position) float64 { return float64(p.Intelligence-floor) + slack })
	most := s.mostIntelligence()
	for _, card := range s.cards {
		if size := drop(card.Card); card.lasts && size > 0 && most != unbounded {
			chance := s.leastChance(func(c *Card) bool { return c == card.Card }) * card.Intelligence.Faces[0].rough
			return append(bounds, byRun((most-floor+size-1)/size, chance, func(Position) float64 { return 1 })...)
		}
	}
	return bounds
}

// byThreats: each threat of these kinds spends a rescue or goes uncancelled, and
// a run can expect only so many uncancelled ones.
func (s *bounds) byThreats(kinds []Threat) stepBound {
	chosen := func(c *Card) bool {
		return s.lethal(c) && (c.Threat == kinds[0] || c.Threat == kinds[len(kinds)-1]) &&
			(c.Wishes == nil || !s.rules.LateWishFree)
	}
	if s.leastChance(chosen) == 0 {
		return nil
	}
	uncancelled := s.uncancelled(chosen)
	// Wishes that can expire are worth 1/expiry rescues on average, however many are held.
	expiry, _ := s.rules.WishExpiry.Float64()
	wishesLast := s.rules.WishExpiry.Sign() == 0
	gained, stock, expiring := s.leaving(fatesGain), s.mostFates(), 0.0
	if wishesLast {
		gained, stock = gained+s.leaving(wishGain), plus(stock, s.mostWishes())
	} else {
		expiring = 1 / expiry
	}
	fall := s.meanFall(func(c *Card) *big.Rat {
		fall := big.NewRat(int64(-c.Fates), 1)
		if chosen(c) {
			fall.SetInt64(int64(1 - c.Fates))
		}
		if wishesLast {
			fall.Sub(fall, c.Wishes.mean())
		}
		return fall
	})
	bounds := s.byStock(fall, func(p Position) float64 {
		return float64(p.Fates+p.Wishes) + gained + expiring + uncancelled(p)
	})
	if stock == unbounded {
		return bounds
	}
	// More threats in a row than the stock can hold get past it.
	chance := s.leastChance(func(c *Card) bool { return chosen(c) && c.Fates == 0 && c.Wishes == nil })
	return append(bounds, byRun(stock+1, chance, func(p Position) float64 { return 1 + expiring + uncancelled(p) })...)
}

// uncancelled bounds the expected number of chosen lasting threats that nothing cancels.
func (s *bounds) uncancelled(chosen func(*Card) bool) func(Position) float64 {
	instants, delayed := 0.0, false
	for _, card := range s.cards {
		if card.lasts && chosen(card.Card) {
			if delayed = delayed || card.Threat == Delayed; card.Threat == Instant {
				kills, _ := new(big.Rat).Sub(big.NewRat(1, 1), card.Escape).Float64()
				instants = max(instants, 1/kills)
			}
		}
	}
	if !delayed {
		return func(Position) float64 { return instants }
	}
	// A new countdown runs straight out with at least this chance for each of its
	// cards, which limits how many countdowns there are. Each is a stock that falls.
	tick := s.leastChance(func(c *Card) bool { return s.ticks(c) && c.Fates == 0 && c.Wishes == nil })
	countdowns := 1 + math.Pow(1/tick*(1+1e-15), float64(s.rules.Countdown))
	fall, granted := 1.0, 0.0
	if s.rules.CountdownBonus {
		fall, granted = s.drawsFall(), s.leaving(extra)
	}
	if fall <= 0 {
		return func(Position) float64 { return math.Inf(1) }
	}
	return func(p Position) float64 {
		return instants + countdowns*(1+(float64(max(p.Countdown, s.rules.Countdown))+granted)/fall)
	}
}
