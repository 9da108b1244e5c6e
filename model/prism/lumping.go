package prism

// A variable often keeps a value that will be overwritten before it matters, and so splits one state into many.
// Such states are found ahead, by a bisimulation on the control variables: those that are only ever set to
// constants. docs/method.md says why merging them changes no answer.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"fates/model"
)

// lumpingWork bounds the search, which is given up if the control variables have too many values.
const lumpingWork = 1 << 20

// lumping replaces the values of the control variables, which lie in one word, with others that act alike.
type lumping struct {
	word        int
	control     uint64
	replacement map[uint64]uint64
}

// apply returns the word of a state as it is kept.
func (l *lumping) apply(word uint64) uint64 {
	if other, found := l.replacement[word&l.control]; found {
		return word&^l.control | other
	}
	return word
}

// controlNode is values that the control variables may have together.
type controlNode struct {
	values uint64
	// next has a node for each branch of each command that these values allow.
	next []int
	// class is shared by the nodes that are not yet told apart, and is the first of them.
	class int
}

// lumpingFor keeps apart the states that differ in the given bits. It is nil if it would merge nothing.
func (m *machine) lumpingFor(asked model.State) *lumping {
	if m.initial == nil || m.guards.pivot != nil {
		return nil
	}
	l := &lumping{replacement: map[uint64]uint64{}}
	l.word, l.control = m.controlBits()
	nodes := m.controlGraph(l, asked[l.word]|m.read.Bits[l.word]|m.guards.untabled[l.word])
	if !refineClasses(nodes) {
		return nil
	}
	for i, node := range nodes {
		if node.class != i {
			l.replacement[node.values] = nodes[node.class].values
		}
	}
	if len(l.replacement) == 0 {
		return nil
	}
	return l
}

// controlBits picks the word with the most bits that are set only to constants, and only by commands that fire alone.
func (m *machine) controlBits() (word int, control uint64) {
	set, barred := make(model.State, m.words), make(model.State, m.words)
	for _, command := range m.commands {
		for _, branch := range command.branches {
			for _, mask := range branch.masks {
				if set[mask.word] |= mask.clear; m.groups[command.group].modules > 1 {
					barred[mask.word] |= mask.clear
				}
			}
			for _, assigned := range branch.computed {
				assigned.variable.Mark(barred)
			}
		}
	}
	for i := range set {
		if free := set[i] &^ barred[i]; bits.OnesCount64(free) > bits.OnesCount64(control) {
			word, control = i, free
		}
	}
	return word, control
}

// controlGraph lists the values that can be reached if every test of the other variables passes, or nothing if
// they are too many. Nodes start in one class if they allow the same commands and agree in the observed bits.
func (m *machine) controlGraph(l *lumping, observed uint64) []controlNode {
	start := m.initial[l.word] & l.control
	nodes, numbers, classes := []controlNode{{values: start}}, map[uint64]int{start: 0}, classNames{}
	for i, work := 0, 0; i < len(nodes); i++ {
		from := nodes[i].values
		signature := binary.AppendUvarint(nil, from&observed)
		for _, number := range m.guards.allowedBy(l.word, l.control, from) {
			signature = binary.AppendUvarint(signature, uint64(number))
			for _, branch := range m.commands[number].branches {
				to := from
				if at := slices.IndexFunc(branch.masks, func(mask maskUpdate) bool { return mask.word == l.word }); at >= 0 {
					to = (from&^branch.masks[at].clear | branch.masks[at].set) & l.control
				}
				if _, known := numbers[to]; !known {
					numbers[to], nodes = len(nodes), append(nodes, controlNode{values: to})
				}
				nodes[i].next = append(nodes[i].next, numbers[to])
			}
		}
		nodes[i].class = classes.of(signature, i)
		if work += len(m.variables) + len(m.commands) + len(nodes[i].next); work > lumpingWork {
			return nil
		}
	}
	return nodes
}

// refineClasses splits classes until the nodes of each lead to the same classes, and reports whether it got that far.
func refineClasses(nodes []controlNode) bool {
	var signature []byte
	for work, count := 0, 0; work < lumpingWork; {
		classes, split := classNames{}, make([]int, len(nodes))
		for i, node := range nodes {
			signature = binary.AppendUvarint(signature[:0], uint64(node.class))
			for _, next := range node.next {
				signature = binary.AppendUvarint(signature, uint64(nodes[next].class))
			}
			split[i], work = classes.of(signature, i), work+1+len(node.next)
		}
		if len(classes) == count {
			return true
		}
		count = len(classes)
		for i, class := range split {
			nodes[i].class = class
		}
	}
	return false
}

// classNames has the first node with each signature.
type classNames map[string]int

func (c classNames) of(signature []byte, node int) int {
	if first, known := c[string(signature)]; known {
		return first
	}
	c[string(signature)] = node
	return node
}
