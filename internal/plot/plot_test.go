package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"fates/compare"
	"fates/internal/document"
	"fates/internal/prose"
)

const hostileName = "=1+1|<b>&\"*x*\x1b[31m\u009b\u202e\nend"

// svgText gives the labels of a well-formed picture.
func svgText(t *testing.T, c document.Chart) []string {
	t.Helper()
	picture, err := drawSVG(plotWidth, (*chart)(&c))
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return labels
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			labels = append(labels, string(text))
		}
	}
}

var kinds = []document.ChartKind{document.BarChart, document.LineChart, document.Histogram}

func TestSVGKeepsNamesAsText(t *testing.T) {
	name := hostileName
	points := []document.Series{{Name: name, X: []float64{1, 2}, Y: []float64{0.5, math.NaN()}}, {Name: "other"}}
	for _, kind := range kinds {
		c := document.Chart{Kind: kind, Title: name, XLabel: name, YLabel: name, Categories: []string{name, ""}, Series: points}
		if labels := svgText(t, c); !slices.Contains(labels, prose.PrintableLine(name)) {
			t.Errorf("the labels are %q", labels)
		}
	}
}

func TestChartsOfAwkwardValuesAreDrawn(t *testing.T) {
	for _, y := range [][]float64{nil, {0}, {1}, {1e-320, 0}, {math.Inf(1), math.NaN()}, {-3, 1e299}} {
		for _, kind := range kinds {
			c := document.Chart{Kind: kind, YLabel: "Chance", Categories: []string{"a", "b"}[:len(y)],
				Series: []document.Series{{X: []float64{7, 7}[:len(y)], Y: y}}}
			if labels := svgText(t, c); !slices.Contains(labels, "Chance") || slices.Contains(labels, "NaN") {
				t.Errorf("%v as kind %d has the labels %q", y, kind, labels)
			}
		}
	}
}

func TestTicksAreRoundAndReachBothEnds(t *testing.T) {
	var labels []string
	for _, tick := range (roundTicks{}).Ticks(0.3, 0.6) {
		labels = append(labels, tick.Label)
	}
	if got := strings.Join(labels, " "); got != "0.3 0.35 0.4 0.45 0.5 0.55 0.6" {
		t.Errorf("got %s", got)
	}
}

func TestPNGDecodes(t *testing.T) {
	var picture bytes.Buffer
	d := document.Solve(&compare.Answer{Model: hostileName, Outcomes: []compare.Outcome{{Name: hostileName}}}, document.Precision{})
	if err := Write(&picture, d, "a.PNG"); err != nil {
		t.Fatal(err)
	}
	if image, err := png.Decode(&picture); err != nil || image.Bounds().Dx() < 1000 {
		t.Errorf("got %v", err)
	}
}
