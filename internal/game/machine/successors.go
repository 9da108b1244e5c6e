package machine

import (
	"slices"

	"fates/model"
)

// successors adds up the chances of the paths that lead to each state.
type successors struct {
	words   int
	states  []uint64
	chances []Weight
	// slots is a hash table of their numbers plus 1, and used has the slot of each.
	slots, used []int32
}

func newSuccessors(words int) successors { return successors{words: words, slots: make([]int32, 64)} }

func (s *successors) state(i int) model.State { return s.states[i*s.words:][:s.words] }

// find returns the slot of a state, or the empty one where it belongs.
func (s *successors) find(state model.State) int32 {
	var hash uint64
	for _, word := range state {
		hash = (hash ^ hash>>29 ^ word) * 0x9e3779b97f4a7c15
	}
	for slot := int(hash>>32) & (len(s.slots) - 1); ; slot = (slot + 1) & (len(s.slots) - 1) {
		if s.slots[slot] == 0 || slices.Equal(state, s.state(int(s.slots[slot])-1)) {
			return int32(slot)
		}
	}
}

func (s *successors) add(moment Moment, chance Weight) {
	count := len(s.chances)
	s.states = slices.Grow(s.states[:count*s.words], s.words)[:(count+1)*s.words]
	slot := s.find(moment.Pack(s.state(count)))
	if known := s.slots[slot] - 1; known >= 0 {
		s.chances[known] = s.chances[known].plus(chance)
		return
	}
	s.slots[slot], s.used, s.chances = int32(count+1), append(s.used, slot), append(s.chances, chance)
	if 2*count > len(s.slots) {
		s.slots = make([]int32, 4*len(s.slots))
		for i := range s.used {
			s.used[i] = s.find(s.state(i))
			s.slots[s.used[i]] = int32(i + 1)
		}
	}
}

func (s *successors) clear() {
	for _, slot := range s.used {
		s.slots[slot] = 0
	}
	s.used, s.chances = s.used[:0], s.chances[:0]
}
