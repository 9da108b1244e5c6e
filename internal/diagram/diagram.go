// Package diagram draws a chain for Graphviz or Mermaid: state by state or, if that could not be read, by its classes.
package diagram

import (
	"fmt"
	"slices"

	"fates/internal/analysis"
	"fates/internal/prose"
	"fates/model"
)

// The most that can be read.
const mostNodes, mostArrows = 50, 150

// Diagram is nodes and arrows, ready to be written.
type Diagram struct {
	nodes  []node
	arrows []arrow
	// starts are the arrows from a dot.
	starts []arrow
	boxes  []box
	// Warnings say what is left out.
	Warnings []string
}

type node struct {
	label string
	// isClosed marks a node that no arrow leaves.
	isClosed bool
}

type arrow struct {
	from, to int
	label    string
}

// box surrounds the states of a closed class.
type box struct {
	label string
	nodes []int32
}

// Of draws a chain. Its chances are fractions if that is asked for, or if some are no short decimals.
func Of(chain *analysis.Chain, inFractions bool) *Diagram {
	if chain.States() > mostNodes || chain.Transitions() > mostArrows {
		return byClasses(chain)
	}
	d, spell := &Diagram{}, speller(chain, inFractions)
	for state := range chain.States() {
		row := chain.Row(state)
		label := chain.Name(state)
		if outcome, stops := chain.Outcome(state); stops && outcome != label && !chain.IsCompiled {
			label += ": " + outcome
		}
		if len(row) == 0 {
			row = []model.Edge{{To: int32(state), Chance: model.One}}
		}
		d.nodes = append(d.nodes, node{label, chain.Classes.Closed(chain.Classes.Of(state)) && len(chain.Classes.States(chain.Classes.Of(state))) == 1})
		for _, edge := range slices.SortedFunc(slices.Values(row), func(a, b model.Edge) int { return int(a.To - b.To) }) {
			d.arrows = append(d.arrows, arrow{state, int(edge.To), spell(edge.Chance)})
		}
	}
	for _, edge := range chain.Start {
		if d.starts = append(d.starts, arrow{to: int(edge.To)}); len(chain.Start) > 1 {
			d.starts[len(d.starts)-1].label = spell(edge.Chance)
		}
	}
	for _, class := range chain.ClassesThat(true) {
		d.boxes = append(d.boxes, box{closedLabel(chain, class), chain.Classes.States(class)})
	}
	return d
}

func closedLabel(chain *analysis.Chain, class int) string {
	switch period := chain.Classes.Period(class); {
	case len(chain.Classes.States(class)) == 1:
		return "closed: absorbing"
	case period > 1:
		return fmt.Sprint("closed class, period ", period)
	}
	return "closed class"
}

func speller(chain *analysis.Chain, inFractions bool) func(model.Fraction) string {
	const mostPlaces = 6
	fractions := chain.Fractions()
	isLong := func(edge model.Edge) bool {
		places, ends := fractions.Rat(edge.Chance).FloatPrec()
		return !fractions.IsRounded(edge.Chance) && (!ends || places > mostPlaces)
	}
	inFractions = inFractions || slices.ContainsFunc(chain.Start, isLong)
	for state := range chain.States() {
		inFractions = inFractions || slices.ContainsFunc(chain.Row(state), isLong)
	}
	return func(chance model.Fraction) string {
		switch value := fractions.Rat(chance); {
		case fractions.IsRounded(chance):
			return fmt.Sprintf("about %.*g", mostPlaces, fractions.Float64(chance))
		case inFractions:
			return value.RatString()
		default:
			places, _ := value.FloatPrec()
			return value.FloatString(places)
		}
	}
}

// byClasses has a node for each class. If those are too many, the transient ones share a node, as do the later closed ones.
func byClasses(chain *analysis.Chain) *Diagram {
	d := &Diagram{Warnings: []string{fmt.Sprintf(
		"the chain has more than %d states or %d transitions, so it is drawn by its classes, with no chances", mostNodes, mostArrows)}}
	groups := grouped(chain)
	nodeOf := make([]int, chain.Classes.Len())
	for at, classes := range groups {
		for _, class := range classes {
			nodeOf[class] = at
		}
		isClosed := chain.Classes.Closed(classes[0])
		if d.nodes = append(d.nodes, node{groupLabel(chain, classes), isClosed}); isClosed && len(classes) == 1 {
			d.boxes = append(d.boxes, box{closedLabel(chain, classes[0]), []int32{int32(at)}})
		} else if isClosed {
			d.boxes = append(d.boxes, box{"closed classes", []int32{int32(at)}})
		}
	}
	const dot = -1
	seen := map[arrow]bool{}
	link := func(arrows *[]arrow, from int, edges []model.Edge) {
		for _, edge := range edges {
			if next := (arrow{from: from, to: nodeOf[chain.Classes.Of(int(edge.To))]}); next.from != next.to && !seen[next] {
				seen[next], *arrows = true, append(*arrows, next)
			}
		}
	}
	link(&d.starts, dot, chain.Start)
	for state := range chain.States() {
		link(&d.arrows, nodeOf[chain.Classes.Of(state)], chain.Row(state))
	}
	return d
}

func grouped(chain *analysis.Chain) (groups [][]int) {
	transient, closed := chain.ClassesThat(false), chain.ClassesThat(true)
	if chain.Classes.Len() <= mostNodes/2 {
		return slices.Collect(slices.Chunk(slices.Concat(transient, closed), 1))
	}
	apart := min(len(closed), mostNodes/2)
	groups = slices.Concat([][]int{transient}, slices.Collect(slices.Chunk(closed[:apart], 1)), [][]int{closed[apart:]})
	return slices.DeleteFunc(groups, func(classes []int) bool { return len(classes) == 0 })
}

func groupLabel(chain *analysis.Chain, classes []int) string {
	const mostNamed = 3
	if states := chain.Classes.States(classes[0]); len(classes) == 1 && len(states) <= mostNamed {
		var names []string
		for _, state := range states {
			names = append(names, chain.Name(int(state)))
		}
		return prose.List(names, "and")
	} else if len(classes) == 1 {
		return fmt.Sprintf("%s and %d more states", chain.ClassName(classes[0]), len(states)-1)
	}
	states, sort := 0, "transient"
	for _, class := range classes {
		states += len(chain.Classes.States(class))
	}
	if chain.Classes.Closed(classes[0]) {
		sort = "more"
	}
	return fmt.Sprintf("%d %s states in %d classes", states, sort, len(classes))
}
