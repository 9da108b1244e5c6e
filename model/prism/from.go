package prism

import (
	"fates/internal/seek"
	"fates/model/prism/internal/syntax"
)

// From returns the model whose only initial state is the one reachable state that fits some
// values. Each is VARIABLE=VALUE, a label or, for a Listing's model, the number of a state.
func (m *Model) From(values []string) (restarted *Model, err error) {
	defer syntax.Catch(&err) // of a label
	_, isListed := m.engine.(listed)
	space := &seek.Space{Model: &view{Model: m}, Numbered: isListed}
	for _, variable := range m.variables {
		space.Variables = append(space.Variables, seek.Variable{Variable: variable})
	}
	for _, label := range m.labels {
		space.Labels = append(space.Labels, variableOf(label.name, label.node))
		if full := m.fullName(label.name); full != label.name {
			space.Labels = append(space.Labels, variableOf(full, label.node))
		}
	}
	state, _, err := space.Find(values)
	if err != nil {
		return nil, err
	}
	if restarted, err = m.startingIn(state); err == nil {
		restarted.strict = m.strict
	}
	return restarted, err
}
