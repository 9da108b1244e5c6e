package explicit

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/model"
	"fates/model/prism"
)

// traFiles have only the comments that carry a name, since older versions of PRISM refuse them.
func (w *writer) traFiles(path string, disk shelf) []File {
	files := []File{file(path, w.writeTransitions), file(stem(path)+".lab", w.writeLabels), file(stem(path)+".sta", w.writeVariables)}
	rewards := w.Rewards
	if len(rewards) == 0 {
		rewards = []prism.ListedReward{{}}
	}
	// PRISM stops at the first number that has no .trew, so those before the last may be empty.
	withSteps := len(w.Rewards)
	for withSteps > 0 && w.stepLines(withSteps-1) == 0 {
		withSteps--
	}
	names := w.chooseNumbering(path, len(rewards), disk)
	for i, reward := range rewards {
		files = append(files, file(names.base(i+1)+".srew", func(out *bufio.Writer) { w.writeStateRewards(out, reward) }))
		if i < withSteps {
			files = append(files, file(names.base(i+1)+".trew", func(out *bufio.Writer) { w.writeStepRewards(out, i) }))
		}
	}
	return files
}

// chooseNumbering takes PRISM's names for the reward files, unless another chain has one of them.
func (w *writer) chooseNumbering(path string, structures int, disk shelf) numbering {
	names, wanted := plain(path), []string{stem(path)}
	if structures > 1 {
		names = numbered(path)
		for i := range structures {
			wanted = append(wanted, names.base(i+1))
		}
	}
	for _, base := range wanted {
		if other := disk.owner(path, base); other != "" {
			names = unmistakable(path)
			w.warnf("the name %s.srew goes with %s, so the rewards start at %s.srew, where PRISM does not look; "+
				"for PRISM, export under another name", base, other, names.first)
			return names
		}
	}
	next := names.base(structures + 1)
	if other := disk.namesake(path, next); structures > 1 && other != "" && disk.rewards(next) {
		w.warnf("PRISM would read the rewards of %s as part of this export; for PRISM, export under another name", other)
	}
	return names
}

// noteStrays warns of older reward files that could be read as part of the export.
func (w *writer) noteStrays(path string, files []File, disk shelf) {
	var written []string
	for _, file := range files {
		written = append(written, file.Path)
	}
	after := shelf(func(path string) bool { return slices.Contains(written, path) || disk(path) })
	for _, stray := range without(after.allRewardFiles(path), written) {
		w.warnf("%s is not part of this export, but may be read with it; move it away", stray)
	}
}

// noteFractions warns if any are written.
func (w *writer) noteFractions() {
	for state := 0; w.exact && state < w.States; state++ {
		if w.hasFractions(state) {
			w.warnf("PRISM refuses fractions in a .tra and its reward files, except in its exact mode; for PRISM, write decimals, or a .pm file")
			return
		}
	}
}

func (w *writer) hasFractions(state int) bool {
	for _, choice := range w.choices(state) {
		for i, reward := range w.Rewards {
			if !w.Value(w.earned(reward.State, state)).IsInt() || !w.Value(w.stepReward(i, state, choice)).IsInt() {
				return true
			}
		}
	}
	return slices.ContainsFunc(w.Row(state), func(edge model.Edge) bool { return !w.Value(edge.Chance).IsInt() })
}

// writeCounts starts a file that has lines for transitions.
func (w *writer) writeCounts(out *bufio.Writer, lines int) {
	if w.isMDP() {
		fmt.Fprintln(out, w.States, w.choiceCount(), lines)
	} else {
		fmt.Fprintln(out, w.States, lines)
	}
}

func (w *writer) writeTransition(out *bufio.Writer, state, choice int, to int32, value, action string) {
	line := append(strconv.AppendInt(out.AvailableBuffer(), int64(state), 10), ' ')
	if w.isMDP() {
		line = append(strconv.AppendInt(line, int64(choice), 10), ' ')
	}
	line = append(append(strconv.AppendInt(line, int64(to), 10), ' '), value...)
	if action != "" {
		line = append(append(line, ' '), action...)
	}
	_, _ = out.Write(append(line, '\n'))
}

