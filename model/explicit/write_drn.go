package explicit

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fates/model"
)

// writeDrn leaves out @value_type, which Storm before 1.12 refuses.
func (w *writer) writeDrn(out *bufio.Writer) {
	w.writeHeading(out)
	kind, unnamed := "DTMC", "0"
	if w.isMDP() {
		kind, unnamed = "MDP", noAction
	}
	fmt.Fprintf(out, "@type: %s\n@parameters\n\n@reward_models\n%s\n", kind, strings.Join(w.drnRewardNames(), " "))
	fmt.Fprintf(out, "@nr_states\n%d\n@nr_choices\n%d\n@model\n", w.States, w.choiceCount())
	for state := range w.States {
		fmt.Fprintf(out, "state %d%s", state, w.bracketed(func(i int) model.Fraction { return w.earned(w.Rewards[i].State, state) }))
		for _, label := range w.Labels {
			if label.Holds(state) {
				fmt.Fprint(out, " ", label.Name)
			}
		}
		fmt.Fprintln(out)
		for _, choice := range w.choices(state) {
			rewards := w.bracketed(func(i int) model.Fraction { return w.stepReward(i, state, choice) })
			fmt.Fprintf(out, "\taction %s%s\n", cmp.Or(choice.Name, unnamed), rewards)
			for i, chance := range w.chances(choice.Row) {
				fmt.Fprintf(out, "\t\t%d : %s\n", choice.Row[i].To, chance)
			}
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

func (w *writer) bracketed(amount func(structure int) model.Fraction) string {
	if len(w.Rewards) == 0 {
		return ""
	}
	amounts := make([]string, len(w.Rewards))
	for i := range w.Rewards {
		amounts[i] = w.number(amount(i))
	}
	return " [" + strings.Join(amounts, ", ") + "]"
}
