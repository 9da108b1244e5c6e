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
	odds              [][oddsKept]cardOdds
	// given has, for each card once drawn, the chance of each result, or Zero.
	given [][]model.Fraction
	// ownEnding is the number of the ending that is named after each card, or 0.
	ownEnding []int
}

// cardOdds remembers the chances of one card in a deck of some total weight.
type cardOdds struct {
	weight, total int64
	chance        model.Fraction
	// ofResult has the chance of the card and each of its results, or Zero.
	ofResult []model.Fraction
}

// oddsKept is how many decks each card remembers its odds in.
const oddsKept = 8

func (c *chain) newStepper(fractions *model.Fractions) *stepper {
	s := &stepper{
		chain: c, fractions: fractions, odds: make([][oddsKept]cardOdds, len(c.cards)), given: make([][]model.Fraction, len(c.cards)),
		kept: make(model.State, c.Words()), drawn: make(model.State, c.Words()), next: make(model.State, c.Words()),
	}
	for i, card := range c.cards {
		s.given[i] = make([]model.Fraction, len(card.Intelligence.faces())*(1+len(card.Wishes.faces()))*int(lucks))
		s.ownEnding = append(s.ownEnding, 0)
		if card.namesOutcome() {
			s.ownEnding[i] = c.endingNumber(card.Outcome())
		}
	}
	return s
}

func (c *chain) endingNumber(outcome string) int { return 1 + slices.Index(c.endings, outcome) }

func (s *stepper) Start(add func(model.State, model.Fraction) error) error {
	for _, start := range s.starts {
		if err := add(s.startState(&start.Position), s.fractions.Of(start.Chance)); err != nil {
			return err
		}
	}
	return nil
}

func (c *chain) startState(position *Position) model.State {
	state := make(model.State, c.Words())
	c.putPosition(state, position)
	for i, card := range c.cards {
		if !card.lasts {
			c.left[i].Add(state, card.Copies)
		}
	}
	return state
}

func (s *stepper) earn(from model.State, ended bool, row *model.Row) {
	for reward := range max(len(s.earned), 1) {
		if isCount := s.isCount(reward); !isCount && !ended || isCount && s.counters[s.earned[reward]].Get(from) == 1 {
			row.Earn(reward, model.One)
		}
	}
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	outcome, ended := s.outcome(from)
	isPaused := s.byTurns.Get(from) == paused
	s.earn(from, ended || isPaused, row)
	position := s.position(from, s.declared != None)
	switch {
	case ended:
		row.Stop(outcome)
	case isPaused:
		s.stopPaused(from, &position, row)
	case s.ending.Get(from) != 0 || s.stalled(from, position):
		// All runs that can never end share one state, or their numbers could grow without limit.
		clear(s.next)
		s.ending.Add(s.next, s.endingNumber(model.Endless))
		row.To(s.next, model.One)
	default:
		if err := s.checkRoom(from); err != nil {
			return err
		}
		s.drawEach(from, &position, row)
	}
	return nil
}

func (s *stepper) stalled(state model.State, position Position) bool {
	return s.canStall && (position.Countdown == 0 || !s.countdownMoves()) &&
		!slices.ContainsFunc(s.threatening, func(card int) bool { return s.left[card].Get(state) > 0 })
}

func (s *stepper) weight(state model.State, card int) int64 {
	if s.cards[card].lasts {
		return s.cards[card].weight
	}
	return s.cards[card].weight * int64(s.left[card].Get(state))
}

func (s *stepper) drawEach(from model.State, position *Position, row *model.Row) {
	var total int64
	for card := range s.cards {
		total += s.weight(from, card)
	}
	copy(s.kept, from)
	s.clearPosition(s.kept)
	for _, need := range s.earned {
		s.counters[need].Clear(s.kept)
	}
	for card := range s.cards {
		weight := s.weight(from, card)
		if weight == 0 {
			continue
		}
		odds := s.oddsOf(card, weight, total)
		if isDecided := s.take(card); isDecided {
			s.end(s.endingNumber(decided), &Position{})
			s.add(card, odds.chance, row)
			continue
		}
		if s.cards[card].Ends {
			s.end(s.ownEnding[card], position)
			row.To(s.next, odds.chance)
			continue
		}
		empties := !s.cards[card].lasts && total == s.cards[card].weight
		s.results = s.referee.draw(s.results[:0], position, card, empties)
		for i := range s.results {
			result := &s.results[i]
			s.follow(card, result)
			s.add(card, s.chanceOf(card, odds, result), row)
		}
	}
}

