package game

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/machine"
	"fates/internal/shown"
	"fates/model"
)

// lookout visits each moment that a run may come to from the start, once, and the nearest first. Choices stay open.
type lookout struct {
	*printed
	queue []machine.Moment
	seen  map[shown.State]bool
}

func (g *Game) newLookout() (*lookout, error) {
	process, err := g.Printed()
	if err != nil {
		return nil, err
	}
	l := &lookout{printed: process.(*printed), seen: map[shown.State]bool{}}
	l.walker.Glances = false
	for _, start := range l.starts {
		l.add(start.Moment)
	}
	return l, nil
}

func (l *lookout) add(moment machine.Moment) {
	if state := stateOf(moment, ""); !l.seen[state] {
		l.seen[state], l.queue = true, append(l.queue, slices.Clone(moment))
	}
}

// LinesAfter lists the lines that may follow a trace, which is read from the top of the file.
func (g *Game) LinesAfter(trace string) ([]string, error) {
	if pieces := split(trace); len(pieces) > 0 {
		c, f, err := g.following(pieces)
		if err == nil {
			g, err = c.startingAfter(f, len(pieces))
		}
		if err != nil {
			return nil, err
		}
	}
	l, err := g.newLookout()
	if err != nil {
		return nil, err
	}
	var lines []string
	listed := map[string]bool{}
	for i := 0; i < len(l.queue); i++ {
		if len(l.queue) > maxHidden || l.Bytes() > searchLimits.MaxMemory {
			return nil, &model.LimitError{Cause: "the rolls before the next line can fall in too many ways to list; have the game print each roll"}
		}
		branches, err := l.branches(l.queue[i], 1)
		if err != nil {
			return nil, err
		}
		for _, b := range branches {
			// All that one print shows is one line here, since a trace cannot stop within it.
			line := strings.Join(split(b.text), ", ")
			if key := strings.ToLower(line); line == "" {
				l.add(b.moment)
			} else if !listed[key] {
				listed[key], lines = true, append(lines, line)
			}
		}
	}
	return inNaturalOrder(lines), nil
}

// inNaturalOrder keeps the game's own order, but sorts the lines that differ only in their numbers.
func inNaturalOrder(lines []string) []string {
	firsts, groups := map[string]int{}, map[string]int{}
	for i, line := range lines {
		words := strings.Join(strings.FieldsFunc(line, func(letter rune) bool { return strings.ContainsRune("-/0123456789", letter) }), "")
		firsts[words] = cmp.Or(firsts[words], i+1)
		groups[line] = firsts[words]
	}
	slices.SortFunc(lines, func(a, b string) int {
		if groups[a] != groups[b] {
			return groups[a] - groups[b]
		}
		return shown.ByValue(a, b)
	})
	return lines
}

// FirstDraw has the chance of each result, as repr writes it, of a run's first pick or draw that can give a card.
// It is nil if those chances depend on what went before, or if the draw does not come soon.
func (g *Game) FirstDraw(isCard func(result string) bool) (first map[string]*big.Rat) {
	const mostMoves = 5000
	l, err := g.newLookout()
	for i, moves := 0, 0; err == nil && i < len(l.queue); i++ {
		op, chances, isDraw := l.program.Place(l.queue[i]).Op, map[string]*big.Rat{}, false
		var next []machine.Moment
		for move := range l.walker.Moves(l.queue[i]) {
			if moves++; move.Err != nil || moves > mostMoves {
				return nil
			}
			next = append(next, slices.Clone(move.To))
			if op == code.Pick || op == code.Draw {
				chances[move.Event] = new(big.Rat).Add(cmp.Or(chances[move.Event], new(big.Rat)), move.Chance.Rat())
				isDraw = isDraw || isCard(move.Event)
			}
		}
		switch {
		case !isDraw:
			for _, moment := range next {
				l.add(moment)
			}
		case first == nil:
			first = chances
		case !maps.EqualFunc(first, chances, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }):
			return nil
		}
	}
	return first
}
