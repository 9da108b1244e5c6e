// Package deck is the Deck of Many Things, and any deck like it: its rules as
// data, the files and presets that hold them, the notation of a run, and the
// Markov chain that they make.
//
// [Load] gives [Rules], and [NewGame] turns them into a model to solve or to ask
// questions about. A [Referee] says what one card does.
package deck

import (
	"math/big"
	"slices"
	"strings"

	"fates/model"
	"fates/model/input"
)

// None stands for unlimited draws, and for a floor or cap that does not exist.
const None = -1

// The outcomes that are not named after a card.
const (
	Safe    = "safe"
	Hunted  = "hunted"
	Slain   = "slain"
	Witless = "witless"
)

// Rules are the settings and cards of a deck. Each field is the key of a deck
// file with the same name. Use [Rules.Set] to get changed rules.
type Rules struct {
	Name        string
	Draws       int // or None
	Replacement bool

	Intelligence      int
	IntelligenceFloor int // or None
	IntelligenceCap   int // or None

	Wishes     int
	WishCap    int // or None
	WishExpiry *big.Rat

	Fates    int
	FatesCap int // or None

	Countdown      int
	CountdownBonus bool
	WishFirst      bool // rescue-order: wish-first
	LateWishFree   bool // late-wish: free

	// Cards include those that have been taken out; see Card.InDeck.
	Cards []Card
	// Warnings are about what was read, and may be slips.
	Warnings []string

	// origins lists where keys were set, oldest first, for errors.
	origins []origin
	// idle are those of the Warnings that a later change may lift.
	idle []string
}

// Threat is the way in which a card can kill.
type Threat int

// The kinds of Threat.
const (
	NoThreat Threat = iota
	Instant
	Delayed
)

// Card is one kind of card.
type Card struct {
	Name   string
	Copies int
	Weight *big.Rat
	Ends   bool
	// Intelligence and Wishes are nil if the card has no such effect.
	Intelligence, Wishes *Roll
	Fates                int
	Threat               Threat
	Escape               *big.Rat
	Extra                int
	Discard              bool
	Tags                 []string
	// Meaning is plain words for the ending that the card causes or, if it causes none, for what it does.
	Meaning string
	// meantAnEnding says that the card could end a run when its Meaning was given.
	meantAnEnding bool
	story         string
}

// InDeck reports whether the card can be drawn: it has copies, and weight.
func (c *Card) InDeck() bool { return c.Copies > 0 && c.Weight.Sign() > 0 }

// Outcome names the ending of a run that this card ends or kills in.
func (c *Card) Outcome() string {
	words := strings.Fields(strings.ToLower(c.Name))
	if len(words) > 1 && words[0] == "the" {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// Is reports whether the card has this name or tag.
func (c *Card) Is(nameOrTag string) bool {
	wanted := input.Fold(nameOrTag)
	return input.Fold(c.Name) == wanted || slices.ContainsFunc(c.Tags, func(tag string) bool { return input.Fold(tag) == wanted })
}

func (c *Card) namesOutcome() bool { return c.Ends || c.Threat == Instant }

// Description is the Meaning of a card that ends no run. One that was given for an ending no longer applies.
func (c *Card) Description() string {
	if c.namesOutcome() || c.meantAnEnding {
		return ""
	}
	return c.Meaning
}

// Find returns the place in Cards of the card with this name, or -1.
func (r *Rules) Find(name string) int {
	name = input.Fold(name)
	return slices.IndexFunc(r.Cards, func(card Card) bool { return input.Fold(card.Name) == name })
}

// Names lists the names of the Cards.
func (r *Rules) Names() []string {
	names := make([]string, len(r.Cards))
	for i := range r.Cards {
		names[i] = r.Cards[i].Name
	}
	return names
}

// Outcomes lists in display order the endings that these rules have names for,
// whether or not they can happen.
func (r *Rules) Outcomes() []string {
	outcomes := []string{Safe, Hunted}
	for _, ends := range []bool{true, false} {
		for i := range r.Cards {
			if card := &r.Cards[i]; card.namesOutcome() && card.Ends == ends {
				outcomes = append(outcomes, card.Outcome())
			}
		}
	}
	return append(outcomes, Slain, Witless, model.Endless)
}

// Meaning says in a few plain words what an outcome is.
func (r *Rules) Meaning(outcome string) string {
	switch outcome {
	case Safe:
		return "alive and free"
	case Hunted:
		return "alive, with an enemy closing in"
	case Slain:
		return "killed when the countdown ran out"
	case Witless:
		return "Intelligence fell too low"
	case model.Endless:
		return "the drawing never stops"
	}
	for i := range r.Cards {
		switch card := &r.Cards[i]; {
		case !card.namesOutcome() || card.Outcome() != outcome:
		case card.Meaning != "":
			return card.Meaning
		case card.Ends:
			return "this card ends the run"
		default:
			return "killed by this card, with no rescue"
		}
	}
	return ""
}

// leaves reports whether a card is out of the deck once drawn.
func (r *Rules) leaves(card *Card) bool { return card.Discard || !r.Replacement }

func (r *Rules) clone() *Rules {
	copied := *r
	copied.Cards = slices.Clone(r.Cards)
	copied.Warnings = slices.Clip(r.Warnings)
	copied.origins = slices.Clip(r.origins)
	return &copied
}
