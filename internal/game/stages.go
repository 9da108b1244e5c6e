package game

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fates/model/input"
)

// maxStages limits a run that is explained, since each of its lines takes a solve.
const maxStages = 200

// Stage is how a run stands after a line.
type Stage struct {
	Line string
	// RunChance is that of all the lines so far.
	RunChance *big.Rat
	Variables []input.Setting
	Ended     bool
	// Rest is the game from there. Stages that stand alike share one.
	Rest *Game
}

// Stages follows a trace from the top of the file, which is the first stage.
func (g *Game) Stages(trace string) (stages []Stage, err error) {
	pieces := split(trace)
	c, f, err := g.following(pieces)
	if err != nil {
		return nil, err
	}
	rests, reader, shown := map[string]*Game{}, newReader(f.program), 0
	for taken := range len(pieces) + 1 {
		if f.after[taken] == nil || f.straddled[taken] {
			continue
		}
		if len(stages) > maxStages {
			return nil, fmt.Errorf("the run is past the limit of %d lines that can be explained", maxStages)
		}
		stage := Stage{Line: strings.Join(pieces[shown:taken], ", "), RunChance: new(big.Rat), Variables: variablesOf(reader, f.after[taken]), Ended: true}
		for _, possible := range f.after[taken] {
			stage.RunChance.Add(stage.RunChance, possible.Weight)
			stage.Ended = stage.Ended && f.program.HasEnded(possible.moment)
		}
		key := fmt.Sprint(f.after[taken][0].moment)
		if len(f.after[taken]) > 1 {
			key = fmt.Sprint(taken)
		}
		if rests[key] == nil {
			if rests[key], err = c.startingAfter(f, taken); err != nil {
				return nil, err
			}
			rests[key].goal = g.goal
		}
		stage.Rest = rests[key]
		stages, shown = append(stages, stage), taken
	}
	return stages, nil
}

// variablesOf lists the values that each variable may have.
func variablesOf(r *reader, possibilities []possibility) (variables []input.Setting) {
	const most = 3
	values := map[string][]string{}
	for _, possible := range possibilities {
		for _, variable := range r.variables(r.paused(possible.moment), true) {
			if values[variable.Key] == nil {
				variables = append(variables, input.Setting{Key: variable.Key})
			}
			values[variable.Key] = append(values[variable.Key], variable.Value)
		}
	}
	for i, variable := range variables {
		own := slices.Compact(slices.SortedFunc(slices.Values(values[variable.Key]), byValue))
		if variables[i].Value = strings.Join(own, " or "); len(own) > most {
			variables[i].Value = own[0] + " to " + own[len(own)-1]
		}
	}
	return variables
}

// byValue sorts numbers by size, and before any other text.
func byValue(a, b string) int {
	x, notX := input.Number(a)
	y, notY := input.Number(b)
	switch {
	case notX == nil && notY == nil:
		return cmp.Or(x.Cmp(y), strings.Compare(a, b))
	case notX == nil:
		return -1
	case notY == nil:
		return 1
	}
	return strings.Compare(a, b)
}
