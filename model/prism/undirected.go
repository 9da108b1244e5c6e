package prism

import (
	"fmt"

	"fates/internal/option"
	"fates/model"
	"fates/model/prism/internal/syntax"
)

// Undirected is nil unless the term is a P=?, R=? or T=? of an MDP, with neither min nor max, or asks for its long run. Then
// it is the error to give if the chain has choices, and wraps [model.ErrChoices].
func (t *Term) Undirected() error {
	if t.undirected == nil {
		return nil
	}
	if t.undirected.Path.Operator == 'S' {
		return t.at.Errorf("%w; the steady-state operator S is supported only where there are none%s", model.ErrChoices, t.model.typeHint())
	}
	operator := string(t.undirected.Operator)
	if structure := t.undirected.Structure; structure != nil && structure.Op == syntax.Quoted {
		operator += fmt.Sprintf("{%q}", structure.Text)
	} else if structure != nil {
		operator += "{...}"
	}
	return t.at.Errorf("%w; ask for the least with %smin=?, or the most with %[2]smax=?%s", model.ErrChoices, operator, t.model.typeHint())
}

// NeedsProperty is the error to give where the model is asked for its outcomes, and proves to have choices.
// It wraps [model.ErrChoices]. It is nil for a DTMC, which never has any.
func (m *Model) NeedsProperty() error {
	if !m.isMDP() {
		return nil
	}
	target := `"deadlock"`
	switch {
	case len(m.labels) > 0:
		target = fmt.Sprintf("%q", m.labels[0].name)
	case len(m.variables) == 0:
	case m.variables[0].IsBool:
		target = m.variables[0].Name
	default:
		target = m.variables[0].Name + "=1"
	}
	return option.Errorf("%s: %w; solve for the most or the least of any strategy, as with %v 'Pmax=? [ F %s ]', "+
		"or with Pmin, Rmax, Rmin, Tmax or Tmin, or give such properties with %v%s",
		m.name, model.ErrChoices, option.Queries, target, option.PropsFile, m.typeHint())
}

func (m *Model) typeHint() string {
	if m.declared != syntax.Untyped {
		return ""
	}
	return "; a model with no type is an mdp, so if this is a chain, start it with dtmc"
}
