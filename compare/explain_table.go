package compare

import (
	"context"

	"fates/internal/kind"
	"fates/internal/shown"
	"fates/model"
	"fates/model/input"
	"fates/solver"
)

// explainTable follows the rows of a run, and takes each for a line.
func (v *Variant) explainTable(ctx context.Context, tabled kind.Tabled, table string, options solver.Options) (*Explanation, error) {
	form, err := tabled.Table()
	if err != nil {
		return nil, err
	}
	rows, warnings, err := form.Stages(table, maxExplainedCards)
	if err != nil {
		return nil, err
	}
	stages := make([]kind.Stage, len(rows))
	for i, row := range rows {
		stages[i] = kind.Stage{Line: row.Line, RunChance: row.RunChance, Ended: row.Ended, Rest: midRun{v.source(), row.Rest}}
		for _, column := range form.Columns {
			if values := row.Hidden[column.Name]; values != nil {
				stages[i].Variables = append(stages[i].Variables, input.Setting{Key: column.Name, Value: shown.Values(values)})
			}
		}
	}
	explanation, err := v.explainStages(ctx, stages, options)
	if explanation != nil {
		explanation.IsTable, explanation.Warnings = true, append(explanation.Warnings, warnings...)
	}
	return explanation, err
}

// midRun is a source with a later start, and no abilities.
type midRun struct {
	kind.Source
	rest model.Model
}

func (m midRun) Model() (model.Model, error) { return m.rest, nil }
