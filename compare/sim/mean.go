package sim

import (
	"math"
	"math/big"
)

// Mean is a sample's, with its standard error.
type Mean struct{ Value, StandardError float64 }

// spread is a running mean, and the sum of the squares about it.
type spread struct{ count, centre, squares float64 }

func (s *spread) note(score *big.Rat) {
	if score != nil {
		value, _ := score.Float64()
		s.add(spread{count: 1, centre: value})
	}
}

// add is Chan's update, which loses no digits to a large mean.
func (s *spread) add(other spread) {
	if count, gap := s.count+other.count, other.centre-s.centre; other.count > 0 {
		*s = spread{count, s.centre + gap*other.count/count, s.squares + other.squares + gap*gap*s.count*other.count/count}
	}
}

func (s *spread) mean() *Mean {
	standardError := math.Sqrt(s.squares / (s.count - 1) / s.count)
	if s.count < 2 || math.IsNaN(standardError) || math.IsInf(standardError, 0) {
		return nil
	}
	return &Mean{s.centre, standardError}
}
