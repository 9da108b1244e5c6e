package sheet

// What people put round a table: titles, notes, totals and remarks.

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"fates/model/input"
)

// isTitle tells a title with a comma in it from a header, which is as wide as the table or names its rows.
func isTitle(above row, body []row) bool {
	return (above.filled() < len(body) || above.filled() == 1) &&
		!slices.ContainsFunc(body, func(r row) bool { return slices.Contains(above.cells, r.cells[r.first()]) }) &&
		(len(body) > 1 || body[0].filled() > 1)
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

// dropTotals leaves out a last column of sums and a last row of them, whatever their headings.
// One alone could as well be a state's, so it goes only if that makes the table square.
func (t *table) dropTotals() {
	start, rows := t.left, len(t.body)
	if t.isNamed {
		start++
	}
	columns, last := t.right-start, t.right-1
	hasColumn := columns > 2 && !slices.ContainsFunc(t.body, func(r row) bool { return r.last() != last || !endsInItsSum(r.cells[start:t.right]) })
	hasRow := rows > 2 && (t.isNamed || hasColumn)
	for column := start; hasRow && column <= last; column++ {
		hasRow = endsInItsSum(columnOf(t.body, column))
	}
	both := hasColumn && hasRow && rows == columns
	if both || hasRow && rows == columns+1 {
		t.warn(t.at(t.body[rows-1].line), "this row has the sums of the others, so it is left out")
		t.body = t.body[:rows-1]
	}
	if both || hasColumn && columns == rows+1 {
		t.warn(t.atCell(t.body[0], last), "this column has the sums of the others, so it is left out")
		t.dropLastColumn()
	}
}

func endsInItsSum(cells []string) bool {
	var sum, last, rounding float64
	for _, cell := range cells {
		value, _ := input.Number(strings.Replace(cell, ",", ".", 1))
		sum += last
		if last, _ = cmp.Or(value, new(big.Rat)).Float64(); last != math.Round(last) {
			rounding = 0.02
		}
	}
	return math.Abs(sum-last) <= rounding*last
}

// dropRemarks leaves out a last column of words, if the table is wide enough without it.
func (t *table) dropRemarks() {
	if t.header == nil || t.header.filled() <= len(t.body) || t.header.last() <= t.left+len(t.body) {
		return
	}
	if last := t.header.last(); t.right <= last+1 && wordsIn(t.body, last) != nil {
		t.warn(t.atCell(*t.header, last), "this column has no number, so it is left out")
		t.right = last + 1
		t.dropLastColumn()
	}
}

// dropLastColumn copies the rows, which other layouts share. It leaves each its first cell.
func (t *table) dropLastColumn() {
	cut := func(r row) row { return row{r.line, r.cells[:max(min(t.right-1, len(r.cells)), r.first()+1)]} }
	if t.body = slices.Clone(t.body); t.header != nil {
		t.header = new(cut(*t.header))
	}
	for i, r := range t.body {
		t.body[i] = cut(r)
	}
	t.right--
}

// wordsIn lists the filled cells of a column, unless one is a number.
func wordsIn(rows []row, column int) (words []string) {
	for _, r := range rows {
		if cell := r.cell(column); isNumber(cell) {
			return nil
		} else if cell != "" {
			words = append(words, cell)
		}
	}
	return words
}

// namesFirst clears a label such as "From" beside the names, and moves those to the front if they stand among the cells.
func namesFirst(header *row, body []row) {
	front := min(header.first(), slices.MinFunc(body, func(a, b row) int { return a.first() - b.first() }).first())
	if len(body) > 1 && len(wordsIn(body, front)) == 1 && len(wordsIn(body, front+1)) == len(body) {
		for _, r := range body {
			r.cells[front] = ""
		}
		return
	}
	for column := front + 1; wordsIn(body, front) == nil && column <= max(header.last(), body[0].last()); column++ {
		if words := wordsIn(body, column); len(words) == len(body) && slices.Contains(header.cells, words[0]) {
			header.moveCell(column, front)
			for i := range body {
				body[i].moveCell(column, front)
			}
		}
	}
}

func (r *row) moveCell(from, to int) {
	r.cells = append(r.cells, make([]string, max(from+1-len(r.cells), 0))...)
	moved := r.cells[from]
	r.cells = slices.Insert(slices.Delete(r.cells, from, from+1), to, moved)
}
