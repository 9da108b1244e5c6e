package replay

import (
	"slices"

	"fates/compare/validate/internal/evidence"
	"fates/model/deck"
)

// Tallies set every random choice in some runs beside its chance. Each slice
// is by the place of a card in the rules. A choice that is forced is no trial.
type Tallies struct {
	Cards []evidence.Tally
	// After is by the card before, which may be the last of the run before.
	After [][]evidence.Tally
	// Intelligence and Wishes are by card and then face, where the mark tells that face apart.
	Intelligence, Wishes [][]evidence.Tally
	// Expiry is by the mark C or, if that is hidden, by whether the next wish was used.
	Expiry evidence.Tally
	Escape []evidence.Tally

	before int // len(Cards) at first
}

func newTallies(rules *deck.Rules) *Tallies {
	cards := len(rules.Cards)
	t := &Tallies{Cards: make([]evidence.Tally, cards), Escape: make([]evidence.Tally, cards), before: cards}
	forFaces := func(roll *deck.Roll) []evidence.Tally {
		if roll == nil || len(roll.Faces) == 1 {
			return nil
		}
		return make([]evidence.Tally, len(roll.Faces))
	}
	for i := range rules.Cards {
		t.After = append(t.After, make([]evidence.Tally, cards))
		t.Intelligence = append(t.Intelligence, forFaces(rules.Cards[i].Intelligence))
		t.Wishes = append(t.Wishes, forFaces(rules.Cards[i].Wishes))
	}
	return t
}

// A trial is one random choice within a move.
type trial struct {
	tally  *evidence.Tally
	chance float64
	hit    bool
}

func (t trial) record() {
	if t.tally.Add(1, t.chance); t.hit {
		t.tally.Hits++
	}
}

func isOpen(chance float64) bool { return chance > 0 && chance < 1 }

// record counts the hit at once, and leaves the trials of all the other cards to addDraws.
func (t *Tallies) record(all *piles, from *pile, card int, made *move) {
	if from.drawsAfter == nil {
		from.drawsAfter = make([]int64, len(t.Cards)+1)
	}
	from.drawsAfter[t.before]++
	if isOpen(all.chance(from, card)) {
		if t.Cards[card].Hits++; t.before < len(t.After) {
			t.After[t.before][card].Hits++
		}
	}
	t.before = card
	for _, trial := range made.trials {
		trial.record()
	}
}

func (t *Tallies) addDraws(all *piles) {
	chances := make([]float64, len(t.Cards))
	addAll := func(tallies []evidence.Tally, draws int64) {
		for card, chance := range chances {
			if isOpen(chance) {
				tallies[card].Add(draws, chance)
			}
		}
	}
	for _, from := range all.inOrder {
		for card := range chances {
			chances[card] = all.chance(from, card)
		}
		var total int64
		for before, draws := range from.drawsAfter {
			if total += draws; draws > 0 && before < len(t.After) {
				addAll(t.After[before], draws)
			}
		}
		addAll(t.Cards, total)
		clear(from.drawsAfter)
	}
}

// trials lists the choices that a card made, given all its branches and one that fits its marks.
func (m *Machine) trials(card int, all []branch, seen branch) []trial {
	trials := dieTrials(m.tallies.Intelligence[card], m.rules.Cards[card].Intelligence, all, seen,
		func(b *branch) (face, shown int) { return b.IntelligenceFace, b.Intelligence })
	trials = append(trials, dieTrials(m.tallies.Wishes[card], m.rules.Cards[card].Wishes, all, seen,
		func(b *branch) (face, shown int) { return b.WishFace, b.WishesHeld })...)

	// What follows is conditional on the dice.
	var total, expired, wished, escaped, faced float64
	for _, b := range all {
		if b.IntelligenceFace == seen.IntelligenceFace && b.WishFace == seen.WishFace {
			total += b.chance
			expired += when(b.Luck == deck.WishesExpire, b.chance)
			wished += when(b.Rescue == deck.ByWish, b.chance)
			escaped += when(b.Luck == deck.Escapes, b.chance)
			faced += when(b.Luck == deck.Escapes || b.Luck == deck.FailsToEscape, b.chance)
		}
	}
	if m.style.HiddenExpiry {
		trials = append(trials, trial{&m.tallies.Expiry, (total - wished) / total, seen.Rescue != deck.ByWish})
	} else if seen.Rescue == deck.ByWish {
		trials = append(trials, trial{&m.tallies.Expiry, expired / wished, seen.Luck == deck.WishesExpire})
	}
	if seen.Luck == deck.Escapes || seen.Luck == deck.FailsToEscape {
		trials = append(trials, trial{&m.tallies.Escape[card], escaped / faced, seen.Luck == deck.Escapes})
	}
	return slices.DeleteFunc(trials, func(t trial) bool { return !isOpen(t.chance) })
}

func when(holds bool, chance float64) float64 {
	if holds {
		return chance
	}
	return 0
}

// dieTrials leaves out the faces that a cap or the lowest score makes look alike.
func dieTrials(tallies []evidence.Tally, roll *deck.Roll, all []branch, seen branch, read func(*branch) (face, shown int)) []trial {
	seenFace, seenShown := read(&seen)
	if tallies == nil || seenFace < 0 {
		return nil
	}
	shows := make([]int, len(tallies))
	for i := range all {
		if face, shown := read(&all[i]); face >= 0 {
			shows[face] = shown
		}
	}
	var trials []trial
	for face, shown := range shows {
		if (face == 0 || shows[face-1] != shown) && (face == len(shows)-1 || shows[face+1] != shown) {
			chance, _ := roll.Faces[face].Chance.Float64()
			trials = append(trials, trial{&tallies[face], chance, shown == seenShown})
		}
	}
	return trials
}
