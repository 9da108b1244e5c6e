package deck

import (
	"fmt"
	"math/bits"

	"fates/model"
)

// slot is the place of one number in a state. That of a number which is always
// 0 has no bits.
type slot struct {
	word  int32
	shift uint8
	mask  uint64
}

func (s slot) get(state model.State) int { return int(state[s.word] >> (s.shift & 63) & s.mask) }

// put writes into a slot that holds 0.
func (s slot) put(state model.State, value int) { state[s.word] |= uint64(value) << (s.shift & 63) }

func (s slot) clear(state model.State) { state[s.word] &^= s.mask << (s.shift & 63) }

// packer hands out slots, none of which spans two words.
type packer struct {
	used   []int // bits in each word
	guards []guard
}

// fixed makes a slot for the numbers from 0 to most.
func (p *packer) fixed(most int) slot {
	width := bits.Len64(uint64(most))
	for word := range p.used {
		if shift := p.used[word]; shift+width <= 64 {
			p.used[word] += width
			return slot{int32(word), uint8(shift), 1<<width - 1}
		}
	}
	p.used = append(p.used, 0)
	return p.fixed(most)
}

// roomySteps is how many steps a number with no most has room to rise in. It is
// far more than any chain that can be solved needs, and keeps most states to one word.
const roomySteps = 1 << 24

// growing makes a slot for a number that may have no most.
func (p *packer) growing(most, start, step int) slot {
	room := plus(start, times(step, roomySteps))
	made := p.fixed(min(most, room))
	if most > room {
		p.guards = append(p.guards, guard{made, room - step})
	}
	return made
}

// guard is the most that a slot can hold and be sure not to overflow in a step.
type guard struct {
	slot
	most int
}

// layout places every part of a state.
type layout struct {
	words  int
	guards []guard
	// ending is 0 while the run goes on, and else 1 more than a place in chain.endings.
	ending                                                 slot
	intelligence, wishes, expired, fates, countdown, draws slot
	// left has the copies of each card that leaves; counters has a slot for each need.
	left, counters []slot
}

// checkRoom refuses a state whose next step could overflow a slot.
func (l *layout) checkRoom(state model.State) error {
	for _, guard := range l.guards {
		if guard.get(state) > guard.most {
			return &model.LimitError{Cause: fmt.Sprintf("a number has risen past the limit of %d times its largest step", roomySteps)}
		}
	}
	return nil
}

func (l *layout) position(state model.State, limited bool) Position {
	position := Position{
		Intelligence: l.intelligence.get(state), Wishes: l.wishes.get(state), Expired: l.expired.get(state) == 1,
		Fates: l.fates.get(state), Countdown: l.countdown.get(state), Draws: None,
	}
	if limited {
		position.Draws = l.draws.get(state)
	}
	return position
}

func (l *layout) clearPosition(state model.State) {
	for _, slot := range [...]slot{l.intelligence, l.wishes, l.expired, l.fates, l.countdown, l.draws} {
		slot.clear(state)
	}
}

// putPosition forgets the wishes that have expired.
func (l *layout) putPosition(state model.State, position *Position) {
	l.intelligence.put(state, position.Intelligence)
	if position.Expired {
		l.expired.put(state, 1)
	} else {
		l.wishes.put(state, position.Wishes)
	}
	l.fates.put(state, position.Fates)
	l.countdown.put(state, position.Countdown)
	l.draws.put(state, max(position.Draws, 0))
}
