package prism

import (
	"fmt"
	"slices"

	"fates/model"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

const (
	// maxMoves limits the combinations of updates that one action has in one state.
	maxMoves = 1 << 22
	// maxCached limits the chances that one goroutine remembers.
	maxCached = 1 << 20
)

// commandMover steps a machine.
type commandMover struct {
	*machine
	fractions *model.Fractions
	tolerant  bool

	fixedChances [][]model.Fraction // by command, where they read no variable
	cached       map[uint64][]model.Fraction
	cachedCount  int
	rounded      map[expr.Number]model.Fraction // rewards

	// Of the state last moved.
	enabled []int32
	open    []offer
	ways    int64
	menu

	next         model.State
	alternatives []alternative
	changes      []uint64 // a state's worth of words for each alternative
	modules      []int    // where the alternatives of each module end
	items        []int32
}

// alternative is one thing that a module may do in a synchronised step. Modules set
// different variables, so the bits that each flips combine by exclusive or.
type alternative struct {
	chance model.Fraction
	change int
}

func (m *machine) newMover(fractions *model.Fractions, tolerant bool) mover {
	return &commandMover{
		machine: m, fractions: fractions, tolerant: tolerant, next: make(model.State, m.words),
		fixedChances: make([][]model.Fraction, len(m.commands)), cached: map[uint64][]model.Fraction{},
		rounded: map[expr.Number]model.Fraction{},
	}
}

// move finds the choices: every enabled [] command, and every way of picking one
// enabled command from each module of a group. In a chain they have equal weight.
func (m *commandMover) move(from model.State, fewest int, to *sink) (choices int) {
	m.enabled = m.guards.holding(from, m.enabled[:0])
	if len(m.enabled) == 1 && m.commands[m.enabled[0]].group == alone && fewest > 1 { // as in most states of most models
		m.open, m.ways = append(m.open[:0], offer{alone, m.enabled, 1}), 1
		m.fire(m.enabled[0], from, model.One, to)
		return 0
	}
	m.open, m.ways = m.offers(m.enabled, m.open[:0]), 0
	for _, offer := range m.open {
		m.checkMoves(offer, offer.ways)
		m.ways += offer.ways
	}
	if m.isMDP && m.ways >= int64(fewest) {
		return m.listChoices()
	}
	weight := model.One
	if m.ways > 1 {
		weight = m.fractions.Ratio(1, m.ways)
	}
	for _, offer := range m.open {
		if offer.ways > 1 {
			m.noteOverlaps(offer.commands)
		}
		if m.groups[offer.group].modules > 1 {
			m.synchronise(offer, from, weight, to)
			continue
		}
		for _, number := range offer.commands {
			m.fire(number, from, weight, to)
		}
	}
	if m.ways > 1 && to.leaves && !m.averaged.Load() {
		m.averaged.Store(true)
	}
	return 0
}

// fire takes a command that synchronises with no other.
func (m *commandMover) fire(number int32, from model.State, weight model.Fraction, to *sink) {
	branches := m.commands[number].branches
	for i, chance := range m.chancesOf(number, from) {
		if chance != model.Zero {
			branches[i].apply(from, m.next)
			to.add(m.next, m.times(weight, chance))
		}
	}
}

func (m *commandMover) times(weight, chance model.Fraction) model.Fraction {
	if weight == model.One {
		return chance
	}
	return m.fractions.Mul(weight, chance)
}

func (m *commandMover) checkMoves(offer offer, moves int64) {
	if moves > maxMoves {
		at := m.commands[offer.commands[0]].at.Position()
		syntax.Fail(&model.LimitError{Cause: fmt.Sprintf("%s: this action has more than the limit of %d transitions from one state", at, maxMoves)})
	}
}

func (m *commandMover) chancesOf(number int32, state model.State) []model.Fraction {
	command := m.commands[number]
	switch {
	case command.readBits == 0:
		if m.fixedChances[number] == nil {
			m.fixedChances[number] = m.computeChances(command, state)
		}
		return m.fixedChances[number]
	case command.readBits > keyBits:
		return m.computeChances(command, state)
	}
	key := uint64(number)<<keyBits | command.key(state)
	chances, known := m.cached[key]
	if !known {
		chances = m.computeChances(command, state)
		if m.cachedCount += len(chances); m.cachedCount > maxCached {
			clear(m.cached)
			m.cachedCount = 0
		}
		m.cached[key] = chances
	}
	return chances
}

// fireCertain takes some commands together, if none has more than one update.
func (m *commandMover) fireCertain(commands []int32, from model.State, weight model.Fraction, to *sink) bool {
	for _, number := range commands {
		if fixed := m.fixedChances[number]; len(fixed) != 1 || fixed[0] != model.One {
			return false
		}
	}
	m.commands[commands[0]].branches[0].apply(from, m.next)
	for _, number := range commands[1:] {
		m.commands[number].branches[0].assign(from, m.next)
	}
	to.add(m.next, weight)
	return true
}

func (m *commandMover) synchronise(offer offer, from model.State, weight model.Fraction, to *sink) {
	if offer.ways == 1 && m.fireCertain(offer.commands, from, weight, to) {
		return
	}
	m.alternatives, m.changes, m.modules = m.alternatives[:0], m.changes[:0], append(m.modules[:0], 0)
	// The first state's worth gathers the modules that have only one thing to do.
	m.changes = append(m.changes, from...)
	moves := int64(1)
	for rest := offer.commands; len(rest) > 0; {
		count, first := m.leadingModule(rest), len(m.alternatives)
		for _, number := range rest[:count] {
			m.addOptions(number, from, first)
		}
		if rest = rest[count:]; len(m.alternatives) == first+1 {
			flip(m.changes[:m.words], m.changeOf(m.alternatives[first]))
			weight, m.alternatives = m.times(weight, m.alternatives[first].chance), m.alternatives[:first]
			continue
		}
		moves *= int64(len(m.alternatives) - first)
		m.checkMoves(offer, moves)
		m.modules = append(m.modules, len(m.alternatives))
	}
	copy(m.next, m.changes)
	if len(m.modules) == 1 {
		to.add(m.next, weight)
		return
	}
	m.combine(m.modules, weight, to)
}

// addOptions appends the branches of a command to its module's alternatives, which
// start at first. Among a few alternatives, those that do the same are merged.
func (m *commandMover) addOptions(number int32, from model.State, first int) {
	const few = 8
	for i, chance := range m.chancesOf(number, from) {
		if chance == model.Zero {
			continue
		}
		m.commands[number].branches[i].apply(from, m.next)
		flip(m.next, from)
		earlier := m.alternatives[first:min(len(m.alternatives), first+few)]
		if same := slices.IndexFunc(earlier, func(o alternative) bool { return slices.Equal(m.changeOf(o), m.next) }); same >= 0 {
			earlier[same].chance = m.fractions.Add(earlier[same].chance, chance)
			continue
		}
		m.alternatives = append(m.alternatives, alternative{chance, len(m.changes)})
		m.changes = append(m.changes, m.next...)
	}
}

func (m *commandMover) changeOf(o alternative) model.State {
	return m.changes[o.change : o.change+m.words]
}

func (m *commandMover) combine(modules []int, chance model.Fraction, to *sink) {
	for _, alternative := range m.alternatives[modules[0]:modules[1]] {
		change, joint := m.changeOf(alternative), m.times(chance, alternative.chance)
		flip(m.next, change)
		if len(modules) == 2 {
			to.add(m.next, joint)
		} else {
			m.combine(modules[1:], joint, to)
		}
		flip(m.next, change)
	}
}

func flip(state, bits model.State) {
	for i, word := range bits {
		state[i] ^= word
	}
}
