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

// seat repeats the group and module of a command, packed for the loop that every state runs.
type seat struct{ group, module int32 }

// machine is the engine of a model made of guarded commands.
type machine struct {
	words      int
	variables  []*expr.Variable
	initial    model.State // nil with an initialSet
	initialSet *initialSet
	commands   []*command
	seats      []seat // of each command
	guards     *guardIndex
	groups     []group
	rewards    []rewardStructure
	averaged   atomic.Bool
	// read is of the chances, updates and rewards. Its horizon covers the guards too.
	read expr.Reading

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
	seats := m.seats
	for start, end := 0, 0; start < len(enabled); start = end {
		last, modules := seats[enabled[start]], 1
		for end = start + 1; end < len(enabled) && seats[enabled[end]].group == last.group; end++ {
			if next := seats[enabled[end]]; next != last {
				last, modules = next, modules+1
			}
		}
		switch group, commands := int(last.group), enabled[start:end]; {
		case group == alone:
			offers = append(offers, offer{group, commands, int64(len(commands))})
		case modules < m.groups[group].modules:
		case modules == len(commands):
			offers = append(offers, offer{group, commands, 1})
		default:
			offers = append(offers, offer{group, commands, m.ways(commands)})
		}
	}
	return offers
}

// ways counts the choices of a group that synchronises, up to just past maxMoves.
func (m *machine) ways(commands []int32) int64 {
	ways := int64(1)
	for len(commands) > 0 {
		count := m.leadingModule(commands)
		ways, commands = min(ways*int64(count), maxMoves+1), commands[count:]
	}
	return ways
}

// leadingModule counts the commands of a group that share the first one's module.
func (m *machine) leadingModule(commands []int32) int {
	count := 1
	for count < len(commands) && m.seats[commands[count]] == m.seats[commands[0]] {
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
