package follow

import (
	"cmp"
	"math"
	"slices"

	"fates/internal/shown"
)

// A class is some lines, of which one comes next with a chance from low to high whatever the player chooses.
type class struct {
	// line is the first of them.
	line      *line
	isSeveral bool
	low, high float64
	forced    []shown.Event
}

// lookout works out the exits of a belief.
//
// Chance and choice take turns on the way to a line. Where the line tells which way a turn went, a turn of chance
// is a trial, and one of choice is free. Where it does not, chances are bounded over all that can have been chosen.
type lookout struct {
	*Follower
	from  *belief
	exits []exit
	turns int
}

func (f *Follower) lookAhead(from *belief) (err error) {
	f.limitAhead()
	l := &lookout{Follower: f, from: from}
	if from.isVague {
		err = l.choose(movesTo(from.guesses, nil), nil, 0)
	} else {
		err = l.roll(from.guesses, nil, 0)
	}
	if err != nil {
		return err
	}
	slices.SortFunc(l.exits, func(a, b exit) int { return cmp.Compare(a.line.hash, b.line.hash) })
	from.exits = l.exits
	return nil
}

func movesTo(guesses []guess, showing *line) []move {
	moves := make([]move, len(guesses))
	for i, g := range guesses {
		moves[i] = move{to: g.node, line: showing}
	}
	return moves
}

func (l *lookout) add(way exit, picks []pick) {
	way.picks = picks
	for _, p := range picks {
		way.logChance += math.Log(p.classes[p.class].high)
	}
	l.exits, l.remembered = append(l.exits, way), l.remembered+5+len(way.guesses)/3
}

// picked adds the trial among some classes to the picks that lead to each.
func (l *lookout) picked(before []pick, classes []class) func(class int) []pick {
	if len(classes) == 1 {
		return func(int) []pick { return before }
	}
	t := &trial{classes: classes}
	if l.tallies != nil {
		l.tallies.prepare(t, l.from)
	}
	return func(class int) []pick { return append(slices.Clip(before), pick{t, class}) }
}

// roll takes a turn of chance, from states whose chances are known.
func (l *lookout) roll(from []guess, picks []pick, depth int) error {
	s, err := l.spread(from, negligible)
	if err != nil {
		return err
	}
	depth += s.depth
	l.from.depth = max(l.from.depth, depth)
	parts, err := l.partition(s.arrivals)
	if err != nil {
		return err
	}
	classes := parts.classes([]spread{s})
	picksTo, options := l.picked(picks, classes), make([][]move, len(classes))
	for i, a := range s.arrivals {
		if class := parts.of[i]; parts.hasChoice[class] {
			options[class] = append(options[class], movesTo(a.guesses, a.line)...)
		} else {
			l.add(exit{line: a.line, guesses: a.guesses}, picksTo(class))
		}
	}
	for class := 0; class < len(classes) && err == nil; class++ {
		if parts.hasChoice[class] {
			err = l.choose(options[class], picksTo(class), depth)
		}
	}
	return err
}

// choose takes a turn in which any of some moves may be made.
func (l *lookout) choose(moves []move, picks []pick, depth int) error {
	const mostTurns = 100_000 // a game may choose for ever and show nothing
	if l.turns++; l.turns > mostTurns {
		return tooMuchHidden()
	}
	options, choices, err := l.options(moves)
	if err != nil {
		return err
	}
	depth += choices
	l.from.depth = max(l.from.depth, depth)
	parts, err := l.partition(options)
	if err != nil {
		return err
	}
	alike := make([][]arrival, len(parts.hasChoice))
	for i, option := range options {
		alike[parts.of[i]] = append(alike[parts.of[i]], option)
	}
	for i := 0; i < len(alike) && err == nil; i++ {
		switch first := alike[i][0]; {
		case len(alike[i]) > 1:
			err = l.bound(alike[i], picks, depth)
		case first.line != nil:
			l.add(exit{line: first.line, guesses: first.guesses}, picks)
		default:
			err = l.roll(first.guesses, picks, depth)
		}
	}
	return err
}

// options replaces each move to a choice by the moves from there, and drops repeats.
func (l *lookout) options(moves []move) (options []arrival, choices int, err error) {
	type key struct {
		to   *node
		line *line
	}
	seen := map[key]bool{}
	for i := 0; i < len(moves); i++ {
		m := moves[i]
		if seen[key{m.to, m.line}] {
			continue
		}
		if seen[key{m.to, m.line}] = true; m.line == nil {
			if err := l.step(m.to); err != nil {
				return nil, 0, err
			}
		}
		if m.line == nil && m.to.isChoice {
			moves, choices = append(moves, m.to.moves...), choices+1
		} else {
			options = append(options, arrival{line: m.line, guesses: []guess{{m.to, 1}}, chance: 1})
		}
	}
	return options, choices, nil
}

// bound takes a turn of chance after a choice that the line will not tell.
func (l *lookout) bound(options []arrival, picks []pick, depth int) (err error) {
	spreads := make([]spread, len(options))
	var all []arrival
	for i, option := range options {
		if spreads[i].arrivals = options[i : i+1]; option.line == nil {
			if spreads[i], err = l.spread(option.guesses, negligible); err != nil {
				return err
			}
		}
		all, l.from.depth = append(all, spreads[i].arrivals...), max(l.from.depth, depth+spreads[i].depth)
	}
	parts, err := l.partition(all)
	if err != nil {
		return err
	}
	l.from.depth += parts.hidden
	classes := parts.classes(spreads)
	picksTo := l.picked(picks, classes)
	for _, a := range parts.lines {
		c := classes[a.class]
		l.add(exit{line: a.line, guesses: a.guesses, isVague: true, isUnsure: c.isSeveral || c.high-c.low > sharp}, picksTo(a.class))
	}
	return nil
}
