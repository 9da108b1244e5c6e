package model

import "math/bits"

const goldenRatio = 0x9e3779b97f4a7c15

func hashState(state State) uint32 {
	hash := uint64(goldenRatio)
	for _, word := range state {
		high, low := bits.Mul64(hash^word, 0xd6e8feb86659fd93)
		hash = high ^ low
	}
	return uint32(hash * goldenRatio >> 32)
}

func sameState(a, b State) bool {
	for i, word := range a {
		if word != b[i] {
			return false
		}
	}
	return true
}

// stateIndex finds a state's number by open addressing. A slot holds a hash
// above the number plus 1, so a probe rarely reads a state and growing reads none.
type stateIndex struct {
	slots []uint64
	shift uint8 // a hash's top bits pick its slot
	// warmed only keeps the compiler from dropping the loads in warm.
	warmed uint64
}

func newStateIndex() stateIndex {
	const slotBits = 12
	return stateIndex{slots: make([]uint64, 1<<slotBits), shift: 32 - slotBits}
}

// find returns the number of a state, or -1 and the slot where it belongs.
func (x *stateIndex) find(states *stateList, state State, hash uint32) (number, slot int) {
	for slot = int(hash >> x.shift); ; slot = (slot + 1) & (len(x.slots) - 1) {
		entry := x.slots[slot]
		number = int(uint32(entry)) - 1
		if entry == 0 || uint32(entry>>32) == hash && sameState(state, states.at(number)) {
			return number, slot
		}
	}
}

// findWords is find for a run of states of one word, which most are. It sets the
// targets of edges, and returns how many it set before it met a state that may be new.
func (x *stateIndex) findWords(pages [][]uint64, words []uint64, hashes []uint32, edges []Edge) int {
	slots, shift := x.slots, x.shift&31
	words, edges = words[:len(hashes)], edges[:len(hashes)]
	for i, hash := range hashes {
		slot := int(hash >> shift)
		for slots[slot] != 0 && uint32(slots[slot]>>32) != hash {
			slot = (slot + 1) & (len(slots) - 1)
		}
		number := int32(slots[slot]) - 1
		if number < 0 || pages[number>>statePageBits][number&(statesPerPage-1)] != words[i] {
			return i
		}
		edges[i].To = number
	}
	return len(hashes)
}

func (x *stateIndex) insert(slot int, hash uint32, number int) {
	x.slots[slot] = uint64(hash)<<32 | uint64(number+1)
	if number >= len(x.slots)/10*7 {
		x.grow()
	}
}

func (x *stateIndex) grow() {
	old := x.slots
	x.slots = make([]uint64, 2*len(old))
	x.shift--
	for _, entry := range old {
		if entry == 0 {
			continue
		}
		slot := int(uint32(entry>>32) >> x.shift)
		for x.slots[slot] != 0 {
			slot = (slot + 1) & (len(x.slots) - 1)
		}
		x.slots[slot] = entry
	}
}

// warm loads the slots of many hashes at once, and then the states that they
// probably mean, so that the cache misses overlap.
func (x *stateIndex) warm(states *stateList, hashes []uint32) {
	const fitsInCache = 1 << 16
	if len(x.slots) <= fitsInCache {
		return
	}
	var sum uint64
	for _, hash := range hashes {
		sum += x.slots[hash>>x.shift]
	}
	for _, hash := range hashes {
		if entry := x.slots[hash>>x.shift]; uint32(entry>>32) == hash && entry != 0 {
			sum += states.at(int(uint32(entry)) - 1)[0]
		}
	}
	x.warmed = sum
}
