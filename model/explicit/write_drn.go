package explicit

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"fates/model"
	"fates/model/prism"
)

// writeDrn leaves out @value_type, which Storm before 1.12 refuses.
func (w *writer) writeDrn(out *bufio.Writer) {
	w.writeHeading(out)
	fmt.Fprintf(out, "@type: DTMC\n@parameters\n\n@reward_models\n%s\n", strings.Join(w.drnRewardNames(), " "))
	fmt.Fprintf(out, "@nr_states\n%d\n@nr_choices\n%d\n@model\n", w.States, w.States)
	for state := range w.States {
		fmt.Fprintf(out, "state %d%s", state, w.bracketed(state, func(r prism.ListedReward) func(int) model.Fraction { return r.State }))
		for _, label := range w.Labels {
			if label.Holds(state) {
				fmt.Fprint(out, " ", label.Name)
			}
		}
		fmt.Fprintf(out, "\n\taction 0%s\n", w.bracketed(state, func(r prism.ListedReward) func(int) model.Fraction { return r.Step }))
		edges := w.edges(state)
		for i, chance := range w.chances(edges) {
			fmt.Fprintf(out, "\t\t%d : %s\n", edges[i].To, chance)
		}
	}
}

// drnRewardNames names every structure, as the format requires.
func (w *writer) drnRewardNames() []string {
	names := make([]string, len(w.Rewards))
	for i, reward := range w.Rewards {
		names[i] = reward.Name
	}
	for i := range names {
		for number := i + 1; names[i] == ""; number++ {
			if name := fmt.Sprint("reward_", number); !slices.Contains(names, name) {
				names[i] = name
			}
		}
	}
	return names
}

func (w *writer) bracketed(state int, part func(prism.ListedReward) func(int) model.Fraction) string {
	if len(w.Rewards) == 0 {
		return ""
	}
	amounts := make([]string, len(w.Rewards))
	for i, reward := range w.Rewards {
		amounts[i] = w.number(w.earned(part(reward), state))
	}
	return " [" + strings.Join(amounts, ", ") + "]"
}
