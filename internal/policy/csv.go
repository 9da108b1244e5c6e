package policy

import (
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"fates/internal/prose"
)

// WriteCSV writes a row for each position. A variable's cell is empty where it does not tell positions apart.
func WriteCSV(ctx context.Context, w io.Writer, tables []*Table, digits int) error {
	var names []string
	for _, t := range tables {
		for _, f := range t.Features {
			if !slices.Contains(names, f.Name) {
				names = append(names, f.Name)
			}
		}
	}
	out := csv.NewWriter(w)
	if err := out.Write(slices.Concat([]string{"at line", "made by"}, inert(names), []string{"best choice", "tied with", "is reached", "is proven", "worth from", "worth to"})); err != nil {
		return err
	}
	for _, t := range tables {
		row := make([]string, 2+len(names))
		if row[0], row[1] = strconv.Itoa(t.Line), "player"; t.IsRival {
			row[1] = "rival"
		}
		values := make([][]string, len(t.Features))
		for f, feature := range t.Features {
			values[f] = inert(feature.Values)
		}
		for _, position := range t.inOrder() {
			for f, feature := range t.Features {
				row[2+slices.Index(names, feature.Name)] = values[f][feature.Of[position]]
			}
			if err := out.Write(append(row, t.verdict(int(position), digits)...)); err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

// inOrder sorts the positions by their features, the first foremost.
func (t *Table) inOrder() []int32 {
	positions := make([]int32, len(t.Choices))
	for i := range positions {
		positions[i] = int32(i)
	}
	for f := range slices.Backward(t.Features) {
		positions, _, _ = t.Features[f].group(positions)
	}
	return positions
}

func (t *Table) verdict(position, digits int) []string {
	chosen := t.Options[t.Choices[position]]
	var tied []string
	var lower, upper string
	for _, option := range t.Weigh(position) {
		if option.Name == chosen && lower == "" {
			_, lower, upper = option.Worth.Decimal(digits)
		} else if option.Tied {
			tied = append(tied, option.Name)
		}
	}
	return []string{prose.Inert(chosen), prose.Inert(strings.Join(tied, "; ")), strconv.FormatBool(t.Reached[position]), strconv.FormatBool(!t.Unproven[position]), lower, upper}
}

func inert(texts []string) (cells []string) {
	for _, text := range texts {
		cells = append(cells, prose.Inert(text))
	}
	return cells
}