// add puts next in the row, as what a card leads to.
func (s *stepper) add(card int, chance model.Fraction, row *model.Row) {
	if card == s.turnCard && s.byTurns.Get(s.kept) == inTurn {
		s.pause()
	}
	row.To(s.next, chance)
}

func (s *stepper) oddsOf(card int, weight, total int64) *cardOdds {
	odds := &s.odds[card][uint64(total)%oddsKept]
	if odds.weight != weight || odds.total != total {
		odds.weight, odds.total, odds.chance = weight, total, s.fractions.Ratio(weight, total)
		clear(odds.ofResult)
	}
	return odds
}

func (s *stepper) chanceOf(card int, odds *cardOdds, result *Result) model.Fraction {
	if len(s.results) == 1 {
		return odds.chance
	}
	given := s.given[card]
	if odds.ofResult == nil {
		odds.ofResult = make([]model.Fraction, len(given))
	}
	wishFaces := 1 + len(s.cards[card].Wishes.faces())
	place := (max(result.IntelligenceFace, 0)*wishFaces+result.WishFace+1)*int(lucks) + int(result.Luck)
	if odds.ofResult[place] == model.Zero {
		if given[place] == model.Zero {
			given[place] = s.fractions.Of(s.referee.chance(card, result))
		}
		odds.ofResult[place] = s.fractions.Mul(odds.chance, given[place])
	}
	return odds.ofResult[place]
}

// take sets drawn to kept with one card drawn, and reports whether that answers the question.
func (s *stepper) take(card int) (isDecided bool) {
	copyWords(s.drawn, s.kept)
	if !s.cards[card].lasts {
		s.left[card].Add(s.drawn, -1)
	}
	for _, need := range s.counts[card] {
		counter, ceiling := s.counters[need], s.ceiling(need)
		if count := counter.Get(s.drawn); count < ceiling {
			counter.Add(s.drawn, 1)
			isDecided = isDecided || count+1 == ceiling && s.needs[need].Decisive
		}
	}
	for _, pair := range s.rivals {
		// The counter of a number that is not a count stays at 0, so it is left alone.
		if a, b := s.counters[pair[0]], s.counters[pair[1]]; a.Get(s.drawn) > 0 && b.Get(s.drawn) > 0 {
			a.Add(s.drawn, -1)
			b.Add(s.drawn, -1)
		}
	}
	return isDecided
}

// follow sets next to the state that a result leads to.
func (s *stepper) follow(card int, result *Result) {
	switch {
	case result.Ending == "" || result.Draws == 0 && s.byTurns.Get(s.drawn) == inTurn:
		copyWords(s.next, s.drawn)
		if s.putPosition(s.next, &result.Position); result.Draws == 0 {
			s.pause()
		}
	case result.Luck == FailsToEscape:
		s.end(s.ownEnding[card], &result.Position)
	default:
		s.end(s.endingNumber(result.Ending), &result.Position)
	}
}

// copyWords beats copy on the word or two of a state.
func copyWords(to, from model.State) {
	for i := range from { //nolint:staticcheck // see above
		to[i] = from[i]
	}
}

// end sets next to an ending, which keeps only what the question needs.
func (s *stepper) end(ending int, position *Position) {
	clear(s.next)
	s.ending.Add(s.next, ending)
	for i := range s.needs {
		switch need := &s.needs[i]; need.Name {
		case intelligenceTerm:
			s.intelligence.Add(s.next, min(position.Intelligence, need.Ceiling))
		case wishesTerm:
			s.wishes.Add(s.next, min(position.UsableWishes(), need.Ceiling))
		default:
			s.counters[i].Add(s.next, s.counters[i].Get(s.drawn))
		}
	}
}
