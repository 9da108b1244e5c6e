package replay

import (
	"encoding/binary"
	"math"
	"slices"

	"fates/compare/validate/internal/trace"
	"fates/model/deck"
)

// A belief is the positions that fit a run so far. Their chances sum to 1.
type belief struct {
	guesses []guess
}

type guess struct {
	deck.Position
	chance float64
}

func (m *Machine) intern(guesses []guess) *belief {
	m.key = m.key[:0]
	for _, g := range guesses {
		for _, n := range [...]int{g.Intelligence, g.Wishes, g.Fates, g.Countdown, g.Draws} {
			m.key = binary.AppendVarint(m.key, int64(n))
		}
		m.key = append(m.key, 0)
		if g.Expired {
			m.key[len(m.key)-1] = 1
		}
		m.key = binary.LittleEndian.AppendUint64(m.key, math.Float64bits(g.chance))
	}
	found := m.beliefs[string(m.key)]
	if found == nil {
		found = &belief{guesses}
		m.beliefs[string(m.key)] = found
		m.remembered += 2 + 2*len(guesses)
	}
	return found
}

type moveKey struct {
	from    *belief
	token   int32
	empties int32 // a whole word, so that the key hashes as plain memory
}

// A move is what one token does to a belief.
type move struct {
	moveKey
	fault  Fault   // of the marks
	next   *belief // nil if the run cannot go on
	ending string  // empty if it cannot end
	// These are the chances, given the card, that it shows these marks and then goes on or ends.
	logGoesOn, logEnds float64
	rescued            bool
	trials             []trial
}

// A branch is one way in which a card can turn out, from one of a belief's positions.
type branch struct {
	deck.Result
	from   *deck.Position
	chance float64
}

func (m *Machine) move(from *belief, token int32, empties bool) *move {
	key := moveKey{from: from, token: token}
	if empties {
		key.empties = 1
	}
	found := m.moves[key]
	if found == nil {
		found = m.newMove(key)
		m.moves[key] = found
		m.remembered += 3 + len(found.trials)/2
	}
	return found
}

func (m *Machine) branches(key moveKey) []branch {
	card := m.lexicon.Tokens[key.token].Card
	var all []branch
	for i := range key.from.guesses {
		from := &key.from.guesses[i]
		m.results = m.referee.Draw(m.results[:0], from.Position, card, key.empties != 0)
		for j := range m.results {
			all = append(all, branch{m.results[j], &from.Position, from.chance * m.referee.RoughChance(card, &m.results[j])})
		}
	}
	return all
}

func (m *Machine) newMove(key moveKey) *move {
	token, all := &m.lexicon.Tokens[key.token], m.branches(key)
	fitting, fault := m.fit(token, all)
	made := &move{moveKey: key, fault: fault}
	if fault != NoFault {
		return made
	}
	var next []guess
	var goesOn, ends float64
	places := map[deck.Position]int{}
	for _, b := range fitting {
		if b.Ending != "" {
			made.ending, ends = b.Ending, ends+b.chance
			continue
		}
		place, known := places[b.Position]
		if !known {
			place, places[b.Position], next = len(next), len(next), append(next, guess{Position: b.Position})
		}
		// A position that is only very unlikely must stay possible.
		chance := max(b.chance, 1e-300)
		next[place].chance, goesOn = next[place].chance+chance, goesOn+chance
		made.rescued = made.rescued || b.Rescue != deck.NoRescue
	}
	for i := range next {
		next[i].chance /= goesOn
	}
	if next != nil {
		made.next = m.intern(next)
	}
	made.logGoesOn, made.logEnds = math.Log(goesOn), math.Log(max(ends, 1e-300))
	if m.tallies != nil && m.style.Marks != Ignored {
		made.trials = m.trials(token.Card, all, fitting[0])
	}
	return made
}

// fit returns the branches that would print the token. If there are none, it
// returns the fault, and the branches that fit up to there.
func (m *Machine) fit(token *trace.Token, all []branch) ([]branch, Fault) {
	if m.style.Marks == Ignored {
		return all, NoFault
	}
	var fitting, nearest []branch
	furthest := NoFault
	for _, b := range all {
		switch fault := m.misfit(token, &b); {
		case fault == NoFault:
			fitting = append(fitting, b)
		case fault > furthest:
			furthest, nearest = fault, append(nearest[:0], b)
		case fault == furthest:
			nearest = append(nearest, b)
		}
	}
	if fitting == nil {
		return nearest, furthest
	}
	return fitting, NoFault
}

// misfit compares the marks from left to right with what a branch would print.
func (m *Machine) misfit(token *trace.Token, b *branch) Fault {
	card, numbers := &m.rules.Cards[token.Card], token.Numbers[:token.Count]
	shows := func(allowed []int) bool {
		if len(numbers) == 0 || !slices.Contains(allowed, numbers[0]) {
			return false
		}
		numbers = numbers[1:]
		return true
	}
	switch {
	case b.IntelligenceFace >= 0 && !shows(m.intelligenceMarks(card, b)):
		return WrongIntelligence
	case b.WishFace >= 0 && !shows(m.gainMarks(card, b)):
		return WrongWishes
	case token.Fates && b.Rescue != deck.ByFates:
		return FalseFates
	case spendsWish(b) && len(numbers) == 0:
		return UnusedWish
	case !spendsWish(b) && len(numbers) > 0:
		return strayNumber(card, b)
	case spendsWish(b) && (!shows(m.spendMarks(b)) || len(numbers) > 0):
		return WrongWishesLeft
	case !m.style.HiddenExpiry && token.Expired != (b.Luck == deck.WishesExpire):
		return WrongExpiry
	case token.Escaped != (b.Luck == deck.Escapes):
		return WrongEscape
	}
	return NoFault
}

func spendsWish(b *branch) bool { return b.Rescue == deck.ByWish || b.Rescue == deck.ByFreeWish }

func strayNumber(card *deck.Card, b *branch) Fault {
	switch {
	case card.Ends || b.Ending == deck.Witless || (card.Threat == deck.NoThreat && b.from.Countdown == 0):
		return StrayNumber
	case b.from.Expired:
		return ExpiredWish
	}
	return FalseWish
}

// intelligenceMarks allows a change as rolled or as it took effect, and a last score below 1.
func (m *Machine) intelligenceMarks(card *deck.Card, b *branch) []int {
	rolled := card.Intelligence.Faces[b.IntelligenceFace].Value
	switch unclamped := b.from.Intelligence + rolled; {
	case m.style.Marks == Changes:
		return []int{rolled, b.Intelligence - b.from.Intelligence}
	case unclamped < 1 && b.Ending != "":
		return []int{b.Intelligence, unclamped}
	}
	return []int{b.Intelligence}
}

func (m *Machine) gainMarks(card *deck.Card, b *branch) []int {
	if m.style.Marks == Changes {
		return []int{card.Wishes.Faces[b.WishFace].Value, b.WishesHeld - b.from.Wishes}
	}
	return []int{b.WishesHeld}
}

func (m *Machine) spendMarks(b *branch) []int {
	if m.style.Marks == Changes {
		return []int{-1}
	}
	return []int{b.Wishes}
}
