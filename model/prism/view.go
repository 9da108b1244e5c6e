package prism

import (
	"fmt"
	"slices"

	"fates/model"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// view is a model as one job needs it built.
type view struct {
	*Model
	// endings makes absorbing states stop, and earn nothing. Otherwise they keep
	// their loops, as properties expect.
	endings bool
	// cut, if set, marks states beyond which nothing matters.
	cut expr.BoolFunc
	// lumping, if set, merges states that act alike.
	lumping *lumping
	// asWritten gives an MDP's lone choices too, and names each by its bare action.
	asWritten bool
	earning   []rewardUse
}

// rewardUse picks the parts of a reward structure that are added up.
type rewardUse struct {
	structure   int // or everyStep
	state, step bool
}

const everyStep = -1

func (m *Model) toEndings() *view {
	v := &view{Model: m, endings: true, earning: []rewardUse{{structure: everyStep}}}
	for structure := range m.ownRewards() {
		v.earning = append(v.earning, rewardUse{structure, true, true})
	}
	return v
}

func (v *view) Shape() model.Shape {
	shape := model.Shape{Words: v.words, Variables: v.variables}
	for _, use := range v.earning {
		shape.Rewards = append(shape.Rewards, v.rewardName(use.structure))
		if use.structure != everyStep && v.signed[use.structure] {
			shape.Signed = append(shape.Signed, v.rewardName(use.structure))
		}
	}
	if named := v.scope.named; named != nil {
		if shape.Name = named.name; v.endings {
			shape.Outcomes = named.outcomes()
		}
	}
	if v.endings {
		for _, label := range v.labels {
			shape.Outcomes = append(shape.Outcomes, v.fullName(label.name))
		}
	}
	return shape
}

func (m *Model) rewardName(structure int) string {
	switch {
	case structure == everyStep:
		name := "steps"
		for slices.Contains(m.rewards, name) {
			name += " taken"
		}
		return name
	case m.rewards[structure] == "":
		return fmt.Sprintf("reward %d", structure+1)
	}
	return m.rewards[structure]
}

func (v *view) NewStepper(fractions *model.Fractions) model.Stepper {
	s := &stepper{view: v, mover: v.engine.newMover(fractions, !v.strict), sink: sink{fractions: fractions, lumping: v.lumping}}
	if v.endings {
		s.outcomes = map[string]string{}
		for _, label := range v.labels {
			s.labelTests = append(s.labelTests, label.node.Bool())
		}
	}
	return s
}

type stepper struct {
	*view
	mover mover
	sink  sink

	labelTests []expr.BoolFunc
	spelling   []byte
	outcomes   map[string]string // so that each is allocated once
}

// sink passes transitions to a row, but holds back the loop, since a state that
// has nothing else is absorbing.
type sink struct {
	fractions *model.Fractions
	row       *model.Row // nil, to see only whether a move leaves
	from      model.State
	stay      model.Fraction
	leaves    bool
	lumping   *lumping
	lumped    model.State
}

func (s *sink) add(next model.State, chance model.Fraction) {
	if l := s.lumping; l != nil {
		s.lumped = append(s.lumped[:0], next...)
		next, s.lumped[l.word] = s.lumped, l.apply(next[l.word])
	}
	for i, word := range next {
		if word != s.from[i] {
			if s.leaves = true; s.row != nil {
				s.row.To(next, chance)
			}
			return
		}
	}
	s.stay = s.fractions.Add(s.stay, chance)
}

func (s *sink) begin(row *model.Row, from model.State) {
	s.row, s.from, s.stay, s.leaves = row, from, model.Zero, false
}

// end adds the loop.
func (s *sink) end() {
	if !s.leaves {
		s.row.To(s.from, model.One)
	} else if s.stay != model.Zero {
		s.row.To(s.from, s.stay)
	}
}

func (s *stepper) Start(add func(model.State, model.Fraction) error) error {
	return s.engine.start(func(state model.State) error { return add(state, model.One) })
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	err := s.step(from, row)
	if err != nil {
		s.explain(&err, from)
	}
	return err
}

func (s *stepper) step(from model.State, row *model.Row) (err error) {
	defer syntax.Catch(&err)
	if s.cut != nil && s.cut(from) {
		row.To(from, model.One)
		return nil
	}
	fewest := 2
	if s.asWritten {
		fewest = 1
	}
	s.sink.begin(row, from)
	choices := s.mover.move(from, fewest, &s.sink)
	switch {
	case s.endings && !s.sink.leaves && !s.canLeave(from, choices):
		row.Stop(s.outcome(from))
	case choices > 0:
		return s.choose(from, choices, row)
	default:
		s.sink.end()
		for reward := range s.earning {
			s.earn(reward, from, row)
		}
	}
	return nil
}

func (s *stepper) earn(reward int, from model.State, row *model.Row) {
	if use := s.earning[reward]; use.structure == everyStep {
		row.Earn(reward, model.One)
	} else {
		row.Earn(reward, s.mover.reward(use, from))
	}
}

// IsUneven reports whether the state last stepped earns a reward only as the mean over its transitions.
func (s *stepper) IsUneven(reward int, from model.State) bool {
	use := s.earning[reward]
	return use.structure != everyStep && use.step && s.mover.isUneven(use.structure, from)
}

func (s *stepper) canLeave(from model.State, choices int) bool {
	s.sink.begin(nil, from)
	for choice := 0; choice < choices && !s.sink.leaves; choice++ {
		s.mover.take(choice, from, &s.sink)
	}
	return s.sink.leaves
}

// isByChoice picks the rewards that go whole to each choice, since a state's part and a transition's may cancel.
func (v *view) isByChoice(use rewardUse) bool { return use.step && v.onSteps[use.structure] }

func (s *stepper) choose(from model.State, choices int, row *model.Row) error {
	for reward, use := range s.earning {
		if !s.isByChoice(use) {
			s.earn(reward, from, row)
		}
	}
	first := row.Len()
	for choice := range choices {
		if s.asWritten {
			row.Choose(s.mover.action(choice))
		} else {
			row.Choose(s.mover.name(choice))
		}
		s.sink.begin(row, from)
		s.mover.take(choice, from, &s.sink)
		s.sink.end()
		for reward, use := range s.earning {
			if s.isByChoice(use) {
				s.earn(reward, from, row)
			}
		}
		if row.Len()-first > maxMoves {
			return &model.LimitError{Cause: fmt.Sprintf("%s: the choices of one state have more than the limit of %d transitions", s.name, maxMoves)}
		}
	}
	return nil
}

func (s *stepper) outcome(state model.State) string {
	if named := s.scope.named; named != nil {
		return named.outcome(int(state[0]))
	}
	s.spelling = s.spelling[:0]
	for i, holds := range s.labelTests {
		if holds(state) {
			s.spelling = append(append(s.spelling, '+'), s.fullName(s.labels[i].name)...)
		}
	}
	if len(s.spelling) == 0 {
		return Unlabelled
	}
	name, known := s.outcomes[string(s.spelling[1:])]
	if !known {
		name = string(s.spelling[1:])
		s.outcomes[name] = name
	}
	return name
}
