package document

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fates/compare"
	"fates/compare/sim"
	"fates/internal/binomial"
	"fates/internal/option"
	"fates/model"
	"fates/solver"
)

const intervalLevel = 0.95

// A sampled is one outcome of a simulation. Its chance is nil if that is not known.
type sampled struct {
	name                 string
	count                int64
	frequency, low, high float64
	chance               *solver.Number
}

// Simulate shows the frequencies of a simulation beside the exact chances in
// the answer, which may list no outcomes if the model could not be solved.
func Simulate(result *sim.Result, answer *compare.Answer, p Precision, names option.Spellings) *Document {
	if result == nil || answer == nil {
		return &Document{err: errUnsolved}
	}
	outcomes := sampledOutcomes(result, answer)
	d := &Document{
		title:     "Simulation of " + answer.Model,
		precision: p,
		payload:   func() any { return p.simulation(result, answer, outcomes) },
	}
	s := sampledSection(answer.Model, outcomes)
	s.text = []string{fmt.Sprintf("%s with %s %d.", counted(result.Runs, "run"), names.Of(option.Seed), result.Seed)}
	if answer.Best != nil {
		s.text = append(s.text, playsBest(answer.Best))
	}
	d.add(s)
	if goal := result.Goal; goal != nil && answer.Best != nil {
		d.add(goalSection(goal, answer.Best))
	}
	for _, o := range outcomes {
		frequency, interval := tidyEstimate(o.frequency, o.low, o.high)
		d.records = append(d.records,
			record{variant: answer.Model, name: o.name + " (count)", number: wholeNumber(o.count)},
			record{variant: answer.Model, name: o.name + " (frequency)", text: plainFloat(frequency)},
			record{variant: answer.Model, name: o.name + " (95% interval, low)", text: plainFloat(interval[0])},
			record{variant: answer.Model, name: o.name + " (95% interval, high)", text: plainFloat(interval[1])})
		if o.chance != nil {
			d.records = append(d.records, record{variant: answer.Model, name: o.name, number: *o.chance})
		}
	}
	if goal := result.Goal; goal != nil && answer.Best != nil {
		name := "best " + answer.Best.Goal
		d.records = append(d.records,
			record{variant: answer.Model, name: name + " (sample mean)", text: shortFloat(goal.Value)},
			record{variant: answer.Model, name: name + " (standard error)", text: shortFloat(goal.StandardError)},
			record{variant: answer.Model, name: name, number: answer.Best.Number})
	}
	d.Warn(slices.Concat(answer.Warnings, result.Warnings)...)
	return d
}

func sampledOutcomes(result *sim.Result, answer *compare.Answer) []sampled {
	var outcomes []sampled
	unlisted := map[string]int64{}
	for _, count := range result.Outcomes {
		unlisted[count.Name] = count.Runs
	}
	add := func(name string, chance *solver.Number) {
		o := sampled{name: name, count: unlisted[name], frequency: float64(unlisted[name]) / float64(result.Runs), chance: chance}
		o.low, o.high = binomial.Interval(o.count, result.Runs, intervalLevel)
		outcomes = append(outcomes, o)
		delete(unlisted, name)
	}
	var endless *solver.Number // a run that never ends is one that is cut off
	for i, outcome := range answer.Outcomes {
		if outcome.Name == model.Endless {
			endless = &answer.Outcomes[i].Number
		} else {
			add(outcome.Name, &answer.Outcomes[i].Number)
		}
	}
	for _, count := range result.Outcomes {
		if unlisted[count.Name] > 0 && count.Name != sim.Unfinished {
			add(count.Name, nil)
		}
	}
	if endless != nil || unlisted[sim.Unfinished] > 0 {
		add(sim.Unfinished, endless)
	}
	return outcomes
}

func sampledSection(name string, outcomes []sampled) section {
	t := newTable("Ending", "Runs", "Frequency", "95% interval", "Exact chance")
	bars := &Chart{Kind: BarChart, Title: "Simulated and exact: " + name, XLabel: "Ending", YLabel: "Chance", Chances: true,
		Series: []Series{{Name: "simulated"}, {Name: "exact"}}}
	notes := []string{"The intervals are Clopper-Pearson. A right simulator leaves up to 1 exact chance in 20 outside its interval."}
	places := placesFor(outcomes)
	for _, o := range outcomes {
		row := []cell{textCell(o.name), countCell(o.count), figureCell(strconv.FormatFloat(o.frequency, 'f', places, 64)),
			textCell(outward(o.low, o.high, places))}
		exact := math.NaN()
		if o.chance != nil {
			row, exact = append(row, numberCell(*o.chance)), plotted(*o.chance)
			if o.name == sim.Unfinished {
				notes = append(notes, "Beside unfinished stands the chance that a run never ends.")
			}
		}
		if o.name == sim.Unfinished && o.count > 0 {
			notes = append(notes, "An unfinished run might yet have had any ending, so the frequencies and intervals of the others may be too low by up to that share.")
		}
		t.add(row...)
		bars.Categories = append(bars.Categories, o.name)
		bars.Series[0].Y, bars.Series[1].Y = append(bars.Series[0].Y, o.frequency), append(bars.Series[1].Y, exact)
	}
	return section{table: t, chart: bars, notes: notes}
}

