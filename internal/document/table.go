package document

import (
	"slices"
	"strconv"

	"fates/internal/prose"
	"fates/solver"
)

// table is rows of cells under headings. The renderers align its numbers, fit
// it to the page, and list below it the numbers too long for a cell.
type table struct {
	columns []column
	rows    [][]cell // a short row ends in empty cells
	// thinHead and thinTail count the rows at either end whose chances are too small to see.
	thinHead, thinTail int
	keys               int // how many leading columns name a row; zero means one
}

type column struct {
	heading  string
	prose    bool // its text may be wrapped
	attached bool // it stays beside the column before, if the table is split
}

// newTable makes a table whose columns are never wrapped.
func newTable(headings ...string) *table {
	t := &table{}
	t.addColumns(headings...)
	return t
}

func (t *table) addColumns(headings ...string) {
	for _, heading := range headings {
		t.columns = append(t.columns, column{heading: heading})
	}
}

func (t *table) addProseColumn(heading string) {
	t.columns = append(t.columns, column{heading: heading, prose: true})
}

func (t *table) add(cells ...cell) { t.rows = append(t.rows, cells) }

// cell is one entry of a table. The zero cell is empty.
type cell struct {
	style  cellStyle
	text   string
	number solver.Number
	share  float64
}

type cellStyle uint8

const (
	textStyle cellStyle = iota
	figureStyle
	numberStyle
	briefStyle
	percentStyle
	oneInStyle
	changeStyle
	pointsStyle
	barStyle
)

// textCell is words, aligned left.
func textCell(text string) cell { return cell{text: text} }

// figureCell is a number already written, aligned on its decimal point.
func figureCell(text string) cell { return cell{style: figureStyle, text: text} }

// wholeCell is a whole number with no separators, such as a score.
func wholeCell[N int | int64](n N) cell { return figureCell(strconv.FormatInt(int64(n), 10)) }

// countCell is a whole number with separators: 1,000,000.
func countCell[N int | int64](n N) cell { return figureCell(grouped(n)) }

// numberCell has the document's digits, and its fraction if they are asked for.
func numberCell(n solver.Number) cell { return cell{style: numberStyle, number: n} }

// briefCell is a number to two decimals, or three digits if it is small: 5.38.
func briefCell(n solver.Number) cell { return cell{style: briefStyle, number: n} }

// percentCell is a chance, to two decimals, or two digits if it is small: 24.91%.
func percentCell(chance solver.Number) cell { return cell{style: percentStyle, number: chance} }

// oneInCell is a chance as "1 in 4.01".
func oneInCell(chance solver.Number) cell { return cell{style: oneInStyle, number: chance} }

// changeCell is a difference with its sign: +0.12.
func changeCell(change solver.Number) cell { return cell{style: changeStyle, number: change} }

// pointsCell is a difference of chances in percentage points: +1.81.
func pointsCell(change solver.Number) cell { return cell{style: pointsStyle, number: change} }

// barCell is a bar that fills this share, from 0 to 1, of the room left over.
func barCell(share float64) cell { return cell{style: barStyle, share: share} }

// grid is a table with its numbers written out, as every renderer needs it.
type grid struct {
	columns []gridColumn
	keys    int
	inFull  []longNumber
}

type gridColumn struct {
	column
	entries  []entry
	numeric  bool
	bar      bool
	fraction bool // it holds the fractions of the column before
}

// entry is a written cell.
type entry struct {
	text    string
	numeric bool
	share   float64
}

// longNumber is a number too long for its cell.
type longNumber struct{ label, text string }

const longestFractionInCell = 25

