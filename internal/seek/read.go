package seek

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fates/model"
	"fates/model/input"
)

// condition is a value that a variable must have.
type condition struct {
	*Variable
	value int64
}

func (c condition) String() string { return c.Name + "=" + c.spell(c.value) }

func mentions(conditions []condition, variable *Variable) bool {
	return slices.ContainsFunc(conditions, func(c condition) bool { return c.Variable == variable })
}

var stateNumber = &Variable{Variable: model.Variable{Name: "state number", Value: func(state model.State) int64 { return int64(state[0]) }}}

func (s *Space) read(texts []string) (conditions []condition, err error) {
	for _, text := range texts {
		for more := true; more; {
			var first string
			first, text, more = s.cutFirst(text)
			next, err := s.readOne(first)
			if err != nil {
				return nil, err
			}
			for _, earlier := range conditions {
				if earlier.Variable == next.Variable && earlier.value != next.value {
					return nil, fmt.Errorf("%v and %v cannot both hold", earlier, next)
				}
			}
			conditions = append(conditions, next)
		}
	}
	return conditions, nil
}

// cutFirst splits "x=1, y=2", which is how a state is printed. A name may hold commas and equals signs.
func (s *Space) cutFirst(text string) (first, rest string, more bool) {
	name, tail, _ := strings.Cut(text, "=")
	value, rest, _ := strings.Cut(tail, ",")
	if !strings.Contains(rest, "=") || s.variable(text[:strings.LastIndex(text, "=")]) != nil {
		return text, "", false
	}
	return name + "=" + value, rest, true
}

func (s *Space) readOne(text string) (condition, error) {
	text = strings.TrimSpace(text)
	equals := strings.LastIndex(text, "=")
	if equals < 0 {
		return s.readName(text)
	}
	name := strings.TrimSpace(text[:equals])
	variable := s.variable(name)
	if variable == nil {
		return condition{}, fmt.Errorf("unknown variable %q%s", name, s.hint(name, s.variableNames()))
	}
	value, err := variable.read(strings.TrimSpace(text[equals+1:]))
	if err != nil {
		return condition{}, fmt.Errorf("%s: %w", text, err)
	}
	return condition{variable, value}, nil
}

func (s *Space) readName(name string) (condition, error) {
	if number, err := input.Whole(name); err == nil && s.Numbered {
		return condition{stateNumber, number}, nil
	}
	labels := s.labelNames()
	if at := find(name, labels); at >= 0 {
		return condition{&Variable{Variable: s.Labels[at]}, 1}, nil
	}
	switch variable := s.variable(name); {
	case variable == nil:
		return condition{}, fmt.Errorf("no state is named %q%s", name, s.hint(name, append(labels, s.variableNames()...)))
	case variable.IsBool:
		return condition{variable, 1}, nil
	default:
		return condition{}, fmt.Errorf("%s needs a value, as in %[1]s=1", variable.Name)
	}
}

func (v *Variable) read(text string) (int64, error) {
	value, err := input.Whole(text)
	if truth := slices.Index([]string{"false", "true", "no", "yes", "0", "1"}, strings.ToLower(text)); v.IsBool {
		if value, err = int64(truth%2), nil; truth < 0 {
			err = errors.New("the value must be true or false")
		}
	} else if v.Word != "" && strings.EqualFold(text, v.Word) {
		value, err = v.WordValue, nil
	}
	switch {
	case err != nil || v.Bounds == nil:
	case v.Bounds.isPoint() && value != v.Bounds.Least:
		err = fmt.Errorf("%s is %s", v.Name, v.spellSpan(v.Bounds))
	case value < v.Bounds.Least:
		err = fmt.Errorf("%s is never below %d while a run goes on", v.Name, v.Bounds.Least)
	case value > v.Bounds.Most:
		err = fmt.Errorf("%s is never above %d", v.Name, v.Bounds.Most)
	}
	return value, err
}

func (s *Space) variable(name string) *Variable {
	if at := find(strings.TrimSpace(name), s.variableNames()); at >= 0 {
		return &s.Variables[at]
	}
	return nil
}

// find forgives letter case, unless that tells two names apart.
func find(name string, names []string) int {
	if at := slices.Index(names, name); at >= 0 {
		return at
	}
	folded := fold(name)
	isAlike := func(other string) bool { return fold(other) == folded }
	if at := slices.IndexFunc(names, isAlike); !slices.ContainsFunc(names[at+1:], isAlike) {
		return at
	}
	return -1
}

// fold treats the card in "gone(The Fool)" as a name of its own.
func fold(name string) string {
	term, argument, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(")
	return input.Fold(term) + "(" + input.Fold(argument)
}

func (s *Space) variableNames() (names []string) {
	for _, variable := range s.Variables {
		names = append(names, variable.Name)
	}
	return names
}

func (s *Space) labelNames() (names []string) {
	for _, label := range s.Labels {
		names = append(names, label.Name)
	}
	return names
}

// hint gives a near spelling, if there is one, and then all that can be said.
func (s *Space) hint(word string, valid []string) string {
	hint := input.Hint(word, valid)
	if strings.HasSuffix(hint, "?") {
		hint += " The"
	} else {
		hint = "; the"
	}
	if len(s.Variables) == 0 {
		return hint + " model has no variables"
	}
	if hint += " variables are " + listSome(s.variableNames()); len(s.Labels) > 0 {
		hint += "; the labels are " + listSome(s.labelNames())
	}
	return hint
}
