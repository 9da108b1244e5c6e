package validate

import (
	"slices"

	"fates/compare/validate/internal/replay"
	"fates/internal/option"
)

// stylesFor lists the styles in the order of preference.
func stylesFor(marks Marks) []replay.Style {
	if marks == NoMarks {
		return []replay.Style{{Marks: replay.Ignored}}
	}
	var styles []replay.Style
	for _, hidden := range []bool{true, false} {
		if marks != Changes {
			styles = append(styles, replay.Style{Marks: replay.Values, HiddenExpiry: hidden})
		}
		if marks != Values {
			styles = append(styles, replay.Style{Marks: replay.Changes, HiddenExpiry: hidden})
		}
	}
	return styles
}

// narrowStyles drops the styles that the runs have ruled out.
func (s *deckSession) narrowStyles() {
	const decisive = 1000 // illegal runs more than as values, with no plus sign among them
	lexicon := s.reader.Lexicon
	if lexicon.HasExpiry {
		s.showsExpiry()
	}
	isValues := func(a *audit) bool { return a.style.Marks == replay.Values }
	isChanges := func(a *audit) bool { return a.style.Marks == replay.Changes }
	values, changes := slices.IndexFunc(s.audits, isValues), slices.IndexFunc(s.audits, isChanges)
	switch {
	case values < 0 || changes < 0:
	case lexicon.HasPlus:
		s.audits = slices.DeleteFunc(s.audits, isValues)
	case s.audits[changes].illegalRuns > s.audits[values].illegalRuns+decisive:
		s.audits = slices.DeleteFunc(s.audits, isChanges)
	}
}

func (s *deckSession) showsExpiry() {
	s.audits = slices.DeleteFunc(s.audits, func(a *audit) bool { return a.style.HiddenExpiry })
}

// chosenAudit reads the numbers as values unless a plus sign says otherwise, or
// no number is above 0 and more runs are legal as changes: a deck may only take away.
func (s *deckSession) chosenAudit() *audit {
	s.narrowStyles()
	chosen := s.audits[0]
	if len(s.audits) > 1 && s.audits[1].style.Marks != chosen.style.Marks && s.audits[1].illegalRuns < chosen.illegalRuns {
		if !s.reader.Lexicon.HasPositive {
			return s.audits[1]
		}
		s.warn("the marks have no plus sign, so they are read as values; more runs are legal with " + option.In(s.ctx).Of(option.Marks) + " changes")
	}
	return chosen
}

func (s *deckSession) warnOfStyle(a *audit) {
	switch lexicon := s.reader.Lexicon; {
	case a.style.Marks == replay.Ignored:
		s.warn("marks are not read, so only the cards and the lengths of runs are tested")
	case !lexicon.HasNumber && a.faults[replay.WrongIntelligence.String()] != nil, !lexicon.HasNumber && a.faults[replay.WrongWishes.String()] != nil:
		s.warn("no card shows a number; " + option.In(s.ctx).Of(option.Marks) + " none judges the cards alone")
	case a.style.Marks == replay.Values && lexicon.HasPlus:
		s.warn("some marks have a plus sign, but all are read as values")
	}
	if a.style.HiddenExpiry && a.machine.Tallies().Expiry.Trials > 0 {
		s.warn("the program never shows expiry (no mark has a C), so expiry is inferred from the wishes that go unused")
	}
}
