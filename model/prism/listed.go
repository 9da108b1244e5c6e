package prism

import (
	"fmt"
	"strconv"

	"fates/model"
)

// listed is the engine of a Listing.
type listed struct{ *Listing }

func (l listed) warnings() []string { return nil }

func (l listed) hasAveraged() bool { return false }

func (l listed) start(add func(model.State) error) error {
	if l.HasRival {
		return fmt.Errorf("%s: a game with a rival is not an MDP", l.Name)
	}
	for _, state := range l.Initial {
		if err := add(model.State{uint64(state)}); err != nil {
			return err
		}
	}
	return nil
}

func (l listed) newMover(fractions *model.Fractions, _ bool) mover {
	return &listedMover{Listing: l.Listing, fractions: fractions, next: model.State{0}}
}

type listedMover struct {
	*Listing
	fractions *model.Fractions
	known     []model.Fraction // the builder's fraction plus 1, for each of the listing's
	next      model.State

	// Of the state last moved, in an MDP.
	choices []model.Choice
	uses    map[string]int // of each action, once a name is asked for
	taken   model.Choice
}

func (m *listedMover) fraction(listed model.Fraction) model.Fraction {
	for int(listed) >= len(m.known) {
		m.known = append(m.known, 0)
	}
	if m.known[listed] == 0 {
		converted := m.convert(listed) // which may make more known
		m.known[listed] = converted + 1
	}
	return m.known[listed] - 1
}

func (m *listedMover) convert(listed model.Fraction) model.Fraction {
	if m.Factors != nil {
		if unit, times := m.Factors(listed); times != 1 {
			return m.fractions.Multiple(m.fraction(unit), times)
		}
	}
	return m.fractions.Of(m.Value(listed))
}

func (m *listedMover) move(from model.State, fewest int, to *sink) (choices int) {
	if m.Choices == nil {
		m.follow(m.Row(int(from[0])), to)
		return 0
	}
	m.choices, m.uses, m.taken = m.Choices(int(from[0])), nil, model.Choice{}
	if len(m.choices) >= fewest {
		return len(m.choices)
	}
	if len(m.choices) == 1 {
		m.take(0, from, to)
	}
	return 0
}

func (m *listedMover) take(choice int, _ model.State, to *sink) {
	m.taken = m.choices[choice]
	m.follow(m.taken.Row, to)
}

func (m *listedMover) action(choice int) string { return m.choices[choice].Name }

// name numbers choices from 0, as the files do.
func (m *listedMover) name(choice int) string {
	action := m.action(choice)
	switch {
	case action == "":
		return "choice " + strconv.Itoa(choice)
	case m.isShared(action):
		return action + " (choice " + strconv.Itoa(choice) + ")"
	}
	return action
}

func (m *listedMover) isShared(action string) bool {
	if m.uses == nil {
		m.uses = map[string]int{}
		for _, choice := range m.choices {
			m.uses[choice.Name]++
		}
	}
	return m.uses[action] > 1
}

func (m *listedMover) follow(row []model.Edge, to *sink) {
	for _, edge := range row {
		if chance := m.fraction(edge.Chance); chance != model.Zero {
			m.next[0] = uint64(edge.To)
			to.add(m.next, chance)
		}
	}
}

func (m *listedMover) reward(use rewardUse, from model.State) (sum model.Fraction) {
	if use.state {
		sum = m.earned(m.Rewards[use.structure].State, from)
	}
	if use.step && m.taken.Rewards != nil {
		sum = m.fractions.Add(sum, m.fraction(m.taken.Rewards[use.structure]))
	} else if use.step {
		sum = m.fractions.Add(sum, m.earned(m.Rewards[use.structure].Step, from))
	}
	return sum
}

func (m *listedMover) isUneven(structure int, from model.State) bool {
	uneven := m.Rewards[structure].IsUneven
	return uneven != nil && uneven(int(from[0]))
}

func (m *listedMover) earned(reward func(state int) model.Fraction, state model.State) model.Fraction {
	if reward == nil {
		return model.Zero
	}
	return m.fraction(reward(int(state[0])))
}
