package document

// Chart is a picture of a table. It is only a sketch, so it holds floats.
type Chart struct {
	Kind           ChartKind
	Title          string
	XLabel, YLabel string   // for bars, XLabel names the categories
	Categories     []string // for bars
	Series         []Series
	Chances        bool     // y is from 0 to 1, and is shown in percent
	Rows           []string // for a heat map, whose Categories are its columns
	pageOnly       bool     // in the HTML page, but not in a plot file
}

// ChartKind is how a Chart is drawn.
type ChartKind uint8

// The kinds of Chart.
const (
	BarChart  ChartKind = iota // a group of bars for each category
	LineChart                  // a line for each series
	Histogram                  // a bar at each whole x; outlines, for several series
	HeatMap                    // a colour for each series, in the cells whose column and row are its X and Y
)

// MostSeries is how many lines a chart has room and styles for.
const MostSeries = 24

// Series is one line, or one bar of each group.
type Series struct {
	Name   string
	X      []float64 // not for bars
	Y      []float64 // NaN and infinities are left out; see plotted
	Labels []string  // for bars: written at their ends, if given
}

// Charts are those for a plot file.
func (d *Document) Charts() (charts []Chart) {
	for _, s := range d.sections {
		if s.chart != nil && !s.chart.pageOnly {
			titled := *s.chart
			titled.Title += d.settings
			charts = append(charts, titled)
		}
	}
	return charts
}
