// Package replay follows printed runs through the rules of a deck. It says
// whether each is legal, and tallies every random choice beside its chance.
//
// The marks may leave part of a position hidden, so the replay holds a belief:
// every position that fits so far, with its chance. What a token does to a
// belief is worked out once and remembered.
package replay

import (
	"fates/compare/validate/internal/trace"
	"fates/model/deck"
)

// Marks is what the numbers in a run's marks stand for.
type Marks int

// The kinds of Marks.
const (
	Values Marks = iota
	Changes
	Ignored
)

// Style is how a program prints its runs.
type Style struct {
	Marks        Marks
	HiddenExpiry bool // it never prints C
}

// mostRemembered bounds the memory of a Machine, in units of some 50 bytes.
const mostRemembered = 1 << 19

// Machine replays runs under one set of rules and one style.
type Machine struct {
	rules   *deck.Rules
	referee *deck.Referee
	lexicon *trace.Lexicon
	style   Style
	tallies *Tallies // nil if none are kept

	start       *belief
	beliefs     map[string]*belief
	moves       map[uint64]*move
	piles       *piles
	remembered  int
	beliefsMade uint64

	// Scratch space.
	results      []deck.Result
	all, fitting []branch
	next         []guess
	key          []byte
}

// New returns a Machine that only judges runs.
func New(rules *deck.Rules, lexicon *trace.Lexicon, style Style) *Machine {
	m := &Machine{
		rules: rules, referee: deck.NewReferee(rules), lexicon: lexicon, style: style,
		beliefs: map[string]*belief{}, moves: map[uint64]*move{}, piles: newPiles(rules),
	}
	m.start = m.intern([]guess{{rules.Start(), 1}})
	return m
}

// NewTallying returns a Machine that also keeps Tallies.
func NewTallying(rules *deck.Rules, lexicon *trace.Lexicon, style Style) *Machine {
	m := New(rules, lexicon, style)
	m.tallies = newTallies(rules)
	return m
}

// Verdict is what the replay of one run found.
type Verdict struct {
	// Fault is NoFault if the run is legal.
	Fault Fault
	// Legal counts the cards that were in order. They are all, if the run only stops too soon.
	Legal int
	// Ending is the outcome of a legal run, unless the marks are Ignored.
	Ending string
	// LogChance is the logarithm of the chance of the legal cards, with their marks.
	LogChance float64

	last *move // to the last card that was looked at
}

// Replay judges a run, which must not be empty.
func (m *Machine) Replay(tokens []int32) (verdict Verdict) {
	now, pile := m.start, m.piles.full
	for _, token := range tokens {
		card := m.lexicon.Tokens[token].Card
		if verdict.last != nil {
			if now = verdict.last.next; now == nil {
				verdict.Fault = goesOn(verdict.last.ending)
				return verdict
			}
			verdict.LogChance += verdict.last.logGoesOn
		}
		if pile.left[card] == 0 {
			verdict.Fault = NotInDeck
			return verdict
		}
		if m.remembered+m.piles.remembered > mostRemembered {
			pile = m.forget(pile)
		}
		after := m.piles.draw(pile, card)
		if verdict.last = m.move(now, token, after.total == 0); verdict.last.fault != NoFault {
			verdict.Fault = verdict.last.fault
			return verdict
		}
		if m.tallies != nil {
			m.tallies.record(m.piles, pile, card, verdict.last)
		}
		verdict.LogChance += m.piles.logChance(pile, card)
		verdict.Legal++
		pile = after
	}
	if verdict.Ending = verdict.last.ending; verdict.Ending == "" {
		verdict.Fault = verdict.last.stopsEarly()
	} else {
		verdict.LogChance += verdict.last.logEnds
	}
	return verdict
}

// forget empties the caches in the middle of a run, and returns its pile anew.
func (m *Machine) forget(current *pile) *pile {
	m.Tallies()
	clear(m.beliefs)
	clear(m.moves)
	m.remembered = 0
	return m.piles.forget(current)
}

// Tallies returns those of all the runs so far, or nil if none are kept.
func (m *Machine) Tallies() *Tallies {
	if m.tallies != nil {
		m.tallies.addDraws(m.piles)
	}
	return m.tallies
}

// FirstChances gives the chance of each card to be the first of a run.
func (m *Machine) FirstChances() []float64 {
	chances := make([]float64, len(m.rules.Cards))
	for card := range chances {
		chances[card] = m.piles.chance(m.piles.full, card)
	}
	return chances
}
