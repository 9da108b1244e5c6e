package prism

import (
	"fmt"
	"slices"
	"sync/atomic"

	"fates/model"
	"fates/model/prism/internal/expr"
)

// unlabelled is the action number of [] commands.
const unlabelled = 0

// group is the commands of one synchronisation vector, and the action that the system gives them.
type group struct{ action, modules int }

const (
	// alone is the group of all [] commands, of which each fires by itself.
	alone    = 0
	unplaced = -1
)

// machine is the engine of a model made of guarded commands.
type machine struct {
	words      int
	variables  []*expr.Variable
	initial    model.State // nil with an initialSet
	initialSet *initialSet
	commands   []*command
	guards     *guardIndex
	groups     []group
	rewards    []rewardStructure
	averaged   atomic.Bool

	isMDP                    bool
	actionNames, moduleNames []string
}

func (m *machine) hasAveraged() bool { return m.averaged.Load() }

func (m *machine) start(add func(model.State) error) error {
	if m.initialSet != nil {
		return m.initialSet.each(add)
	}
	return add(m.initial)
}

func (m *machine) warnings() (warnings []string) {
	note := func(happened func(*findings) bool, text string) {
		seen := map[*findings]bool{}
		commands := slices.DeleteFunc(slices.Clone(m.commands), func(c *command) bool {
			if !happened(c.found) || seen[c.found] {
				return true
			}
			seen[c.found] = true
			return false
		})
		if len(commands) > 1 {
			text += fmt.Sprintf(" (and likewise %d more)", len(commands)-1)
		}
		if len(commands) > 0 {
			warnings = append(warnings, commands[0].at.Errorf("%s", text).Error())
		}
	}
	note(func(f *findings) bool { return f.rescaled.Load() },
		"this command's probabilities miss 1 by at most 1e-12, and were rescaled")
	note(func(f *findings) bool { return f.overlaps.Load() },
		"this command overlaps an earlier one of its module, so each is chosen with equal chance")
	return warnings
}

// offer is the enabled commands of one group, ordered by module, and how many
// ways there are to fire them.
type offer struct {
	group    int
	commands []int32
	ways     int64
}

// offers sorts the enabled commands into their groups, and drops each group that one
// of its modules blocks.
func (m *machine) offers(enabled []int32, offers []offer) []offer {
	for len(enabled) > 0 {
		group, count := m.commands[enabled[0]].group, 1
		for count < len(enabled) && m.commands[enabled[count]].group == group {
			count++
		}
		if ways := m.ways(group, enabled[:count]); ways > 0 {
			offers = append(offers, offer{group, enabled[:count], ways})
		}
		enabled = enabled[count:]
	}
	return offers
}

// ways counts the choices of a group, up to just past maxMoves.
func (m *machine) ways(group int, enabled []int32) int64 {
	ways, modules := int64(1), 0
	for rest := enabled; len(rest) > 0; modules++ {
		count := m.leadingModule(rest)
		ways, rest = min(ways*int64(count), maxMoves+1), rest[count:]
	}
	switch {
	case group == alone:
		return int64(len(enabled))
	case modules < m.groups[group].modules:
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
		if later := m.commands[commands[i]]; later.module == m.commands[commands[i-1]].module && !later.found.overlaps.Load() {
			later.found.overlaps.Store(true)
		}
	}
}

func (m *machine) deadlockTest() expr.IntFunc {
	return func(state model.State) int64 {
		var enabled [16]int32
		var offers [4]offer
		return expr.Bit(len(m.offers(m.guards.holding(state, enabled[:0]), offers[:0])) == 0)
	}
}
