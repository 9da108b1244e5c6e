package sheet

import (
	"encoding/csv"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fates/internal/files"
	"fates/model/input"
)

const (
	maxLineBytes = 16 << 20
	cellBytes    = 16 // beside its text
)

// row is a line that has some filled cell.
type row struct {
	line  int
	cells []string
}

func isFilled(cell string) bool { return cell != "" }

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// first and last are the columns of the outermost filled cells.
func (r row) first() int { return slices.IndexFunc(r.cells, isFilled) }

func (r row) last() int {
	column := len(r.cells) - 1
	for column > 0 && r.cells[column] == "" {
		column--
	}
	return column
}

func (r row) filled() int  { return count(r.cells, isFilled) }
func (r row) numbers() int { return count(r.cells, isNumber) }

// hasCells reports whether a row has a number that is not just its name.
func (r row) hasCells() bool {
	return slices.ContainsFunc(r.cells[r.first()+1:], isNumber) || r.filled() == 1 && r.numbers() == 1
}

func count(cells []string, holds func(string) bool) (n int) {
	for _, cell := range cells {
		if holds(cell) {
			n++
		}
	}
	return n
}

// isNumber takes in 1,000, which is a number whichever it is.
func isNumber(text string) bool {
	_, err := input.Number(strings.Replace(text, ",", ".", 1))
	return err == nil
}

// isWhole takes in 2.0, as pandas writes a 2 that has been beside a gap.
func isWhole(text string) bool {
	digits, zeros, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return digits != "" && strings.Trim(digits, "0123456789") == "" && strings.Trim(zeros, "0") == ""
}

// nameOf takes off the apostrophe that keeps a spreadsheet from running a name as a formula.
func nameOf(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.ContainsRune("=+-@", rune(cell[1])) {
		cell = cell[1:]
	}
	return strings.Clone(norm.NFC.String(cell))
}

// loosely is a name without what programs change in passing it on: letter case, R's dots for spaces, and the end of 2.0.
func loosely(name string) string {
	if isWhole(name) {
		name, _, _ = strings.Cut(name, ".")
	}
	return strings.ToLower(strings.ReplaceAll(name, ".", " "))
}

// each streams the rows until visit has had enough.
func (s *Sheet) each(separator rune, visit func(row) (more bool, err error)) error {
	file, err := s.Folder.Open(s.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := files.NewLines(s.Path, file, maxLineBytes)
	records := csv.NewReader(lines)
	records.Comma, records.TrimLeadingSpace = separator, separator != '\t'
	records.FieldsPerRecord, records.LazyQuotes = -1, true // so the only error is the end
	for cells, err := records.Read(); err == nil; cells, err = records.Read() {
		for i, cell := range cells {
			if cells[i] = strings.TrimSpace(strings.TrimSuffix(cell, "\x1a")); strings.Contains(cell, "\x00") {
				return s.at(0).Errorf("this is not a text file; if it is a workbook, save its sheet as CSV")
			}
		}
		line, _ := records.FieldPos(0)
		if r := (row{line, cells}); r.first() >= 0 {
			if more, err := visit(r); err != nil || !more {
				return err
			}
		}
		if s.Room.IsFull() {
			return s.Room.Refusal(s.Path)
		}
	}
	s.Warnings = lines.Warnings()
	return lines.Err()
}

// rows reads so many rows, or all if that is negative.
func (s *Sheet) rows(separator rune, most int) (rows []row, err error) {
	err = s.each(separator, func(r row) (bool, error) {
		for _, cell := range r.cells {
			if most < 0 {
				s.Room.Take(cellBytes + len(cell))
			}
		}
		rows = append(rows, r)
		return len(rows) != most, nil
	})
	return rows, err
}

// splitsDecimals recognises "0,9 0,1" as commas leave it.
func splitsDecimals(r row) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool {
		parts := strings.Fields(cell)
		return len(parts) == 2 && count(parts, isWhole) == 2
	}) && r.numbers() > 0 && r.numbers() <= 2
}

// chooseSeparator takes the one that sets the most numbers apart in the first rows, which it returns.
// A comma may be a decimal mark and a space may be anywhere, so they come last.
func (s *Sheet) chooseSeparator(sampled int) (head []row, err error) {
	const mostLookedAt = 50
	best := -1
	for _, separator := range "\t;, " {
		if separator == ' ' && best > 0 && !slices.ContainsFunc(head, splitsDecimals) {
			break
		}
		rows, err := s.rows(separator, sampled)
		if err != nil {
			return nil, err
		}
		numbers := 0
		for _, r := range rows {
			if len(r.cells) > 1 {
				numbers += count(r.cells[r.first():][:min(mostLookedAt, len(r.cells)-r.first())], isNumber)
			}
		}
		if numbers > best || numbers == best && best > 0 && separator == ' ' {
			best, head, s.Separator = numbers, rows, separator
		}
	}
	if len(head) == 0 {
		return nil, s.at(0).Errorf("the file is empty")
	}
	return head, nil
}
