package report

// chart is a picture of a table. It is only a sketch, so it holds floats.
type chart struct {
	kind           chartKind
	title          string
	xLabel, yLabel string   // for bars, xLabel names the categories
	categories     []string // for bars
	series         []series
	chances        bool // y is from 0 to 1, and is shown in percent
	pageOnly       bool // in the HTML page, but not in a plot file
}

type chartKind uint8

const (
	barChart  chartKind = iota // a group of bars for each category
	lineChart                  // a line for each series
	histogram                  // a bar at each whole x; outlines, for several series
)

type series struct {
	name   string
	x      []float64 // not for bars
	y      []float64 // NaN and infinities are left out; see plotted
	labels []string  // for bars: written at their ends, if given
}
