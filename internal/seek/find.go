package seek

import (
	"fmt"
	"slices"

	"fates/internal/option"
	"fates/model"
)

// Find returns the one reachable state that fits the texts, each VARIABLE=VALUE or a name.
// The warnings tell of variables that were left out and kept their Usual values.
func (s *Space) Find(texts []string) (state model.State, warnings []string, err error) {
	state, kept, err := s.find(texts)
	if err != nil {
		return nil, nil, option.Errorf("%v: %w", option.From, err)
	}
	if len(kept) > 0 {
		warnings = []string{"what is not given is taken to be as at the start of the game: " + spellAll(kept)}
	}
	return state, warnings, nil
}

func (s *Space) find(texts []string) (state model.State, kept []condition, err error) {
	given, err := s.read(texts)
	if err != nil {
		return nil, nil, err
	}
	// If the state with every usual value is reachable, it is the answer whatever else fits, so an infinite chain is no obstacle.
	if kept = usual(s.leftOut(given)); len(kept) > 0 {
		found, err := s.search(slices.Concat(given, kept))
		if err != nil {
			return nil, nil, err
		} else if len(found.fits) > 0 {
			return found.fits[0], kept, nil
		}
	}
	found, err := s.search(given)
	if err != nil {
		return nil, nil, err
	}
	return found.choose()
}

// usual is nil unless all the variables have a Usual value.
func usual(variables []*Variable) (conditions []condition) {
	for _, variable := range variables {
		if variable.Usual == nil {
			return nil
		}
		conditions = append(conditions, condition{variable, *variable.Usual})
	}
	return conditions
}

func (s *search) choose() (state model.State, kept []condition, err error) {
	switch {
	case len(s.fits) == 0:
		return nil, nil, s.whyNone()
	case len(s.fits) == 1 && s.settled:
		return s.fits[0], nil, nil
	case len(s.fits) == 1:
		return nil, nil, s.atLimit(fmt.Sprintf("one fits, %s, but others may; give every variable", s.name(s.fits[0])))
	}
	differing, ranges := s.differences()
	if kept = usual(differing); s.settled && len(kept) > 0 {
		for _, fit := range s.fits {
			if !slices.ContainsFunc(kept, func(c condition) bool { return c.Value(fit) != c.value }) {
				return fit, kept, nil
			}
		}
	}
	count := fmt.Sprint(len(s.fits))
	if !s.settled {
		count = "at least " + count
	}
	return nil, nil, fmt.Errorf("%s reachable states have %s; they differ in %s", count, spellAll(s.conditions), listSome(ranges))
}

// differences lists the variables that tell the fitting states apart, and the same in words.
func (s *search) differences() (differing []*Variable, ranges []string) {
	note := func(variable *Variable) {
		var span *Span
		for _, state := range s.fits {
			span = span.with(variable.Value(state))
		}
		if !span.isPoint() {
			differing, ranges = append(differing, variable), append(ranges, fmt.Sprintf("%s (%s)", variable.Name, variable.spellSpan(span)))
		}
	}
	for _, variable := range s.leftOut(s.conditions) {
		note(variable)
	}
	if len(differing) == 0 {
		note(stateNumber)
	}
	return differing, ranges
}

func (s *search) whyNone() error {
	asked, reason := spellAll(s.conditions), ""
	if len(s.conditions) > 1 {
		asked += " together"
	}
	if at := slices.Index(s.met, false); at >= 0 && !s.pruned && s.seen[at] != nil {
		c := s.conditions[at]
		asked, reason = c.String(), fmt.Sprintf("; %s is %s", c.Name, c.spellSpan(s.seen[at]))
		if s.seen[at].Least < c.value && c.value < s.seen[at].Most {
			reason += ", but skips that"
		}
	}
	if !s.settled {
		return s.atLimit("none has " + asked + reason)
	}
	return fmt.Errorf("no reachable state has %s%s", asked, reason)
}

func (s *search) atLimit(finding string) error {
	return &model.LimitError{Cause: fmt.Sprintf("the search stopped at its limit, after %d states; among those, %s", s.states, finding)}
}

func (s *search) name(state model.State) string {
	if s.Numbered {
		return fmt.Sprint("state ", state[0])
	}
	values := make([]condition, len(s.Variables))
	for i := range s.Variables {
		values[i] = condition{&s.Variables[i], s.Variables[i].Value(state)}
	}
	return "with " + spellAll(values)
}

func spellAll(conditions []condition) string {
	words := make([]string, len(conditions))
	for i, c := range conditions {
		words[i] = c.String()
	}
	return listSome(words)
}
