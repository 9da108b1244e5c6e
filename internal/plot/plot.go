// Package plot draws the charts of a document.
package plot

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fates/internal/document"
	"fates/internal/prose"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const plotWidth vg.Length = 520

const (
	pngResolution  = 192
	mostPlotCharts = 12
)

// chart is one on its way to a canvas.
type chart document.Chart

// Inline draws a chart as an element of an HTML page.
func Inline(c *document.Chart) (template.HTML, error) {
	const width = 400 // keeps the labels readable when it is shrunk to a phone
	picture, err := drawSVG(width, (*chart)(c))
	_, element, _ := strings.Cut(picture, "<svg")
	return template.HTML("<svg" + element), err // vgsvg escapes its text
}

// Write draws a document's charts, one below another, as SVG or PNG according to the extension
// of the file name. It adds to the document's warnings if a PNG cannot show some label.
func Write(w io.Writer, d *document.Document, fileName string) error {
	image := strings.ToLower(strings.TrimPrefix(filepath.Ext(fileName), "."))
	var charts []*chart
	for _, c := range d.Charts() {
		charts = append(charts, (*chart)(&c))
	}
	switch {
	case len(charts) == 0:
		return errors.New("this result has nothing to plot")
	case len(charts) > mostPlotCharts:
		return fmt.Errorf("a plot holds at most %d charts, and this result has %d", mostPlotCharts, len(charts))
	case image == "svg":
		text, err := drawSVG(plotWidth, charts...)
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		return err
	case image == "png":
		if label, found := undrawable(charts); found {
			d.Warn(fmt.Sprintf("a PNG has no letters for some of %q; an SVG uses the reader's fonts", label))
		}
		canvas := vgimg.NewWith(vgimg.UseWH(plotWidth, heightOf(plotWidth, charts)), vgimg.UseDPI(pngResolution))
		if err := drawCharts(draw.New(canvas), charts); err != nil {
			return err
		}
		_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
		return err
	}
	return fmt.Errorf("unknown kind of picture %q; choose svg or png", image)
}

// undrawable finds a label with a character that the built-in font lacks.
func undrawable(charts []*chart) (label string, found bool) {
	face := font.DefaultCache.Lookup(sans(labelSize), labelSize).Face
	isMissing := func(r rune) bool {
		glyph, err := face.GlyphIndex(nil, r)
		return err != nil || glyph == 0
	}
	for _, c := range charts {
		labels := slices.Concat(c.Categories, c.Rows)
		for _, s := range c.Series {
			labels = append(labels, s.Name)
		}
		for _, label := range append(labels, c.Title, c.XLabel, c.YLabel) {
			if strings.ContainsFunc(prose.PrintableLine(label), isMissing) {
				return label, true
			}
		}
	}
	return "", false
}

func drawSVG(width vg.Length, charts ...*chart) (string, error) {
	canvas := vgsvg.New(width, heightOf(width, charts))
	if err := drawCharts(draw.New(canvas), charts); err != nil {
		return "", err
	}
	var text bytes.Buffer
	if _, err := canvas.WriteTo(&text); err != nil {
		return "", err
	}
	// The labels were measured in Liberation Sans, which has the widths of Arial.
	family := regexp.MustCompile(`style="font-family:[^;"]*`)
	return family.ReplaceAllString(text.String(), `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif`), nil
}

func heightOf(width vg.Length, charts []*chart) vg.Length {
	var height vg.Length
	for _, c := range charts {
		height += c.height(width)
	}
	return height
}

func drawCharts(canvas draw.Canvas, charts []*chart) error {
	canvas.SetColor(paper)
	canvas.Fill(canvas.Path())
	for _, c := range charts {
		area := canvas
		area.Min.Y = area.Max.Y - c.height(area.Size().X)
		if err := c.draw(draw.Crop(area, margin, -margin, margin, -margin)); err != nil {
			return err
		}
		canvas.Max.Y = area.Min.Y
	}
	return nil
}