// grid writes out the cells. Short fractions get a column beside their
// decimals if fractionsBeside; all others are listed in full.
func (t *table) grid(p Precision, fractionsBeside bool) *grid {
	g := &grid{keys: min(max(t.keys, 1), len(t.columns))}
	for c := range t.columns {
		g.columns = append(g.columns, t.writeColumn(c, p))
	}
	written, several := slices.Clone(g.columns), t.numberColumns() > 1
	added := 0
	for c, col := range written {
		fractions, longest := t.fractions(c, p)
		if longest > 0 && longest <= longestFractionInCell && fractionsBeside {
			added++
			g.columns = slices.Insert(g.columns, c+added, gridColumn{column: column{heading: "Fraction", attached: true}, entries: fractions, fraction: true})
			fractions = nil
		}
		for r, row := range t.rows {
			if c >= len(row) || row[c].style != numberStyle {
				continue
			}
			var full []string
			if text, cut := longDecimal(row[c].number, p); cut {
				full = append(full, text)
			}
			if fractions != nil && fractions[r].text != "" && fractions[r].text != col.entries[r].text {
				full = append(full, fractions[r].text)
			}
			for _, text := range full {
				g.inFull = append(g.inFull, longNumber{g.label(written, r, c, several), text})
			}
		}
	}
	g.columns = append(g.columns[:g.keys], slices.DeleteFunc(g.columns[g.keys:], gridColumn.isBlank)...)
	return g
}

func (c gridColumn) isBlank() bool {
	return len(c.entries) > 0 && !slices.ContainsFunc(c.entries, func(e entry) bool { return e.text != "" || e.share > 0 })
}

func (t *table) writeColumn(c int, p Precision) gridColumn {
	col := gridColumn{column: t.columns[c], entries: make([]entry, len(t.rows))}
	col.heading = prose.PrintableLine(col.heading)
	for r, row := range t.rows {
		if c < len(row) {
			col.entries[r] = row[c].write(p)
			col.numeric = col.numeric || col.entries[r].numeric
			col.bar = col.bar || row[c].style == barStyle
		}
	}
	return col
}

func (t *table) numberColumns() int {
	count := 0
	for c := range t.columns {
		if slices.ContainsFunc(t.rows, func(row []cell) bool { return c < len(row) && row[c].style == numberStyle }) {
			count++
		}
	}
	return count
}

// fractions gives the fractions of a column, if asked for, and the longest's length.
func (t *table) fractions(c int, p Precision) (entries []entry, longest int) {
	if !p.Exact {
		return nil, 0
	}
	entries = make([]entry, len(t.rows))
	for r, row := range t.rows {
		if c < len(row) && row[c].style == numberStyle {
			entries[r].text = fraction(row[c].number)
			longest = max(longest, len(entries[r].text))
		}
	}
	return entries, longest
}

// label names a cell by its row's keys and, among several columns, its heading.
func (g *grid) label(columns []gridColumn, r, c int, several bool) string {
	label := ""
	for k, key := range columns[:g.keys] {
		if k > 0 {
			label += ", "
		}
		if key.numeric && key.heading != "" {
			label += key.heading + " "
		}
		label += key.entries[r].text
	}
	if several {
		label += " (" + columns[c].heading + ")"
	}
	return label
}

func (g *grid) rows() int {
	if len(g.columns) == 0 {
		return 0
	}
	return len(g.columns[0].entries)
}

func (g *grid) hasHeadings() bool {
	return slices.ContainsFunc(g.columns, func(c gridColumn) bool { return c.heading != "" && !c.fraction })
}

func (c cell) write(p Precision) entry {
	var text string
	switch c.style {
	case textStyle:
		return entry{text: prose.PrintableLine(c.text)}
	case barStyle:
		if !(c.share > 0) { // NaN too
			return entry{}
		}
		return entry{share: min(c.share, 1)}
	case oneInStyle:
		return entry{text: oneIn(c.number)}
	case figureStyle:
		text = prose.PrintableLine(c.text)
	case numberStyle:
		text = shortDecimal(c.number, p)
	case briefStyle:
		text = brief(c.number)
	case percentStyle:
		text = percent(c.number)
	case changeStyle:
		text = change(c.number)
	case pointsStyle:
		text = change(hundredfold(c.number))
	}
	return entry{text: text, numeric: true}
}
