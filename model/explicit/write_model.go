package explicit

import (
	"bufio"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fates/model"
)

// stateVariable holds the number of the state.
const stateVariable = "s"

// spellLiteral writes a fraction whose terms PRISM can read: its ints have 32 bits.
func spellLiteral(value *big.Rat) string {
	literal := func(term *big.Int) string {
		if term.BitLen() > 31 {
			return term.String() + ".0"
		}
		return term.String()
	}
	if value.IsInt() {
		return literal(value.Num())
	}
	return literal(value.Num()) + "/" + literal(value.Denom())
}

// noteSize warns of a model that may be past the limits of the language's reader.
func (w *writer) noteSize() {
	const mostTransitions = 1_500_000
	if w.Transitions() > mostTransitions {
		w.warnf("a .pm file this large is slow for PRISM, and may be past what fates reads back; .tra and .drn suit large chains")
	}
}

// writeModel writes one module with a command for each state, or for each choice of an MDP.
func (w *writer) writeModel(out *bufio.Writer) {
	w.writeHeading(out)
	kind := "dtmc"
	if w.isMDP() {
		kind = "mdp"
	}
	fmt.Fprintf(out, "%s\n\nmodule chain\n  s : [0..%d]", kind, max(w.States-1, 1))
	if len(w.Initial) == 1 {
		fmt.Fprintf(out, " init %d", w.Initial[0])
	}
	fmt.Fprint(out, ";\n\n")
	for state := range w.States {
		w.writeCommands(out, state)
	}
	fmt.Fprint(out, "endmodule\n\n")
	if len(w.Initial) > 1 {
		fmt.Fprintf(out, "init %s endinit\n\n", w.condition(w.Labels[initLabel].Holds))
	}
	for _, label := range w.Labels[firstOwnLabel:] {
		fmt.Fprintf(out, "label %q = %s;\n", label.Name, w.condition(label.Holds))
	}
	for i, reward := range w.Rewards {
		fmt.Fprint(out, "\nrewards")
		if reward.Name != "" {
			fmt.Fprintf(out, " %q", reward.Name)
		}
		if w.writeItems(out, "", reward.State)+w.writeStepItems(out, i) == 0 {
			fmt.Fprint(out, "\n  true : 0;")
		}
		fmt.Fprint(out, "\nendrewards\n")
	}
}

func (w *writer) writeCommands(out *bufio.Writer, state int) {
	for _, choice := range w.commands(state) {
		fmt.Fprintf(out, "  [%s] s=%d -> ", choice.Name, state)
		for i, edge := range choice.Row {
			if i > 0 {
				fmt.Fprint(out, " + ")
			}
			fmt.Fprintf(out, "%s:(s'=%d)", w.number(edge.Chance), edge.To)
		}
		fmt.Fprint(out, ";\n")
	}
}

// commands are a state's choices, but a deadlock has none. Rewards go by action,
// so a choice that earns otherwise than the first of its name gets one of its own.
func (w *writer) commands(state int) []model.Choice {
	choices := w.choices(state)
	if len(choices) == 1 {
		if row := choices[0].Row; len(row) == 1 && int(row[0].To) == state && w.Labels[deadlockLabel].Holds(state) {
			return nil
		}
		return choices
	}
	first := map[string]model.Choice{}
	for i, choice := range choices {
		if namesake, found := first[choice.Name]; !found {
			first[choice.Name] = choice
		} else if !w.earnAlike(state, namesake, choice) {
			choices[i].Name = w.actions.ownAction(choice.Name, i)
		}
	}
	return choices
}

func (w *writer) earnAlike(state int, a, b model.Choice) bool {
	for structure := range w.Rewards {
		if w.Value(w.stepReward(structure, state, a)).Cmp(w.Value(w.stepReward(structure, state, b))) != 0 {
			return false
		}
	}
	return true
}

func (w *writer) writeStepItems(out *bufio.Writer, structure int) (items int) {
	if !w.isMDP() {
		return w.writeItems(out, "[] ", w.Rewards[structure].Step)
	}
	for state := range w.States {
		paid := map[string]bool{}
		for _, choice := range w.commands(state) {
			if amount := w.stepReward(structure, state, choice); amount != model.Zero && !paid[choice.Name] {
				fmt.Fprintf(out, "\n  [%s] s=%d : %s;", choice.Name, state, w.number(amount))
				paid[choice.Name], items = true, items+1
			}
		}
	}
	return items
}

func (w *writer) writeItems(out *bufio.Writer, action string, reward func(int) model.Fraction) (items int) {
	w.eachGuard(func(state int) model.Fraction { return w.earned(reward, state) }, func(guard string, amount model.Fraction) {
		fmt.Fprintf(out, "\n  %s%s : %s;", action, guard, w.number(amount))
		items++
	})
	return items
}

// eachGuard covers the states whose value is not zero. Only long runs of one value
// become ranges, since readers index guards of the form s=n.
func (w *writer) eachGuard(value func(state int) model.Fraction, visit func(guard string, value model.Fraction)) {
	shortestRange := max(4, w.States/1000)
	for start, end := 0, 0; start < w.States; start = end {
		shared := value(start)
		for end < w.States && value(end) == shared {
			end++
		}
		switch {
		case shared == model.Zero:
		case end-start >= shortestRange:
			visit(fmt.Sprintf("s>=%d & s<=%d", start, end-1), shared)
		default:
			for state := start; state < end; state++ {
				visit(fmt.Sprintf("s=%d", state), shared)
			}
		}
	}
}

// condition nests its terms in groups, since PRISM's stack overflows on a long flat list.
func (w *writer) condition(holds func(state int) bool) string {
	const groupSize = 200
	var terms []string
	w.eachGuard(func(state int) model.Fraction {
		if holds(state) {
			return model.One
		}
		return model.Zero
	}, func(guard string, _ model.Fraction) { terms = append(terms, guard) })
	if len(terms) == 0 {
		return "false"
	}
	slices.SortStableFunc(terms, func(a, b string) int { return strings.Count(a, "&") - strings.Count(b, "&") })
	for len(terms) > groupSize {
		var groups []string
		for group := range slices.Chunk(terms, groupSize) {
			groups = append(groups, "\n  ("+strings.Join(group, " | ")+")")
		}
		terms = groups
	}
	return strings.Join(terms, " | ")
}
