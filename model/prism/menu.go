package prism

import (
	"encoding/binary"
	"fmt"
	"strings"

	"fates/model"
	"fates/model/prism/internal/syntax"
)

// maxChoices limits the choices of one state of an MDP.
const maxChoices = 1 << 16

// menu is the choices of the state that a commandMover last moved, in an MDP.
type menu struct {
	offered []offer
	choices []choice
	picked  []int32 // a command from each module

	key      []byte
	names    map[string]string // by key
	ownNames []string          // by command, for those that fire alone
}

// choice is one of the ways of an offer.
type choice struct{ offer, way int32 }

func (m *commandMover) listChoices() int {
	if m.ways > maxChoices {
		at := m.commands[m.open[0].commands[0]].at.Position()
		syntax.Fail(&model.LimitError{Cause: fmt.Sprintf("%s: this command is among more than the limit of %d choices of one state", at, maxChoices)})
	}
	m.offered, m.open, m.choices = m.open, m.offered, m.choices[:0]
	for i := range m.offered {
		for way := range int32(m.offered[i].ways) {
			m.choices = append(m.choices, choice{int32(i), way})
		}
	}
	return len(m.choices)
}

// commandsOf reads a way as a number with a digit for each module.
func (m *commandMover) commandsOf(c choice) []int32 {
	from := &m.offered[c.offer]
	switch {
	case from.ways == 1:
		return from.commands
	case from.group == alone:
		return from.commands[c.way : c.way+1]
	}
	m.picked = m.picked[:0]
	for rest, ways := from.commands, int32(from.ways); len(rest) > 0; {
		count := int32(m.leadingModule(rest))
		ways /= count
		m.picked, rest = append(m.picked, rest[c.way/ways%count]), rest[count:]
	}
	return m.picked
}

// take leaves the choice as the only one open, for its rewards.
func (m *commandMover) take(number int, from model.State, to *sink) {
	c := m.choices[number]
	taken := offer{m.offered[c.offer].group, m.commandsOf(c), 1}
	if m.open, m.ways = append(m.open[:0], taken), 1; len(taken.commands) == 1 {
		m.fire(taken.commands[0], from, model.One, to)
	} else {
		m.synchronise(taken, from, model.One, to)
	}
}

func (m *commandMover) actionOf(offer int32) int { return m.groups[m.offered[offer].group].action }

func (m *commandMover) action(number int) string {
	return m.actionNames[m.actionOf(m.choices[number].offer)]
}

// name is "go", or "m line 4" for a command without an action, or "go (m line 4, n line 9)".
func (m *commandMover) name(number int) string {
	c := m.choices[number]
	action := m.actionOf(c.offer)
	// Groups are in the order of their actions.
	isShared := c.offer > 0 && m.actionOf(c.offer-1) == action || int(c.offer+1) < len(m.offered) && m.actionOf(c.offer+1) == action
	switch from := &m.offered[c.offer]; {
	case action != unlabelled && from.ways == 1 && !isShared:
		return m.actionNames[action]
	case from.group != alone:
		return m.spell(action, m.commandsOf(c))
	}
	if m.ownNames == nil {
		m.ownNames = make([]string, len(m.commands))
	}
	commands := m.commandsOf(c)
	if m.ownNames[commands[0]] == "" {
		m.ownNames[commands[0]] = m.spell(action, commands)
	}
	return m.ownNames[commands[0]]
}

// spell remembers names by their commands, which also settle the action.
func (m *commandMover) spell(action int, commands []int32) string {
	m.key = m.key[:0]
	for _, number := range commands {
		m.key = binary.LittleEndian.AppendUint32(m.key, uint32(number))
	}
	if name, known := m.names[string(m.key)]; known {
		return name
	}
	places := make([]string, len(commands))
	for i, number := range commands {
		command := m.commands[number]
		if places[i] = fmt.Sprintf("%s line %d", m.moduleNames[command.module], command.line); command.before > 0 {
			places[i] += fmt.Sprintf(" #%d", command.before+1)
		}
	}
	name := strings.Join(places, ", ")
	if action != unlabelled {
		name = m.actionNames[action] + " (" + name + ")"
	}
	if m.names == nil || len(m.names) == maxChoices {
		m.names = map[string]string{}
	}
	m.names[string(m.key)] = name
	return name
}
