package plot

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"fates/internal/document"
	"fates/internal/prose"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	margin     vg.Length = 10
	labelSize  vg.Length = 11
	titleSize  vg.Length = 13
	legendLine vg.Length = 16
	legendKey  vg.Length = 28

	longestLabel = 26
)

var (
	paper    = color.White
	gridGrey = color.Gray{Y: 0xdd}
	// palette is Okabe and Ito's, which colour-blind readers can tell apart,
	// with grey for their yellow, which fades on white.
	palette = [...]color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0x56, 0xb4, 0xe9, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0x99, 0x99, 0x99, 0xff},
	}
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func labelStyle() text.Style {
	return text.Style{Color: color.Black, Font: sans(labelSize), Handler: plot.DefaultTextHandler}
}

// shownSeries are those that the chart has room and styles for.
func (c *chart) shownSeries() []document.Series {
	if c.Kind == document.BarChart {
		return c.Series[:min(len(c.Series), len(palette))]
	}
	return c.Series[:min(len(c.Series), document.MostSeries)]
}

// heading is the title, which says if anything was left out.
func (c *chart) heading(width vg.Length) string {
	title := shortened(c.Title, 120)
	if shown := len(c.shownSeries()); shown < len(c.Series) {
		title += " (first " + strconv.Itoa(shown) + " of " + strconv.Itoa(len(c.Series)) + ")"
	}
	if shown := len(c.shownCategories()); shown < len(c.Categories) && c.Kind == document.BarChart {
		title += " (first " + strconv.Itoa(shown) + " of " + strconv.Itoa(len(c.Categories)) + " rows)"
	}
	const letterWidth = titleSize * 0.56
	return strings.Join(document.Wrap(title, int(width/letterWidth)), "\n")
}

func (c *chart) height(width vg.Length) vg.Length {
	const axisAndMargins, body vg.Length = 70, 210
	width -= 2 * margin
	_, legendRows := c.legendShape(width)
	height := axisAndMargins + vg.Length(legendRows+1+strings.Count(c.heading(width), "\n"))*legendLine
	if c.Kind == document.BarChart {
		return height + max(vg.Length(len(c.shownCategories()))*c.groupHeight(), 3*legendLine)
	}
	if c.Kind == document.HeatMap {
		return height + min(vg.Length(len(c.Rows))*2*legendLine, 1.5*body)
	}
	return height + body
}

func (c *chart) draw(canvas draw.Canvas) error {
	p := c.frame(canvas.Size().X)
	var keys [][]plot.Thumbnailer
	var err error
	switch c.Kind {
	case document.BarChart:
		keys, err = c.addBars(p)
	case document.HeatMap:
		keys = c.addCells(p)
	default:
		keys, err = c.addCurves(p)
	}
	if err != nil {
		return err
	}
	columns, rows := c.legendShape(canvas.Size().X)
	legend := canvas
	legend.Max.Y = legend.Min.Y + vg.Length(rows)*legendLine
	canvas.Min.Y = legend.Max.Y + margin/2
	p.Draw(canvas)
	if rows > 0 {
		c.drawLegend(legend, columns, keys)
	}
	return nil
}

// frame makes the title, axes and grid.
func (c *chart) frame(width vg.Length) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = c.heading(width), sans(titleSize), margin
	along, value := &p.X, &p.Y
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = gridGrey, nil
	if c.Kind == document.BarChart {
		along, value = value, along
		grid.Horizontal.Color, grid.Vertical.Color = nil, gridGrey
	}
	along.Label.Text, value.Label.Text = shortened(c.XLabel, 2*longestLabel), shortened(c.YLabel, longestLabel+10)
	along.Tick.Marker, value.Tick.Marker = roundTicks{whole: c.wholeX()}, roundTicks{percent: c.Chances}
	for _, axis := range []*plot.Axis{along, value} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans(labelSize), sans(labelSize), margin/2
	}
	p.Add(grid)
	return p
}

func (c *chart) wholeX() bool {
	for _, s := range c.Series {
		for _, x := range s.X {
			if x != math.Trunc(x) {
				return false
			}
		}
	}
	return true
}

// legendShape lays the series' names out below the chart, where they hide nothing.
func (c *chart) legendShape(width vg.Length) (columns, rows int) {
	shown := c.shownSeries()
	if len(shown) < 2 && c.Kind != document.HeatMap {
		return 0, 0
	}
	columns = min(len(shown), max(1, int(width/c.legendStep())))
	return columns, (len(shown) + columns - 1) / columns
}

func (c *chart) legendStep() vg.Length {
	var longest vg.Length
	for _, s := range c.shownSeries() {
		longest = max(longest, labelStyle().Width(legendName(s)))
	}
	return longest + legendKey + 2*margin
}

func legendName(s document.Series) string { return shortened(s.Name, 2*longestLabel) }

func (c *chart) drawLegend(canvas draw.Canvas, columns int, keys [][]plot.Thumbnailer) {
	step := c.legendStep()
	canvas.Min.X += max(0, canvas.Size().X-vg.Length(columns)*step+2*margin) / 2
	for i, s := range c.shownSeries() {
		place := canvas
		place.Min.X += vg.Length(i%columns) * step
		place.Max.Y -= vg.Length(i/columns) * legendLine
		legend := plot.NewLegend()
		legend.Top, legend.Left, legend.ThumbnailWidth, legend.TextStyle.Font = true, true, legendKey, sans(labelSize)
		legend.Add(legendName(s), keys[i]...)
		legend.Draw(place)
	}
}

// shortened makes users' text fit for a label.
func shortened(label string, most int) string {
	letters := []rune(prose.PrintableLine(label))
	if len(letters) <= most {
		return string(letters)
	}
	return string(letters[:most-1]) + "…"
}

// roundTicks marks an axis in steps of 1, 2 or 5 times a power of ten.
type roundTicks struct{ whole, percent bool }

func (t roundTicks) Ticks(low, high float64) []plot.Tick {
	mostTicks := 8
	if t.whole && max(-low, high) < 100 {
		mostTicks = 12 // their labels are short
	}
	least := (high - low) / float64(mostTicks)
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= least {
			step = factor * power
		}
	}
	if t.whole {
		step = max(step, 1)
	}
	const rounding = 1e-9 // must not cost an end its tick
	var ticks []plot.Tick
	for i := range mostTicks + 1 {
		if at := (math.Ceil(low/step-rounding) + float64(i)) * step; at <= high+rounding*step {
			ticks = append(ticks, plot.Tick{Value: min(max(at, low), high), Label: t.label(at)})
		}
	}
	return ticks
}

func (t roundTicks) label(at float64) string {
	const digits = 12 // hides the floats' own rounding
	if t.percent {
		return strconv.FormatFloat(100*at, 'g', digits, 64) + "%"
	}
	return strconv.FormatFloat(at, 'g', digits, 64)
}
