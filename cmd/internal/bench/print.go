//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
	"gonum.org/v1/gonum/stat"
)

func printContests(w io.Writer, results []contestResult) error {
	var rows [][]string
	var groups []group
	ratios := map[group][]float64{}
	for _, r := range results {
		row := []string{r.name, seconds(r.ours.wall), megabytes(r.ours.peakBytes)}
		switch aim := fmt.Sprint(r.aim); {
		case r.skipped != "":
			row = append(row, r.skipped, "", "", "", aim, "")
		case r.unfinished:
			row = append(row, r.engine, "over "+seconds(r.theirs.wall), "", "over "+times(r.ratio()), aim, verdict(r.ratio() >= r.aim)+"; no answer to compare")
		default:
			row = append(row, r.engine, seconds(r.theirs.wall), megabytes(r.theirs.peakBytes), times(r.ratio()), aim, verdict(r.ratio() >= r.aim))
		}
		if rows = append(rows, row); r.group.name != "" && r.skipped == "" {
			if ratios[r.group] = append(ratios[r.group], r.ratio()); len(ratios[r.group]) == 2 {
				groups = append(groups, r.group)
			}
		}
	}
	for _, g := range groups {
		mean := stat.GeometricMean(ratios[g], nil)
		rows = append(rows, []string{fmt.Sprintf("geometric mean of %d %s", len(ratios[g]), g.name), "", "", "", "", "", times(mean), fmt.Sprint(g.aim), verdict(mean >= g.aim)})
	}
	return printTable(w, []string{"work", "fates", "memory", "peer", "its time", "its memory", "ratio", "aim", "verdict"}, rows)
}

// printScaling shows the cost of a transition at sizes about ten times apart.
func (b bench) printScaling(ctx context.Context, w io.Writer) error {
	var rows [][]string
	for _, work := range []chainWork{crowds(4, 20), crowds(6, 15), crowds(5, 20), crowds(6, 20), nand(40, 1), nand(60, 2)} {
		c := b.chainContest(work)
		if !exists(c.model) {
			continue
		}
		run, err := timeMedian(ctx, slices.Concat([]string{b.fates}, c.args), b.patience)
		if err != nil {
			return err
		}
		_, transitions, err := b.answer(ctx, c.args)
		if err != nil {
			return err
		}
		rows = append(rows, []string{
			c.name, fmt.Sprint(transitions), seconds(run.wall), megabytes(run.peakBytes),
			fmt.Sprint(run.wall.Nanoseconds() / int64(transitions)), fmt.Sprint(run.peakBytes / int64(transitions)),
		})
	}
	return printTable(w, []string{"chain", "transitions", "time", "memory", "ns each", "bytes each"}, rows)
}

func printTable(w io.Writer, header []string, rows [][]string) error {
	if len(rows) == 0 {
		return nil
	}
	table := tablewriter.NewTable(w, tablewriter.WithRenderer(renderer.NewMarkdown()), tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAlignment(tw.AlignLeft), tablewriter.WithRowAlignment(tw.AlignLeft))
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return err
	}
	if err := table.Render(); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w)
	return err
}

func seconds(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Second:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.3g s", d.Seconds())
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}

func times(ratio float64) string {
	if ratio < 10 {
		return fmt.Sprintf("%#.2g", ratio)
	}
	return fmt.Sprintf("%.0f", ratio)
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
