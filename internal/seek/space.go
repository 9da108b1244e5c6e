// Package seek finds the one reachable state of a model that fits what a user says of it.
package seek

import (
	"fmt"
	"strconv"

	"fates/internal/prose"
	"fates/model"
)

// Space is a model as it is searched.
type Space struct {
	Model model.Model
	// Variables tell apart all states where a run can start, unless Numbered.
	Variables []Variable
	// Labels are truths that are asked for by name alone.
	Labels []model.Variable
	// Numbered says that a state is one word, its number, and may be named by that.
	Numbered bool
	// CanStart, if set, picks the states where a run can start.
	CanStart func(model.State) bool
}

// Variable is a part of a state, and what is known of it without a search.
type Variable struct {
	model.Variable
	// Usual, if set, is its value at the start of the game, which it may keep if it is left out.
	Usual *int64
	// Bounds, if set, hold all its values.
	Bounds *Span
	// Word, if set, stands for the value WordValue, as "none" does for 0.
	Word      string
	WordValue int64
	// NeverFalls spares the search all that follows a value too large.
	NeverFalls bool
}

// Span is the numbers from Least to Most.
type Span struct{ Least, Most int64 }

func (s *Span) isPoint() bool { return s != nil && s.Least == s.Most }

// with widens a span, which may be nil.
func (s *Span) with(value int64) *Span {
	if s == nil {
		return &Span{value, value}
	}
	s.Least, s.Most = min(s.Least, value), max(s.Most, value)
	return s
}

func (v *Variable) spell(value int64) string {
	switch {
	case v.IsBool:
		return strconv.FormatBool(value != 0)
	case v.Word != "" && value == v.WordValue:
		return v.Word
	}
	return strconv.FormatInt(value, 10)
}

func (v *Variable) spellSpan(span *Span) string {
	switch {
	case span.isPoint():
		return "always " + v.spell(span.Least)
	case span.Least+1 == span.Most:
		return v.spell(span.Least) + " or " + v.spell(span.Most)
	}
	return fmt.Sprintf("from %d to %d", span.Least, span.Most)
}

// listSome keeps a message short where a model has hundreds of variables.
func listSome(words []string) string {
	const most = 12
	if len(words) > most+1 {
		words = append(words[:most:most], fmt.Sprint(len(words)-most, " more"))
	}
	return prose.List(words, "and")
}
