package kind

import "context"

// Told can be put to its players in their own words.
type Told interface {
	Telling(context.Context) Telling
}

// Telling is what a handout says of a model, beside its odds.
type Telling struct {
	// Title is empty where the model's name serves.
	Title string
	// Cards are those that can be drawn.
	Cards []Face
	// Rules are only those that play a part.
	Rules []Rule
	// Gains are numbers whose means a player would want, beside the model's rewards.
	Gains []Condition
}

// Rule is one or two sentences or, if it has a Value, the words that lead up to that.
type Rule struct{ Words, Value string }
