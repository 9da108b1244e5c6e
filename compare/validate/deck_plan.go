package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fates/compare/validate/internal/evidence"
	"fates/compare/validate/internal/replay"
	"fates/model/deck"
)

// The shares of alpha that only a deck has. The most goes where a subtle fault is hardest to see.
const (
	cardsWeight   = 6
	diceWeight    = 2
	expiryWeight  = 5
	escapesWeight = 2
	beforeWeight  = 1
)

// plan lists the checks of a deck's runs.
func (a *audit) plan(exact *odds) plan {
	tallies := a.machine.Tallies()
	draws := float64(a.runs) * exact.meanLength
	p := plan{
		lengthsCheck(&a.lengths, lengthBands(chainFlow(exact.chain, a.runs), a.maxSteps, a.runs), "card", lengthsWeight),
		a.cardsCheck(tallies, draws),
	}
	if a.style.Marks != replay.Ignored {
		p = slices.Concat(plan{outcomesCheck(a.outcomes, exact, outcomesWeight)}, p,
			shareOut(diceWeight, a.diceChecks(tallies)), a.expiryCheck(tallies, draws), shareOut(escapesWeight, a.escapeChecks(tallies)))
	}
	return append(p, a.beforeCheck(tallies), a.repeatsCheck())
}

func shareOut(weight float64, families plan) plan {
	for _, f := range families {
		f.weight = weight / float64(len(families))
	}
	return families
}

func (a *audit) cardsCheck(tallies *replay.Tallies, draws float64) *family {
	first := a.machine.FirstChances()
	variance := func(card int) float64 { return draws * first[card] * (1 - first[card]) }
	return &family{
		name: "cards", weight: cardsWeight, tests: len(first),
		run: func(worst *finding) {
			for card, tally := range tallies.Cards {
				worst.considerTally(func() string { return a.rules.Cards[card].Name }, tally, variance(card))
			}
		},
		sensitivity: func(level float64) Sensitivity {
			s := Sensitivity{What: "a card", Relative: true}
			for card, tally := range tallies.Cards {
				if tally.Trials > 0 {
					s.Size = max(s.Size, tallySensitivity(tally, evidence.Test{Level: level, Variance: variance(card)})/tally.Chance())
				}
			}
			s.Size = cmp.Or(s.Size, math.Inf(1))
			return s
		},
	}
}

func (a *audit) diceChecks(tallies *replay.Tallies) (checks plan) {
	for i := range a.rules.Cards {
		card := &a.rules.Cards[i]
		if faces := tallies.Intelligence[i]; faces != nil && card.InDeck() {
			checks = append(checks, dieCheck(card.Name+"'s Intelligence roll", card.Intelligence, faces))
		}
		if faces := tallies.Wishes[i]; faces != nil && card.InDeck() {
			checks = append(checks, dieCheck(card.Name+"'s wishes roll", card.Wishes, faces))
		}
	}
	return checks
}

func dieCheck(name string, roll *deck.Roll, faces []evidence.Tally) *family {
	return &family{
		name: name, tests: len(faces),
		run: func(worst *finding) {
			for face, tally := range faces {
				worst.considerTally(func() string { return fmt.Sprintf("%v gave %d", roll, roll.Faces[face].Value) }, tally, 0)
			}
		},
		sensitivity: func(level float64) Sensitivity {
			s := Sensitivity{What: "a total of " + name}
			for _, tally := range faces {
				s.Size = max(s.Size, tallySensitivity(tally, evidence.Test{Level: level}))
			}
			return s
		},
	}
}

func chanceCheck(name, hit string, tally evidence.Tally, variance float64) *family {
	return &family{
		name: name, tests: 1,
		run: func(worst *finding) { worst.considerTally(func() string { return hit }, tally, variance) },
		sensitivity: func(level float64) Sensitivity {
			return Sensitivity{What: name, Size: tallySensitivity(tally, evidence.Test{Level: level, Variance: variance})}
		},
	}
}

func (a *audit) expiryCheck(tallies *replay.Tallies, draws float64) plan {
	// About so many rolls are seen for each gain of wishes. The guess only sharpens the test.
	rollsPerGain, hit := 0.55, "a wish was the last"
	if a.style.HiddenExpiry {
		rollsPerGain, hit = 0.125, "a wish was held but not used"
	}
	gains := float64(a.runs) * float64(min(a.rules.Wishes, 1))
	for card, chance := range a.machine.FirstChances() {
		if a.rules.Cards[card].Wishes != nil {
			gains += draws * chance
		}
	}
	expiry := rough(a.rules.WishExpiry)
	return shareOut(expiryWeight, plan{chanceCheck("wish expiry", hit, tallies.Expiry, rollsPerGain*gains*expiry*(1-expiry))})
}

func (a *audit) escapeChecks(tallies *replay.Tallies) (checks plan) {
	for i := range a.rules.Cards {
		if card := &a.rules.Cards[i]; card.InDeck() && card.Threat == deck.Instant && card.Escape.Sign() > 0 {
			checks = append(checks, chanceCheck("escape from "+card.Name, "escaped", tallies.Escape[i], 0))
		}
	}
	return checks
}

// beforeCheck tests each pair of cards. A poor shuffle spreads a small fault
// over many pairs, so it also pools those that are equally far apart in the deck.
func (a *audit) beforeCheck(tallies *replay.Tallies) *family {
	cards := len(a.rules.Cards)
	return &family{name: "the card before", weight: beforeWeight, tests: cards*cards + cards, run: func(worst *finding) {
		apart := make([]evidence.Tally, cards)
		for before, row := range tallies.After {
			for card, tally := range row {
				worst.considerTally(func() string { return a.rules.Cards[card].Name + " after " + a.rules.Cards[before].Name }, tally, 0)
				pooled := &apart[(card-before+cards)%cards]
				pooled.Trials, pooled.Hits, pooled.Expected = pooled.Trials+tally.Trials, pooled.Hits+tally.Hits, pooled.Expected+tally.Expected
			}
		}
		worst.considerTally(func() string { return "the same card again" }, apart[0], 0)
		for places := 1; places < cards; places++ {
			worst.considerTally(func() string { return fmt.Sprintf("the card %d further on in the rules", places) }, apart[places], 0)
		}
	}}
}
