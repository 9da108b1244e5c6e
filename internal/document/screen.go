package document

import (
	"encoding/json"
	"math"
	"slices"

	"fates/internal/prose"
)

// role lets the page give a section a look of its own, or put it a click deeper.
type role string

const (
	endingsRole  role = "endings"
	meansRole    role = "means"
	optionsRole  role = "options"
	worthRole    role = "worth"
	strategyRole role = "strategy"
	rulesRole    role = "rules"
	changesRole  role = "changes"
	proofRole    role = "proof"
)

// The most that a browser lays out without a pause.
const (
	mostRowsOnScreen    = 1000
	mostNumbersOnScreen = 300
)

// mostRowsWithThinEnds keeps a long table from opening on rows that hardly ever happen.
const mostRowsWithThinEnds = 100

// Screen is a Document as the page lays it out. Every figure is text, so the page rounds nothing.
type Screen struct {
	Sections []screenSection `json:"sections"`
	// Numbers are the first rows of the CSV, and MoreNumbers counts the rest.
	Numbers     []screenNumber `json:"numbers"`
	MoreNumbers int            `json:"moreNumbers"`
}

type screenSection struct {
	Role  role         `json:"role"`
	Title string       `json:"title"`
	Text  []string     `json:"text"`
	Code  string       `json:"code"`
	Table *screenTable `json:"table"`
	Chart *screenChart `json:"chart"`
	Notes []string     `json:"notes"`
}

type screenTable struct {
	Columns []screenColumn `json:"columns"`
	Rows    [][]screenCell `json:"rows"`
}

type screenColumn struct {
	Heading   string `json:"heading"`
	IsNumeric bool   `json:"isNumeric"`
	IsBar     bool   `json:"isBar"`
}

type screenCell struct {
	Text  string  `json:"text"`
	Share float64 `json:"share,omitempty"`
}

type screenNumber struct {
	Variant string `json:"variant"`
	jsonNamed
}

type screenChart struct {
	Kind       string         `json:"kind"`
	Title      string         `json:"title"`
	XLabel     string         `json:"xLabel"`
	YLabel     string         `json:"yLabel"`
	Categories []string       `json:"categories"`
	Rows       []string       `json:"rows"`
	IsChance   bool           `json:"isChance"`
	Series     []screenSeries `json:"series"`
}

type screenSeries struct {
	Name   string       `json:"name"`
	X      []coordinate `json:"x"`
	Y      []coordinate `json:"y"`
	Labels []string     `json:"labels"`
}

// coordinate is null in JSON where there is nothing to draw.
type coordinate float64

func (c coordinate) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(c)) || math.IsInf(float64(c), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(c))
}

// Screen gives few digits in its tables, unless fractions were asked for.
func (d *Document) Screen() Screen {
	screen := Screen{Sections: []screenSection{}, Numbers: []screenNumber{}}
	for _, s := range d.sections {
		screen.Sections = append(screen.Sections, s.onScreen(d.precision))
	}
	if d.screenCharts != nil {
		for _, chart := range d.screenCharts() {
			screen.Sections = append(screen.Sections, section{chart: chart}.onScreen(d.precision))
		}
	}
	d.eachRecord(func(r record) {
		if len(screen.Numbers) == mostNumbersOnScreen {
			screen.MoreNumbers++
			return
		}
		named := jsonNamed{prose.PrintableLine(r.name), d.numberOf(r, prose.PrintableLine)}
		screen.Numbers = append(screen.Numbers, screenNumber{prose.PrintableLine(r.variant), named})
	})
	return screen
}

func (s section) onScreen(p Precision) screenSection {
	out := screenSection{
		Role: s.role, Title: prose.PrintableLine(s.title), Text: printableLines(s.text), Code: prose.Printable(s.verbatim), Notes: printableLines(s.notes),
	}
	if s.chart != nil {
		out.Chart = s.chart.onScreen()
	}
	if s.table == nil {
		return out
	}
	shown := *s.table
	if thin := shown.thinHead + shown.thinTail; thin > 0 && thin < len(shown.rows) && len(shown.rows) > mostRowsWithThinEnds {
		shown.rows = shown.rows[shown.thinHead : len(shown.rows)-shown.thinTail]
		out.Notes = append(out.Notes, "This leaves out "+counted(thin, "very unlikely row")+" at the ends, which the CSV has.")
	}
	if more := len(shown.rows) - mostRowsOnScreen; more > 0 {
		shown.rows = shown.rows[:mostRowsOnScreen]
		out.Notes = append(out.Notes, "The table goes on for "+counted(more, "more row")+", which the CSV has.")
	}
	if !p.Exact {
		shown.columns, shown.rows = slices.Clone(shown.columns), each(shown.rows, inFewDigits)
		shown.passHeadingsOn()
	}
	g := shown.grid(p, true)
	out.Table = &screenTable{Rows: make([][]screenCell, g.rows())}
	for _, col := range g.columns {
		out.Table.Columns = append(out.Table.Columns, screenColumn{col.heading, col.numeric || col.fraction, col.bar})
		for r, e := range col.entries {
			out.Table.Rows[r] = append(out.Table.Rows[r], screenCell{e.text, e.share})
		}
	}
	for _, n := range g.inFull {
		out.Notes = append(out.Notes, n.label+": "+n.text)
	}
	return out
}

// inFewDigits shortens the numbers of a row, and leaves out one that a percentage follows. Wide bounds stay as they are.
func inFewDigits(row []cell) []cell {
	row = slices.Clone(row)
	for c, full := range row {
		switch {
		case full.style == changeStyle && isWholeFigure(full.number):
			if row[c] = figureCell(roundFigure(full.number)); full.number.Float64() > 0 {
				row[c].text = "+" + row[c].text
			}
		case full.style != numberStyle && full.style != briefStyle:
		case c+1 < len(row) && row[c+1].style == percentStyle:
			row[c] = cell{}
		case full.number.Holds(briefDigits):
			row[c] = figureCell(roundFigure(full.number))
		}
	}
	return row
}

// passHeadingsOn lets percentages keep the heading of the numbers that they have replaced, which says what they are of.
func (t *table) passHeadingsOn() {
	for c := 1; c < len(t.columns); c++ {
		isKept := func(row []cell) bool { return c-1 < len(row) && (row[c-1].style != textStyle || row[c-1].text != "") }
		if t.columns[c].heading == "Percent" && !slices.ContainsFunc(t.rows, isKept) {
			t.columns[c].heading = t.columns[c-1].heading
		}
	}
}

func (c *Chart) onScreen() *screenChart {
	coordinates := func(values []float64) []coordinate {
		return list(each(values, func(value float64) coordinate { return coordinate(value) }))
	}
	return &screenChart{
		Kind:  [...]string{BarChart: "bars", LineChart: "lines", Histogram: "histogram", HeatMap: "map"}[c.Kind],
		Title: prose.PrintableLine(c.Title), XLabel: prose.PrintableLine(c.XLabel), YLabel: prose.PrintableLine(c.YLabel),
		Categories: printableLines(c.Categories), Rows: printableLines(c.Rows), IsChance: c.Chances,
		Series: list(each(c.Series, func(s Series) screenSeries {
			return screenSeries{prose.PrintableLine(s.Name), coordinates(s.X), coordinates(s.Y), list(s.Labels)}
		})),
	}
}
