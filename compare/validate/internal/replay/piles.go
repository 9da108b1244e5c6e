package replay

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"fates/model/deck"
)

// A pile is the cards that are left.
type pile struct {
	left     []int32
	total    float64 // of their weights
	logTotal float64
	next     []*pile // by the card drawn
	// drawsAfter counts the draws from this pile that are not yet tallied, by the card before.
	drawsAfter []int64
}

type piles struct {
	weights, logWeights []float64
	leaves              []bool
	full                *pile
	known               map[string]*pile
	inOrder             []*pile // so that sums of floats do not depend on the order of a map
	remembered          int
	key                 []byte
}

func newPiles(rules *deck.Rules) *piles {
	cards := len(rules.Cards)
	p := &piles{weights: make([]float64, cards), logWeights: make([]float64, cards), leaves: make([]bool, cards), known: map[string]*pile{}}
	left := make([]int32, cards)
	var unit *big.Rat // weights may be beyond a float, but their ratios are not
	for i := range rules.Cards {
		if card := &rules.Cards[i]; card.InDeck() {
			if unit == nil {
				unit = card.Weight
			}
			p.weights[i], _ = new(big.Rat).Quo(card.Weight, unit).Float64()
			p.logWeights[i] = math.Log(p.weights[i])
			left[i], p.leaves[i] = int32(card.Copies), card.Discard || !rules.Replacement
		}
	}
	p.full = p.intern(left)
	return p
}

func (p *piles) intern(left []int32) *pile {
	p.key = p.key[:0]
	for _, copies := range left {
		p.key = binary.AppendUvarint(p.key, uint64(copies))
	}
	found := p.known[string(p.key)]
	if found == nil {
		found = &pile{left: left, next: make([]*pile, len(left))}
		for card, copies := range left {
			found.total += float64(copies) * p.weights[card]
		}
		found.logTotal = math.Log(found.total)
		p.known[string(p.key)], p.inOrder = found, append(p.inOrder, found)
		p.remembered += 4 + len(left)/2
	}
	return found
}

func (p *piles) draw(from *pile, card int) *pile {
	if !p.leaves[card] {
		return from
	}
	if from.next[card] == nil {
		left := slices.Clone(from.left)
		left[card]--
		from.next[card] = p.intern(left)
	}
	return from.next[card]
}

func (p *piles) chance(from *pile, card int) float64 {
	return float64(from.left[card]) * p.weights[card] / from.total
}

func (p *piles) logChance(from *pile, card int) float64 {
	logChance := p.logWeights[card] - from.logTotal
	if copies := from.left[card]; copies > 1 {
		logChance += math.Log(float64(copies))
	}
	return logChance
}

func (p *piles) forget(current *pile) *pile {
	clear(p.known)
	p.inOrder, p.remembered = nil, 0
	p.full = p.intern(p.full.left)
	return p.intern(current.left)
}