func goalSection(goal *sim.Mean, best *compare.Best) section {
	places := briefPlaces
	if goal.StandardError > 0 {
		places = max(0, 1-int(math.Floor(math.Log10(goal.StandardError))))
	}
	t := newTable("", "Sample mean", "Standard error", "Best value")
	t.add(textCell("The goal"), figureCell(strconv.FormatFloat(goal.Value, 'f', places, 64)),
		figureCell(strconv.FormatFloat(goal.StandardError, 'f', places, 64)), numberCell(best.Number))
	return section{table: t}
}

// placesFor gives the narrowest interval a digit or two of its own.
func placesFor(outcomes []sampled) int {
	narrowest := 0.01
	for _, o := range outcomes {
		narrowest = min(narrowest, o.high-o.low)
	}
	return 1 + int(math.Ceil(-math.Log10(narrowest)))
}

// outward writes an interval so that rounding does not narrow it.
func outward(low, high float64, places int) string {
	scale := math.Pow10(places)
	return fmt.Sprintf("%.*f to %.*f", places, math.Floor(low*scale)/scale, places, math.Ceil(high*scale)/scale)
}

// tidyDigits leave out the last bits, which differ between machines.
const tidyDigits = 9

func shortFloat(value float64) string { return strconv.FormatFloat(value, 'g', tidyDigits, 64) }

func tidyFloat(value float64) float64 { return roundedTo(tidyDigits, value) }

func roundedTo(digits int, value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // reads what was just written
	return rounded
}

func plainFloat(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) }

// tidyEstimate is tidyFloat for a value and its interval. That is rounded outward, and
// keeps more digits where it is narrow, as it is near 1 after many runs.
func tidyEstimate(value, low, high float64) (float64, [2]float64) {
	digits := min(max(tidyDigits, 3+int(math.Ceil(math.Log10(high/(high-low))))), 15)
	away := func(end, direction float64) float64 {
		nearest := roundedTo(digits, end)
		if (nearest-end)*direction >= 0 {
			return nearest
		}
		return roundedTo(digits, nearest+direction*math.Pow10(int(math.Floor(math.Log10(end)))+1-digits))
	}
	return roundedTo(digits, value), [2]float64{away(low, -1), away(high, +1)}
}

type jsonSimulation struct {
	Model    string           `json:"model"`
	Runs     int64            `json:"runs"`
	Seed     uint64           `json:"seed"`
	Level    float64          `json:"level"`
	Outcomes []jsonSampled    `json:"outcomes"`
	Goal     *jsonSampledGoal `json:"goal,omitempty"`
}

type jsonSampledGoal struct {
	Name          string     `json:"name"`
	Mean          float64    `json:"mean"`
	StandardError float64    `json:"standard_error"`
	Best          jsonNumber `json:"best"`
}

type jsonSampled struct {
	Name      string      `json:"name"`
	Count     int64       `json:"count"`
	Frequency float64     `json:"frequency"`
	Interval  [2]float64  `json:"interval"`
	Chance    *jsonNumber `json:"chance,omitempty"`
}

func (p Precision) simulation(result *sim.Result, answer *compare.Answer, outcomes []sampled) jsonSimulation {
	var goal *jsonSampledGoal
	if result.Goal != nil && answer.Best != nil {
		goal = &jsonSampledGoal{answer.Best.Goal, tidyFloat(result.Goal.Value), tidyFloat(result.Goal.StandardError), p.number(answer.Best.Number)}
	}
	return jsonSimulation{answer.Model, result.Runs, result.Seed, intervalLevel, each(outcomes, func(o sampled) jsonSampled {
		_, interval := tidyEstimate(o.frequency, o.low, o.high)
		return jsonSampled{o.name, o.count, o.frequency, interval, p.optional(o.chance)}
	}), goal}
}
