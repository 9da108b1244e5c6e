package prism

import (
	"fmt"
	"slices"

	"fates/model"
	"fates/model/prism/internal/expr"
)

// unlabelled is the action number of [] commands.
const unlabelled = 0

// machine is the engine of a model made of guarded commands.
type machine struct {
	words        int
	variables    []*expr.Variable
	initial      model.State // nil with an initialSet
	initialSet   *initialSet
	commands     []*command
	guards       *guardIndex
	participants []int // how many modules use each action
	rewards      []rewardStructure
}

func (m *machine) start(add func(model.State) error) error {
	if m.initialSet != nil {
		return m.initialSet.each(add)
	}
	return add(m.initial)
}

func (m *machine) warnings() (warnings []string) {
	note := func(happened func(*command) bool, text string) {
		commands := slices.DeleteFunc(slices.Clone(m.commands), func(c *command) bool { return !happened(c) })
		if len(commands) > 1 {
			text += fmt.Sprintf(" (and likewise %d more)", len(commands)-1)
		}
		if len(commands) > 0 {
			warnings = append(warnings, commands[0].at.Errorf("%s", text).Error())
		}
	}
	note(func(c *command) bool { return c.rescaled.Load() },
		"this command's probabilities miss 1 by at most 1e-12, and were rescaled")
	note(func(c *command) bool { return c.overlaps.Load() },
		"this command overlaps an earlier one of its module, so each is chosen with equal chance")
	return warnings
}

// choice is the enabled commands of one action, ordered by module, and how many
// ways there are to fire them.
type choice struct {
	action   int
	commands []int32
	ways     int64
}

// choices groups the enabled commands by action, and drops each action that one
// of its modules blocks.
func (m *machine) choices(enabled []int32, choices []choice) []choice {
	for len(enabled) > 0 {
		action, count := m.commands[enabled[0]].action, 1
		for count < len(enabled) && m.commands[enabled[count]].action == action {
			count++
		}
		if ways := m.ways(action, enabled[:count]); ways > 0 {
			choices = append(choices, choice{action, enabled[:count], ways})
		}
		enabled = enabled[count:]
	}
	return choices
}

// ways counts the choices of an action, up to just past maxMoves.
func (m *machine) ways(action int, enabled []int32) int64 {
	ways, modules := int64(1), 0
	for rest := enabled; len(rest) > 0; modules++ {
		count := m.leadingModule(rest)
		ways, rest = min(ways*int64(count), maxMoves+1), rest[count:]
	}
	switch {
	case action == unlabelled:
		return int64(len(enabled))
	case modules < m.participants[action]:
		return 0
	}
	return ways
}

// leadingModule counts the commands that share the first one's module.
func (m *machine) leadingModule(commands []int32) int {
	count := 1
	for count < len(commands) && m.commands[commands[count]].module == m.commands[commands[0]].module {
		count++
	}
	return count
}

func (m *machine) noteOverlaps(commands []int32) {
	for i := 1; i < len(commands); i++ {
		if later := m.commands[commands[i]]; later.module == m.commands[commands[i-1]].module && !later.overlaps.Load() {
			later.overlaps.Store(true)
		}
	}
}

func (m *machine) deadlockTest() expr.IntFunc {
	return func(state model.State) int64 {
		var enabled [16]int32
		var choices [4]choice
		return expr.Bit(len(m.choices(m.guards.holding(state, enabled[:0]), choices[:0])) == 0)
	}
}
