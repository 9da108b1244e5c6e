package document

import (
	"fmt"
	"strconv"
	"strings"

	"fates/compare/validate"
)

type jsonValidation struct {
	Model        string            `json:"model"`
	Source       string            `json:"source"`
	Seed         *uint64           `json:"seed,omitempty"`
	Pass         bool              `json:"pass"`
	TooFewRuns   bool              `json:"too_few_runs"`
	Runs         int64             `json:"runs"`
	Unfinished   int64             `json:"unfinished_runs"`
	Alpha        float64           `json:"alpha"`
	IllegalTotal int64             `json:"illegal_total"`
	Illegal      []jsonIllegal     `json:"illegal"`
	Faults       []jsonFault       `json:"faults"`
	Checks       []jsonCheck       `json:"checks"`
	Sensitivity  []jsonSensitivity `json:"sensitivity"`
	Explanations []jsonDiagnosis   `json:"explanations"`
	Departure    string            `json:"departure,omitempty"`
}

type jsonIllegal struct {
	Run    int64  `json:"run"`
	Line   int64  `json:"line"`
	Card   int    `json:"card"`
	Reason string `json:"reason"`
	Text   string `json:"text"`
}

type jsonFault struct {
	Kind     string      `json:"kind"`
	Runs     int64       `json:"runs"`
	Shortest jsonIllegal `json:"shortest"`
}

type jsonCheck struct {
	Name   string  `json:"name"`
	P      float64 `json:"p"`
	Pass   bool    `json:"pass"`
	Detail string  `json:"detail"`
}

type jsonSensitivity struct {
	What     string  `json:"what"`
	Size     float64 `json:"size"`
	Relative bool    `json:"relative"`
}

type jsonDiagnosis struct {
	Set       []string       `json:"set"`
	Estimates []jsonEstimate `json:"estimates"`
}

type jsonEstimate struct {
	Key      string     `json:"key"`
	Value    float64    `json:"value"`
	Interval [2]float64 `json:"interval"`
	Level    float64    `json:"level"`
}

func validation(r *validate.Report) jsonValidation {
	return jsonValidation{
		Model: r.Model, Source: r.Source, Seed: r.Seed, Pass: r.Pass, TooFewRuns: r.TooFewRuns, Runs: r.Runs, Alpha: r.Alpha,
		IllegalTotal: r.IllegalRuns, Unfinished: r.UnfinishedRuns, Departure: r.Departure,
		Illegal: each(r.Illegal, func(run validate.Illegal) jsonIllegal { return jsonIllegal(run) }),
		Faults:  each(r.Faults, func(f validate.Fault) jsonFault { return jsonFault{f.Kind, f.Runs, jsonIllegal(f.Shortest)} }),
		Checks:  each(r.Checks, func(c validate.Check) jsonCheck { return jsonCheck{c.Name, tidyFloat(c.P), c.Pass, c.Detail} }),
		Sensitivity: each(r.Sensitivity, func(s validate.Sensitivity) jsonSensitivity {
			return jsonSensitivity{s.What, tidyFloat(s.Size), s.Relative}
		}),
		Explanations: each(r.Explanations, func(e validate.Explanation) jsonDiagnosis {
			return jsonDiagnosis{e.Set, each(e.Estimates, func(e validate.Estimate) jsonEstimate {
				value, interval := tidyEstimate(e.Value, e.Low, e.High)
				return jsonEstimate{e.Key, value, interval, validate.EstimateLevel}
			})}
		}),
	}
}

func validationRecords(r *validate.Report) []record {
	var records []record
	add := func(name, text string) { records = append(records, record{variant: r.Model, name: name, text: text}) }
	add("pass", strconv.FormatBool(r.Pass))
	add("runs", strconv.FormatInt(r.Runs, 10))
	add("illegal runs", strconv.FormatInt(r.IllegalRuns, 10))
	for _, fault := range r.Faults {
		add("illegal: "+fault.Kind, strconv.FormatInt(fault.Runs, 10))
	}
	for _, check := range r.Checks {
		add("p: "+check.Name, shortFloat(check.P))
	}
	for i, explanation := range r.Explanations {
		add(fmt.Sprintf("explanation %d", i+1), strings.Join(explanation.Set, " "))
	}
	add("too few runs", strconv.FormatBool(r.TooFewRuns))
	add("unfinished runs", strconv.FormatInt(r.UnfinishedRuns, 10))
	if r.Departure != "" {
		add("departure", r.Departure)
	}
	return records
}
