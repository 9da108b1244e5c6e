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
	number  uint64
	guesses []guess
}

type guess struct {
	deck.Position
	chance float64
}

func (g *guess) numbers() [6]int {
	numbers := [...]int{0, g.Intelligence, g.Wishes, g.Fates, g.Countdown, g.Draws}
	if g.Expired {
		numbers[0] = 1
	}
	return numbers
}

func (m *Machine) intern(guesses []guess) *belief {
	m.key = m.key[:0]
	for _, g := range guesses {
		for _, n := range g.numbers() {
			m.key = binary.AppendVarint(m.key, int64(n))
		}
		m.key = binary.LittleEndian.AppendUint64(m.key, math.Float64bits(g.chance))
	}
	found := m.beliefs[string(m.key)]
	if found == nil {
		m.beliefsMade++
		found = &belief{m.beliefsMade, slices.Clone(guesses)}
		m.beliefs[string(m.key)] = found
		m.remembered += 2 + 2*len(guesses)
	}
	return found
}

type moveKey struct {
	from    *belief
	token   int32
	empties bool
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
	key := (from.number*trace.MaxTokens + uint64(token)) * 2 // one word is much the fastest to look up
	if empties {
		key++
	}
	found := m.moves[key]
	if found == nil {
		found = m.newMove(moveKey{from, token, empties})
		m.moves[key] = found
		m.remembered += 3 + len(found.trials)/2
	}
	return found
}

// branches are valid until the next call.
func (m *Machine) branches(key moveKey) []branch {
	card := m.lexicon.Tokens[key.token].Card
	all := m.all[:0]
	for i := range key.from.guesses {
		from := &key.from.guesses[i]
		m.results = m.referee.Draw(m.results[:0], from.Position, card, key.empties)
		for j := range m.results {
			all = append(all, branch{m.results[j], &from.Position, from.chance * m.referee.RoughChance(card, &m.results[j])})
		}
	}
	m.all = all
	return all
}

// MaxBranches limits the ways in which one card may have turned out. Only a run without marks can reach it.
const MaxBranches = 50_000

func faces(roll *deck.Roll) int {
	if roll == nil {
		return 1
	}
	return len(roll.Faces)
}

func (m *Machine) newMove(key moveKey) *move {
	token := &m.lexicon.Tokens[key.token]
	if card := &m.rules.Cards[token.Card]; len(key.from.guesses)*faces(card.Intelligence)*faces(card.Wishes) > MaxBranches {
		return &move{moveKey: key, fault: TooMuchHidden}
	}
	all := m.branches(key)
	fitting, fault := m.fit(token, all)
	made := &move{moveKey: key, fault: fault}
	if fault != NoFault {
		return made
	}
	next := m.next[:0]
	var goesOn, ends float64
	for _, b := range fitting {
		if b.Ending != "" {
			made.ending, ends = b.Ending, ends+b.chance
			continue
		}
		// A position that is only very unlikely must stay possible.
		chance := max(b.chance, 1e-300)
		next, goesOn = append(next, guess{b.Position, chance}), goesOn+chance
		made.rescued = made.rescued || b.Rescue != deck.NoRescue
	}
	if m.next = next; len(next) > 0 {
		made.next = m.intern(normalised(next, goesOn))
	}
	made.logGoesOn, made.logEnds = math.Log(goesOn), math.Log(max(ends, 1e-300))
	if m.tallies != nil && m.style.Marks != Ignored {
		made.trials = m.trials(token.Card, all, fitting[0])
	}
	return made
}

// normalised merges the guesses at one position, and divides their chances by the total.
func normalised(guesses []guess, total float64) []guess {
	slices.SortStableFunc(guesses, func(a, b guess) int {
		x, y := a.numbers(), b.numbers()
		return slices.Compare(x[:], y[:])
	})
	merged := guesses[:1]
	for _, g := range guesses[1:] {
		if last := &merged[len(merged)-1]; last.Position == g.Position {
			last.chance += g.chance
		} else {
			merged = append(merged, g)
		}
	}
	for i := range merged {
		merged[i].chance /= total
	}
	return merged
}
