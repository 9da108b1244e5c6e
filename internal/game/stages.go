package game

import (
	"fmt"
	"math/big"
	"strings"

	"fates/internal/shown"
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
	rests, reader, listed := map[string]*Game{}, newReader(f.program), 0
	for taken := range len(pieces) + 1 {
		if f.after[taken] == nil || f.straddled[taken] {
			continue
		}
		if len(stages) > maxStages {
			return nil, fmt.Errorf("the run is past the limit of %d lines that can be explained", maxStages)
		}
		stage := Stage{Line: strings.Join(pieces[listed:taken], ", "), RunChance: new(big.Rat), Variables: variablesOf(reader, f.after[taken]), Ended: true}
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
		stages, listed = append(stages, stage), taken
	}
	return stages, nil
}

// variablesOf lists the values that each variable may have.
func variablesOf(r *reader, possibilities []possibility) (variables []input.Setting) {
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
		variables[i].Value = shown.Values(values[variable.Key])
	}
	return variables
}
