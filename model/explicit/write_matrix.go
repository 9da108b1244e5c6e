package explicit

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/internal/prose"
	"fates/model"
	"fates/model/prism"
)

// matrixWriter puts the start first, since a matrix has no other way to show it.
type matrixWriter struct {
	*writer
	start int
}

func exportMatrix(listing *prism.Listing, path, extension string, exact bool) ([]File, []string, error) {
	if listing.Choices != nil {
		for state := range listing.States {
			if len(listing.Choices(state)) > 1 {
				return nil, nil, fmt.Errorf("%s has choices, which a matrix cannot hold; export it as .pm, .tra or .drn", listing.Name)
			}
		}
	}
	w := matrixWriter{newWriter(listing, exact), listing.Initial[0]}
	if len(listing.Initial) > 1 {
		w.warnf("a matrix has one start, so runs will start in the first of the %d initial states", len(listing.Initial))
	}
	if slices.ContainsFunc(listing.Rewards, func(reward prism.ListedReward) bool { return reward.State != nil || reward.Step != nil }) {
		w.warnf("a matrix has no rewards, so they are left out")
	}
	write := func(out *bufio.Writer) { w.writeSheet(out, map[string]rune{".csv": ',', ".tsv": '\t'}[extension]) }
	if extension == ".mtx" {
		if write = w.writeMarket; exact {
			w.warnf("other programs read no fractions in a .mtx file; for them, write decimals")
		}
		if w.start > 0 {
			w.warnf("the start is written as state 1, so the states before it are each numbered one higher")
		}
	}
	return []File{file(path, write)}, w.warnings, nil
}

// stateAt gives the states in the order written, and placeOf is its inverse.
func (w matrixWriter) stateAt(place int) int {
	switch {
	case place == 0:
		return w.start
	case place <= w.start:
		return place - 1
	}
	return place
}

func (w matrixWriter) placeOf(state int32) int {
	switch {
	case int(state) == w.start:
		return 0
	case int(state) < w.start:
		return int(state) + 1
	}
	return int(state)
}

// eachCell visits the transitions by place, row after row.
func (w matrixWriter) eachCell(visit func(from, to int, chance string)) {
	for from := range w.States {
		row := w.choices(w.stateAt(from))[0].Row
		for i, chance := range w.chances(row) {
			visit(from, w.placeOf(row[i].To), chance)
		}
	}
}

// names are by place, and all differ. An absorbing state is named by its labels, so that it keeps its outcome.
func (w matrixWriter) names() []string {
	names, uses := make([]string, w.States), map[string]int{}
	for place := range names {
		state := w.stateAt(place)
		var labels []string
		for i := 0; i < len(w.Labels) && w.IsAbsorbing(state); i++ {
			if w.Labels[i].Holds(state) {
				labels = append(labels, cmp.Or(w.FullNames[w.Labels[i].Name], w.Labels[i].Name))
			}
		}
		name := strings.Join(labels, "+")
		if name == "" && w.StateName != nil {
			name = w.StateName(state)
		}
		name = cmp.Or(strings.TrimSpace(prose.Inert(name)), strconv.Itoa(place+1))
		for base := name; uses[name] > 0; {
			uses[base]++
			name = fmt.Sprintf("%s (%d)", base, uses[base])
		}
		names[place], uses[name] = name, 1
	}
	return names
}

// isSquare prefers a table, unless it would be large and mostly empty, or a cell would have two chances.
func (w matrixWriter) isSquare() bool {
	const smallTable, leastFill = 100, 4
	for state := 0; w.FindState == nil && state < w.States; state++ {
		row := w.choices(state)[0].Row
		if len(slices.CompactFunc(slices.Clone(row), func(a, b model.Edge) bool { return a.To == b.To })) < len(row) {
			return false
		}
	}
	return w.States <= smallTable || w.States*w.States <= leastFill*w.Transitions()
}

func (w matrixWriter) writeSheet(out *bufio.Writer, separator rune) {
	records, names := csv.NewWriter(out), w.names()
	defer records.Flush()
	write := func(cells ...string) { _ = records.Write(cells) } // out keeps the error
	if records.Comma = separator; !w.isSquare() {
		write("from", "to", "probability")
		w.eachCell(func(from, to int, chance string) { write(names[from], names[to], chance) })
		return
	}
	write(append([]string{""}, names...)...)
	for from, name := range names {
		cells, row := slices.Repeat([]string{"0"}, 1+len(names)), w.choices(w.stateAt(from))[0].Row
		for i, chance := range w.chances(row) {
			cells[1+w.placeOf(row[i].To)] = chance
		}
		cells[0] = name
		write(cells...)
	}
}

func (w matrixWriter) writeMarket(out *bufio.Writer) {
	fmt.Fprint(out, "%%MatrixMarket matrix coordinate real general\n% Exported by fates\n")
	for place, name := range w.names() {
		if name != strconv.Itoa(place+1) {
			fmt.Fprintf(out, "%% %d is %s\n", place+1, strconv.QuoteToASCII(name))
		}
	}
	fmt.Fprintln(out, w.States, w.States, w.Transitions())
	w.eachCell(func(from, to int, chance string) { fmt.Fprintln(out, from+1, to+1, chance) })
}
