package sheet

// What people put round a table: titles, notes, totals and remarks.

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"fates/model/input"
)

// isTitle tells a title with a comma in it from a header, which is as wide as the table or names its rows.
func isTitle(above row, body []row) bool {
	return (above.filled() < len(body) || above.filled() == 1) &&
		!slices.ContainsFunc(body, func(r row) bool { return slices.Contains(above.cells, r.cells[r.first()]) }) &&
		!(len(body) == 1 && body[0].filled() == 1)
}

// withoutNotes drops the words below a table.
func withoutNotes(body []row, header *row) []row {
	for end := len(body) - 1; end > 0; end-- {
		r := body[end]
		if slices.ContainsFunc(r.cells, isNumber) || header != nil && slices.Contains(header.cells, r.cells[r.first()]) {
			break
		}
		if r.filled() == 1 || r.line > body[end-1].line+1 {
			body = body[:end]
		}
	}
	return body
}

// withoutTotals drops a last column of sums, and a last row of them. A state may be called Total, so the first sum is checked.
func withoutTotals(header *row, body []row) []row {
	isTotal := func(cell string) bool {
		return slices.Contains([]string{"total", "sum", "grand-total", "row-total", "row-sum", "all", "σ"}, input.Fold(cell))
	}
	if column := header.last(); isTotal(header.cells[column]) && header.filled() > 1 && body[0].last() == column && endsInItsSum(body[0].cells[:column+1], header.first()) {
		header.cells = header.cells[:column]
		for i := range body {
			body[i].cells = body[i].cells[:min(column, len(body[i].cells))]
		}
		body = slices.DeleteFunc(body, func(r row) bool { return r.first() < 0 })
	}
	if last := body[len(body)-1]; len(body) > 1 && isTotal(last.cells[last.first()]) && !slices.ContainsFunc(header.cells, isTotal) {
		return body[:len(body)-1]
	}
	return body
}

func endsInItsSum(cells []string, first int) bool {
	const rounding = 0.02
	var sum, last float64
	for _, cell := range cells[first:] {
		value, _ := input.Number(strings.Replace(cell, ",", ".", 1))
		sum += last
		last, _ = cmp.Or(value, new(big.Rat)).Float64()
	}
	// Were it a state's column, a row of chances would sum to 1 with it.
	return sum > 0 && max(sum-last, last-sum) <= rounding*last && max(sum+last-1, 1-sum-last) > rounding
}

// withoutRemarks moves the names to the front, if they stand among the cells, and drops a last column of other words.
func withoutRemarks(header *row, body []row) {
	wordsOf := func(column int) (words []string) {
		for _, r := range body {
			if cell := r.cell(column); isNumber(cell) {
				return nil
			} else if cell != "" {
				words = append(words, cell)
			}
		}
		return words
	}
	front := min(header.first(), body[0].first())
	for column := front + 1; wordsOf(front) == nil && column <= max(header.last(), body[0].last()); column++ {
		if words := wordsOf(column); len(words) == len(body) && slices.Contains(header.cells, words[0]) {
			header.moveCell(column, front)
			for i := range body {
				body[i].moveCell(column, front)
			}
		}
	}
	if last := header.last(); last > front+len(body) && header.filled() > len(body) && wordsOf(last) != nil {
		header.cells = header.cells[:last]
		for i, r := range body {
			body[i].cells = r.cells[:max(min(last, len(r.cells)), r.first()+1)]
		}
	}
}

func (r *row) moveCell(from, to int) {
	cells := append(r.cells, make([]string, max(from+1-len(r.cells), 0))...)
	moved := cells[from]
	r.cells = slices.Insert(slices.Delete(cells, from, from+1), to, moved)
}
