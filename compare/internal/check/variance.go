package check

import (
	"iter"
	"math"
	"math/big"
	"strconv"

	"fates/internal/final"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// spread sums the runs that are explored to their end: their chances, and those times the distance from a centre and its square.
// The centre is a median. That is within a standard deviation of the mean, so at most half of the squares can cancel.
type spread struct {
	centre, chance, distances, squares solver.Number
	// unexplored is the chance of the other runs, and beyond bounds the sum of their chances times the squares of their values.
	unexplored, beyond solver.Number
}

func whole(n int) solver.Number { return solver.Exactly(big.NewRat(int64(n), 1)) }

func squared(n solver.Number) solver.Number { return n.Abs().Mul(n.Abs()) }

func atLeast(n solver.Number) solver.Number {
	lower, _ := n.Bounds()
	return solver.Between(lower, nil)
}

func spreadOf(rows []Row, shown Distribution, unexplored solver.Number) *spread {
	centre := roughMedian(shown.Rows)
	s := &spread{centre: whole(centre), unexplored: unexplored}
	var below, above powerSums
	for _, row := range rows {
		distance, side := new(big.Int).Sub(big.NewInt(int64(row.At)), big.NewInt(int64(centre))), &above
		if distance.Sign() < 0 {
			side = &below
		}
		side.add(s.explored(row.Number), distance.Abs(distance))
	}
	s.chance, s.distances, s.squares = above.sum(0).Add(below.sum(0)), above.sum(1).Sub(below.sum(1)), above.sum(2).Add(below.sum(2))
	return s
}

// explored takes out of a chance what its upper bound allows for the unexplored runs.
func (s *spread) explored(chance solver.Number) solver.Number {
	if s.unexplored.IsZero() {
		return chance
	}
	lower, upper := chance.Bounds()
	if lower.Sign() == 0 { // rounding is relative, so no explored run has it
		return solver.Number{}
	}
	least, _ := s.unexplored.Bounds()
	return solver.Between(lower, new(big.Rat).Sub(upper, least))
}

// addRest takes in the runs past the last row of a count.
func (s *spread) addRest(tally *solver.Tally) {
	chance, distance := s.explored(tally.Rest), whole(len(tally.Chances)).Sub(s.centre)
	distances := distance.Mul(chance).Add(tally.Excess)
	s.chance, s.distances = s.chance.Add(chance), s.distances.Add(distances)
	s.squares = s.squares.Add(distance.Mul(distances.Add(tally.Excess))).Add(tally.ExcessSquared)
}

// roughMedian needs no proof, since any centre gives true bounds.
func roughMedian(rows []Row) int {
	sums, total := make([]float64, len(rows)), 0.0
	for i, row := range rows {
		lower, _ := row.Bounds()
		chance, _ := lower.Float64()
		total += chance
		sums[i] = total
	}
	for i, sum := range sums {
		if sum >= total/2 {
			return rows[i].At
		}
	}
	return 0
}

// variance is that of the runs which d's mean is of, and whose chance is among.
func (r *tableReader) variance(d Distribution, s *spread, among solver.Number) solver.Number {
	if len(d.Rows) == 0 || d.Mean.IsInf() {
		return d.Mean
	}
	shift := s.distances.Quo(s.chance)
	scatter := s.squares.Sub(squared(s.distances).Quo(s.chance)).Max(solver.Number{})
	if !s.unexplored.IsZero() {
		// More runs never lower the scatter, and add at most their squared distances from the mean so far.
		mean := s.centre.Add(shift)
		more := s.beyond.Add(squared(mean).Mul(s.unexplored)).Mul(whole(2))
		if least, most := r.allValues(); least != -query.Unbounded && most != query.Unbounded {
			more = more.Min(squared(mean.Sub(whole(least))).Max(squared(whole(most).Sub(mean))).Mul(s.unexplored))
		}
		scatter = scatter.Add(more.OrLess())
	}
	if _, most := d.Mean.Bounds(); most == nil && r.steps { // an endless run may yet make both infinite
		scatter = atLeast(scatter)
	}
	return averaged(scatter, among)
}

// allValues is the range, with the value of an endless run if it has one.
func (r *tableReader) allValues() (least, most int) {
	if value, err := strconv.Atoi(r.question.EndlessClass()); err == nil {
		return min(r.least, value), max(r.most, value)
	}
	return r.least, r.most
}

// squareLeft bounds the mean square of the number that a question's model gives, from any unexplored state of its chain.
func squareLeft(m model.Model, chain *model.Chain) solver.Number {
	bounded, has := m.(final.Squared)
	if !has {
		return atLeast(solver.Number{})
	}
	return greatest(frontierOf(chain), bounded.SquareLeft)
}

func frontierOf(chain *model.Chain) iter.Seq[model.State] {
	return func(yield func(model.State) bool) {
		for state := range chain.States() {
			if !chain.Explored(state) && !yield(chain.State(state)) {
				return
			}
		}
	}
}

// greatest is from 0 to the greatest of some states' bounds.
func greatest(states iter.Seq[model.State], bound func(model.State) float64) solver.Number {
	var most float64
	for state := range states {
		if most = max(most, bound(state)); !(most < math.Inf(1)) {
			return atLeast(solver.Number{})
		}
	}
	return solver.Between(new(big.Rat), new(big.Rat).SetFloat64(most))
}

// canNarrow reports whether exploring further may give a variance its digits. It never will if that is 0, or has no bound.
func canNarrow(variance solver.Number) bool {
	_, upper := variance.Bounds()
	return upper != nil && isPositive(variance)
}
