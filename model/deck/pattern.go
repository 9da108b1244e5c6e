package deck

import (
	"slices"

	"fates/internal/pack"
	"fates/model"
)

// plateau is a range of one number in which no card meets a floor, a cap or zero.
// Rows that differ only in where they stand on it are copies of each other, shifted.
type plateau struct {
	pack.Field
	low, high int
}

func (c *chain) plateaus() []plateau {
	below := func(most, step int) int { return capped(unbounded, most) - step }
	intelligence := plateau{c.intelligence, max(c.rules.IntelligenceFloor, 0) + 1 + c.largest(drop), below(c.rules.IntelligenceCap, c.largest(rise))}
	wishes := plateau{c.wishes, 1, below(c.rules.WishCap, c.largest(wishGain))}
	// An ending keeps what a question asks about, and is not shifted; so that must stay at its ceiling.
	for _, need := range c.needs {
		switch need.Name {
		case intelligenceTerm:
			intelligence.low = max(intelligence.low, plus(need.Ceiling, c.largest(drop)))
		case wishesTerm:
			wishes.low = max(wishes.low, plus(need.Ceiling, 1))
		}
	}
	all := []plateau{intelligence, wishes, {c.fates, 1, below(c.rules.FatesCap, c.largest(fatesGain))}, {c.draws, 2, unbounded}}
	return slices.DeleteFunc(all, func(p plateau) bool { return p.low >= min(p.high, int(p.Mask)) })
}

// patternStepper applies the rules once for all the states that share a base,
// which is the state at the low end of each of their plateaus.
type patternStepper struct {
	*stepper
	plateaus []plateau
	// A state is its base plus its shift.
	base, shift model.State
	baseRow     *model.Row
	patterns    map[uint64]pattern // by a hash of the base
	// netMisses is how many more patterns were made than were used again.
	netMisses int
	// The patterns are cut from these.
	wordStock   []uint64
	chanceStock []model.Fraction
}

// pattern is the row of a base.
type pattern struct {
	base    model.State
	chances []model.Fraction
	// moves has, for each word of each target, that word and the bits of a shift that it takes.
	moves []uint64
}

// NewStepper implements model.Model.
func (c *chain) NewStepper(fractions *model.Fractions) model.Stepper {
	plain, plateaus := c.newStepper(fractions), c.plateaus()
	// Where every card leaves or ends the run, the cards left tell nearly all states apart.
	if len(plateaus) == 0 || !c.has(func(card weightedCard) bool { return card.lasts && !card.Ends }) {
		return plain
	}
	return &patternStepper{
		stepper: plain, plateaus: plateaus, base: make(model.State, c.Words()), shift: make(model.State, c.Words()),
		baseRow: model.NewRow(c.Shape(), fractions), patterns: map[uint64]pattern{},
	}
}

func (s *patternStepper) Step(from model.State, row *model.Row) error {
	const mostNetMisses = 1 << 12 // past this, as where many cards leave, patterns cost more than they save
	if s.netMisses > mostNetMisses || s.ending.Get(from) != 0 || s.byTurns.Get(from) == paused || !s.split(from) || s.checkRoom(from) != nil {
		return s.stepper.Step(from, row)
	}
	known, err := s.patternOfBase()
	if err != nil {
		return err
	}
	s.earn(from, false, row)
	next, moves := s.next[:len(s.shift)], known.moves
	for _, chance := range known.chances {
		for i, shift := range s.shift {
			next[i], moves = moves[0]+shift&moves[1], moves[2:]
		}
		row.To(next, chance)
	}
	return nil
}

// split sets base and shift, and reports whether the state differs from its base.
func (s *patternStepper) split(from model.State) (shifted bool) {
	clear(s.shift)
	for _, p := range s.plateaus {
		if value := p.Get(from); value > p.low && value <= p.high {
			p.Add(s.shift, value-p.low)
			shifted = true
		}
	}
	for i, word := range from {
		s.base[i] = word - s.shift[i]
	}
	return shifted
}

func (s *patternStepper) patternOfBase() (pattern, error) {
	const multiplier, mostWords = 0x9e3779b97f4a7c15, 1 << 18
	var hash uint64
	for _, word := range s.base {
		hash = hash*multiplier + word
	}
	if known, ok := s.patterns[hash]; ok && slices.Equal(known.base, s.base) {
		s.netMisses--
		return known, nil
	}
	s.netMisses++
	if err := s.baseRow.Fill(s.stepper, s.base); err != nil {
		return pattern{}, err
	}
	if len(s.wordStock) > mostWords {
		clear(s.patterns)
		s.wordStock, s.chanceStock = s.wordStock[:0], s.chanceStock[:0]
	}
	firstWord, firstChance := len(s.wordStock), len(s.chanceStock)
	s.wordStock = append(s.wordStock, s.base...)
	for i := range s.baseRow.Len() {
		target, chance := s.baseRow.Transition(i)
		s.chanceStock = append(s.chanceStock, chance)
		for word, taken := range s.bitsTakenBy(target) {
			s.wordStock = append(s.wordStock, target[word], taken)
		}
	}
	words := s.wordStock[firstWord:]
	s.patterns[hash] = pattern{words[:s.Words()], s.chanceStock[firstChance:], words[s.Words():]}
	return s.patterns[hash], nil
}

// bitsTakenBy gives the bits of a shift that carry over to a target: none to an
// ending, and no wishes once they have expired.
func (s *patternStepper) bitsTakenBy(target model.State) model.State {
	bits := s.next
	clear(bits)
	if s.ending.Get(target) == 0 {
		for i := range bits {
			bits[i] = ^bits[i]
		}
		if s.expired.Get(target) == 1 {
			s.wishes.Clear(bits)
		}
	}
	return bits
}
