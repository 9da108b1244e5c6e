package kind

import "math/big"

// Dealt has cards that can be told to a player.
type Dealt interface {
	// Faces lists every card, also those with no copy in the deck.
	Faces() []Face
}

// Face is one card, as a player sees it.
type Face struct {
	// Words say what it does, as a sentence.
	Name, Words string
	// Key is the rule that says how many there are, and Copies is its value.
	Key, Copies string
	// Chance is that of being the first card drawn.
	Chance *big.Rat
}

// Prompting can say how a run may go on, so that it can be entered one tap at a time.
type Prompting interface {
	// Ahead takes the run so far: a deck's cards, or a game's lines.
	Ahead(run []string) (Ahead, error)
}

// Ahead is how a run may go on.
type Ahead struct {
	// Lines may come next. A deck's are its cards, without marks.
	Lines []string
	// Readings are the ways to mark a deck's last card, if that has no marks and its rolls leave more than one.
	Readings []Reading
}

// Reading is a card with its marks, as "Moon (2)", and what they say, as "2 wishes held".
type Reading struct{ Line, Words string }