func (w *writer) writeTransitions(out *bufio.Writer) {
	w.writeCounts(out, w.Transitions())
	for state := range w.States {
		for number, choice := range w.choices(state) {
			for i, chance := range w.chances(choice.Row) {
				w.writeTransition(out, state, number, choice.Row[i].To, chance, choice.Name)
			}
		}
	}
}

func (w *writer) writeLabels(out *bufio.Writer) {
	w.writeNotes(out, "#")
	declared := make([]string, len(w.Labels))
	for i, label := range w.Labels {
		declared[i] = fmt.Sprintf("%d=%q", i, label.Name)
	}
	fmt.Fprintln(out, strings.Join(declared, " "))
	for state := range w.States {
		numbers := ""
		for i, label := range w.Labels {
			if label.Holds(state) {
				numbers += " " + strconv.Itoa(i)
			}
		}
		if numbers != "" {
			fmt.Fprintf(out, "%d:%s\n", state, numbers)
		}
	}
}

func (w *writer) writeVariables(out *bufio.Writer) {
	variables := w.Variables
	if len(variables) == 0 {
		variables = []prism.ListedVariable{{Name: stateVariable, Value: func(state int) int64 { return int64(state) }}}
	}
	items := make([]string, len(variables))
	for i, variable := range variables {
		items[i] = variable.Name
	}
	fmt.Fprintf(out, "(%s)\n", strings.Join(items, ","))
	for state := range w.States {
		for i, variable := range variables {
			if value := variable.Value(state); variable.IsBool {
				items[i] = strconv.FormatBool(value != 0)
			} else {
				items[i] = strconv.FormatInt(value, 10)
			}
		}
		fmt.Fprintf(out, "%d:(%s)\n", state, strings.Join(items, ","))
	}
}

func writeRewardName(out *bufio.Writer, name, kind string) {
	if name != "" {
		fmt.Fprintf(out, "# Reward structure %q\n# %s rewards\n", name, kind)
	}
}

func (w *writer) writeStateRewards(out *bufio.Writer, reward prism.ListedReward) {
	lines := 0
	for state := range w.States {
		if w.earned(reward.State, state) != model.Zero {
			lines++
		}
	}
	writeRewardName(out, reward.Name, "State")
	fmt.Fprintln(out, w.States, lines)
	for state := range w.States {
		if amount := w.earned(reward.State, state); amount != model.Zero {
			fmt.Fprintln(out, state, w.number(amount))
		}
	}
}

// eachEarning visits the choices that earn some of a structure's transition rewards.
func (w *writer) eachEarning(structure int, visit func(state, number int, row []model.Edge, amount model.Fraction)) {
	for state := 0; state < w.States && (w.isMDP() || w.Rewards[structure].Step != nil); state++ {
		for number, choice := range w.choices(state) {
			if amount := w.stepReward(structure, state, choice); amount != model.Zero {
				visit(state, number, choice.Row, amount)
			}
		}
	}
}

func (w *writer) stepLines(structure int) (lines int) {
	w.eachEarning(structure, func(_, _ int, row []model.Edge, _ model.Fraction) { lines += len(row) })
	return lines
}

// writeStepRewards gives every transition of a row the mean reward of its step.
func (w *writer) writeStepRewards(out *bufio.Writer, structure int) {
	writeRewardName(out, w.Rewards[structure].Name, "Transition")
	w.writeCounts(out, w.stepLines(structure))
	w.eachEarning(structure, func(state, number int, row []model.Edge, amount model.Fraction) {
		for _, edge := range row {
			w.writeTransition(out, state, number, edge.To, w.number(amount), "")
		}
	})
}
