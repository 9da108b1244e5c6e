package replay

import "fates/model/deck"

// Fault is a kind of illegal run.
type Fault int

// The faults of marks are in the order in which the marks are read.
const (
	NoFault Fault = iota
	WrongIntelligence
	WrongWishes
	FalseFates
	StrayNumber
	ExpiredWish
	FalseWish
	UnusedWish
	WrongWishesLeft
	WrongExpiry
	WrongEscape

	// TooMuchHidden is no fault of the run, which is past MaxBranches and cannot be judged.
	TooMuchHidden
	NotInDeck
	StopsEarly
	StopsInCountdown
	StopsWhenRescued
	GoesOnAfterCard
	GoesOnWhenSlain
	GoesOnWhenWitless
	GoesOnAfterLastDraw
)

// String describes all the runs with this fault.
func (f Fault) String() string {
	return [...]string{
		NoFault:             "legal",
		WrongIntelligence:   "a wrong Intelligence",
		WrongWishes:         "a wrong number of wishes gained",
		FalseFates:          "the Fates rescue when they cannot",
		StrayNumber:         "a number where nothing changes",
		ExpiredWish:         "a wish is used after expiry",
		FalseWish:           "a wish is used when it cannot be",
		UnusedWish:          "a wish is not used when it must be",
		WrongWishesLeft:     "a wrong number of wishes left",
		WrongExpiry:         "a wrong expiry",
		WrongEscape:         "a wrong escape",
		TooMuchHidden:       "too much is hidden",
		NotInDeck:           "a card that is not in the deck",
		StopsEarly:          "the run ends with no cause",
		StopsInCountdown:    "the run ends before the countdown does",
		StopsWhenRescued:    "the run ends in spite of a rescue",
		GoesOnAfterCard:     "the run goes on after a card that ends it",
		GoesOnWhenSlain:     "the run goes on after the countdown",
		GoesOnWhenWitless:   "the run goes on with Intelligence too low",
		GoesOnAfterLastDraw: "the run goes on after the last draw",
	}[f]
}

func goesOn(ending string) Fault {
	switch ending {
	case deck.Slain:
		return GoesOnWhenSlain
	case deck.Witless:
		return GoesOnWhenWitless
	case deck.Safe, deck.Hunted:
		return GoesOnAfterLastDraw
	}
	return GoesOnAfterCard
}

func (made *move) stopsEarly() Fault {
	switch {
	case made.rescued:
		return StopsWhenRescued
	case made.next.guesses[0].Countdown > 0:
		return StopsInCountdown
	}
	return StopsEarly
}
