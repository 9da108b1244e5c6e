package plot

import (
	"image/color"
	"strconv"

	"fates/internal/document"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// addCells draws a heat map. Its values are names, so gonum's, which grades numbers, does not serve.
func (c *chart) addCells(p *plot.Plot) (keys [][]plot.Thumbnailer) {
	for i, s := range c.shownSeries() {
		layer := cells{s, palette[i%len(palette)]}
		for range i / len(palette) { // each time round the palette is paler
			layer.color = color.RGBA{layer.color.R/2 + 0x7f, layer.color.G/2 + 0x7f, layer.color.B/2 + 0x7f, 0xff}
		}
		p.Add(layer)
		keys = append(keys, []plot.Thumbnailer{layer})
	}
	labelCells(&p.X, c.Categories, func(label string) vg.Length { return labelStyle().Width(label) + margin }, 300)
	labelCells(&p.Y, c.Rows, func(string) vg.Length { return legendLine }, 280)
	return keys
}

// labelCells names as many cells as have room, at a round step, and on round numbers if it can.
func labelCells(axis *plot.Axis, names []string, size func(label string) vg.Length, room vg.Length) {
	var widest vg.Length
	for _, name := range names {
		widest = max(widest, size(shortened(name, longestLabel)))
	}
	step := 1
	for _, step = range []int{1, 2, 5, 10, 20, 50, 100} {
		if vg.Length(len(names)/step)*widest <= room {
			break
		}
	}
	second, _ := strconv.Atoi(names[min(1, len(names)-1)]) // a score often skips 1; and 0 will do for a name
	var ticks plot.ConstantTicks
	for at := ((1-second)%step + step) % step; at < len(names); at += step {
		ticks = append(ticks, plot.Tick{Value: float64(at), Label: shortened(names[at], longestLabel)})
	}
	axis.Tick.Marker, axis.Min, axis.Max, axis.Padding = ticks, -0.5, float64(len(names))-0.5, 0
}

// cells are those of one colour, row by row.
type cells struct {
	document.Series
	color color.RGBA
}

// Plot fills one path, so that no seams show between the cells.
func (c cells) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&canvas)
	var path vg.Path
	for first, last := 0, 0; first < len(c.X); first = last + 1 {
		for last = first; last+1 < len(c.X) && c.Y[last+1] == c.Y[first] && c.X[last+1] == c.X[last]+1; {
			last++
		}
		path = append(path, vg.Rectangle{
			Min: vg.Point{X: x(c.X[first] - 0.5), Y: y(c.Y[first] - 0.5)}, Max: vg.Point{X: x(c.X[last] + 0.5), Y: y(c.Y[first] + 0.5)},
		}.Path()...)
	}
	canvas.SetColor(c.color)
	canvas.Fill(path)
}

func (c cells) Thumbnail(canvas *draw.Canvas) {
	canvas.SetColor(c.color)
	canvas.Fill(canvas.Path())
}
