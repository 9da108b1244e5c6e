package rules

import (
	"math/big"
	"slices"

	"fates/internal/game/exact"
	"fates/internal/kind"
	"fates/internal/prose"
)

// Faces lists the entries of the dicts that Parts takes, also those at 0. A pile has chances only if they are
// those that firstDraw gives, by each card's repr: the game may change a pile before it draws, or draw from another.
func (r *Rules) Faces(firstDraw func(isCard func(string) bool) map[string]*big.Rat) (faces []kind.Face) {
	const mostWithChances = 1000 // each result of a draw leaves a pile of its own to be stored
	piles, cards := r.piles(), map[string]bool{}
	for _, pile := range piles {
		for _, entry := range pile.children() {
			cards[entry.name.String()] = true
		}
	}
	var drawn map[string]*big.Rat
	if len(cards) > 0 && len(cards) <= mostWithChances {
		drawn = firstDraw(func(result string) bool { return cards[result] })
	}
	for _, pile := range piles {
		entries := pile.children()
		chances := sharesIfDrawn(entries, drawn)
		for i, entry := range entries {
			faces = append(faces, kind.Face{
				Name: partName(entry, piles), Words: prose.Sentence(r.help(entry)), Key: entry.key, Copies: r.valueText(entry), Chance: chances[i],
			})
		}
	}
	return faces
}

// sharesIfDrawn has each entry's share of the total, or else a nil for each.
func sharesIfDrawn(entries []*place, drawn map[string]*big.Rat) []*big.Rat {
	shares, total := make([]*big.Rat, len(entries)), new(big.Rat)
	for _, entry := range entries {
		total.Add(total, exact.Rat(entry.value))
	}
	for i := 0; i < len(entries) && total.Sign() > 0; i++ {
		share, chance := new(big.Rat).Quo(exact.Rat(entries[i].value), total), drawn[entries[i].name.String()]
		if share.Sign() == 0 || chance != nil && chance.Cmp(share) == 0 {
			shares[i] = share
		}
	}
	if slices.Contains(shares, nil) {
		clear(shares)
	}
	return shares
}
