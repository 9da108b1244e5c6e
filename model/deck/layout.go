package deck

import (
	"fmt"

	"fates/internal/pack"
	"fates/model"
)

// roomySteps is how many steps a number with no most has room to rise in. It is
// far more than any chain that can be solved needs, and keeps most states to one word.
const roomySteps = 1 << 24

// growing makes a field for a number that may have no most.
func (l *layout) growing(most, start, step int) pack.Field {
	room := plus(start, times(step, roomySteps))
	made := l.Field(min(most, room))
	if most > room {
		l.guards = append(l.guards, guard{made, room - step})
	}
	return made
}

// guard is the most that a field can hold and be sure not to overflow in a step.
type guard struct {
	pack.Field
	most int
}

// layout places every part of a state.
type layout struct {
	pack.Layout
	guards []guard
	// ending is 0 while the run goes on, and else 1 more than a place in chain.endings.
	ending                                                 pack.Field
	intelligence, wishes, expired, fates, countdown, draws pack.Field
	// byTurns marks a run that is taken one turn at a time. The counter of turns then holds only what is left of this one.
	byTurns pack.Field
	// left has the copies of each card that leaves; counters has a field for each need.
	left, counters []pack.Field
}

// checkRoom refuses a state whose next step could overflow a field.
func (l *layout) checkRoom(state model.State) error {
	for _, guard := range l.guards {
		if guard.Get(state) > guard.most {
			return &model.LimitError{Cause: fmt.Sprintf("a number has risen past the limit of %d times its largest step", roomySteps)}
		}
	}
	return nil
}

func (l *layout) position(state model.State, limited bool) Position {
	position := Position{
		Intelligence: l.intelligence.Get(state), Wishes: l.wishes.Get(state), Expired: l.expired.Get(state) == 1,
		Fates: l.fates.Get(state), Countdown: l.countdown.Get(state), Draws: None,
	}
	if limited {
		position.Draws = l.draws.Get(state)
	}
	return position
}

func (l *layout) clearPosition(state model.State) {
	for _, field := range [...]pack.Field{l.intelligence, l.wishes, l.expired, l.fates, l.countdown, l.draws} {
		field.Clear(state)
	}
}

// putPosition forgets the wishes that have expired.
func (l *layout) putPosition(state model.State, position *Position) {
	l.intelligence.Add(state, position.Intelligence)
	if position.Expired {
		l.expired.Add(state, 1)
	} else {
		l.wishes.Add(state, position.Wishes)
	}
	l.fates.Add(state, position.Fates)
	l.countdown.Add(state, position.Countdown)
	l.draws.Add(state, max(position.Draws, 0))
}

// variables leaves out the numbers that the reduced game does not keep.
func (l *layout) variables() (variables []model.Variable) {
	add := func(name string, field pack.Field, kept bool) {
		if kept && field.Mask > 0 {
			variables = append(variables, model.Variable{
				Name: name, IsBool: name == "expired", Value: func(state model.State) int64 { return int64(field.Get(state)) },
			})
		}
	}
	add(intelligenceTerm, l.intelligence, l.intelligence.Mask > 1)
	add(wishesTerm, l.wishes, true)
	add("expired", l.expired, l.wishes.Mask > 0)
	add("fates", l.fates, true)
	add("countdown", l.countdown, true)
	add("draws", l.draws, true)
	return variables
}
