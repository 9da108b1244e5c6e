package deck

import (
	"slices"

	"fates/model"
)

// stepper walks a chain. It allocates only when it first meets a chance.
type stepper struct {
	*chain
	fractions *model.Fractions
	// kept is a state without its position, drawn that with one card taken,
	// and next that with a position again.
	kept, drawn, next model.State
	results           []Result
	odds              []cardOdds
	endingNumbers     map[string]int
}

// cardOdds remembers the chances of one card.
type cardOdds struct {
	// chance is weight/total, as last asked for.
	weight, total int64
	chance        model.Fraction
	// ofResult has the chance of each result once the card is drawn, or Zero.
	ofResult []model.Fraction
}

// NewStepper implements model.Model.
func (c *chain) NewStepper(fractions *model.Fractions) model.Stepper {
	s := &stepper{
		chain: c, fractions: fractions, odds: make([]cardOdds, len(c.cards)), endingNumbers: map[string]int{},
		kept: make(model.State, c.words), drawn: make(model.State, c.words), next: make(model.State, c.words),
	}
	for i, ending := range c.endings {
		s.endingNumbers[ending] = i + 1
	}
	for i, card := range c.cards {
		s.odds[i].ofResult = make([]model.Fraction, len(card.Intelligence.faces())*(1+len(card.Wishes.faces()))*int(lucks))
	}
	return s
}

func (s *stepper) Start(add func(model.State, model.Fraction) error) error {
	for _, start := range s.starts {
		clear(s.next)
		s.putPosition(s.next, &start.Position)
		for i, card := range s.cards {
			if !card.lasts {
				s.left[i].put(s.next, card.Copies)
			}
		}
		if err := add(s.next, s.fractions.Of(start.Chance)); err != nil {
			return err
		}
	}
	return nil
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	outcome, ended := s.outcome(from)
	if s.earned < 0 && !ended || s.earned >= 0 && s.counters[s.earned].get(from) == 1 {
		row.Earn(0, model.One)
	}
	position := s.position(from, s.declared != None)
	switch {
	case ended:
		row.Stop(outcome)
	case s.ending.get(from) != 0 || s.stalled(from, position):
		// All runs that can never end share one state, or their numbers could grow without limit.
		clear(s.next)
		s.ending.put(s.next, s.endingNumbers[model.Endless])
		row.To(s.next, model.One)
	default:
		s.drawEach(from, position, row)
	}
	return nil
}

func (s *stepper) stalled(state model.State, position Position) bool {
	return s.canStall && (position.Countdown == 0 || !s.countdownMoves()) &&
		!slices.ContainsFunc(s.threatening, func(card int) bool { return s.left[card].get(state) > 0 })
}

func (s *stepper) weight(state model.State, card int) int64 {
	if s.cards[card].lasts {
		return s.cards[card].weight
	}
	return s.cards[card].weight * int64(s.left[card].get(state))
}

func (s *stepper) drawEach(from model.State, position Position, row *model.Row) {
	var total int64
	for card := range s.cards {
		total += s.weight(from, card)
	}
	copy(s.kept, from)
	s.clearPosition(s.kept)
	if s.earned >= 0 {
		s.counters[s.earned].clear(s.kept)
	}
	for card := range s.cards {
		weight := s.weight(from, card)
		if weight == 0 {
			continue
		}
		odds := &s.odds[card]
		if odds.weight != weight || odds.total != total {
			odds.weight, odds.total, odds.chance = weight, total, s.fractions.Ratio(weight, total)
		}
		if isDecided := s.take(card); isDecided {
			s.end(&Result{Ending: decided})
			row.To(s.next, odds.chance)
			continue
		}
		empties := !s.cards[card].lasts && total == s.cards[card].weight
		s.results = s.referee.Draw(s.results[:0], position, card, empties)
		for i := range s.results {
			s.follow(card, &s.results[i], row)
		}
	}
}

// take sets drawn to kept with one card drawn, and reports whether that answers the question.
func (s *stepper) take(card int) (isDecided bool) {
	copy(s.drawn, s.kept)
	if !s.cards[card].lasts {
		s.drawn[s.left[card].word] -= 1 << s.left[card].shift
	}
	for _, need := range s.counts[card] {
		counter, ceiling := s.counters[need], s.ceiling(need)
		if count := counter.get(s.drawn); count < ceiling {
			s.drawn[counter.word] += 1 << counter.shift
			isDecided = isDecided || count+1 == ceiling && s.needs[need].Decisive
		}
	}
	return isDecided
}

func (s *stepper) follow(card int, result *Result, row *model.Row) {
	if result.Ending != "" {
		s.end(result)
	} else {
		copy(s.next, s.drawn)
		s.putPosition(s.next, &result.Position)
	}
	odds := &s.odds[card]
	if len(s.results) == 1 {
		row.To(s.next, odds.chance)
		return
	}
	wishFaces := 1 + len(s.cards[card].Wishes.faces())
	chance := &odds.ofResult[(max(result.IntelligenceFace, 0)*wishFaces+result.WishFace+1)*int(lucks)+int(result.Luck)]
	if *chance == model.Zero {
		*chance = s.fractions.Of(s.referee.Chance(card, result))
	}
	row.To(s.next, s.fractions.Mul(odds.chance, *chance))
}

// end sets next to an ending, which keeps only what the question needs.
func (s *stepper) end(result *Result) {
	clear(s.next)
	s.ending.put(s.next, s.endingNumbers[result.Ending])
	for i := range s.needs {
		switch need := &s.needs[i]; need.Name {
		case intelligenceTerm:
			s.intelligence.put(s.next, min(result.Intelligence, need.Ceiling))
		case wishesTerm:
			s.wishes.put(s.next, min(result.UsableWishes(), need.Ceiling))
		default:
			s.counters[i].put(s.next, s.counters[i].get(s.drawn))
		}
	}
}
