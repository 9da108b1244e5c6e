package prism

import (
	"math"
	"strings"

	"fates/model"
	"fates/model/prism/internal/expr"
)

// Growing names the variables that seem to run away in a part of the plan's chain, or is empty. They have no range, they are
// past any number that the model or the properties may hold them to, and no others reach new extremes in the later half of the part.
func (p *Plan) Growing(part *model.Chain) string {
	m, hasCommands := p.whole.engine.(*machine)
	if !hasCommands {
		return ""
	}
	var names []string
	horizon, nearest := max(m.read.Horizon, p.read.Horizon), math.Inf(1)
	for _, variable := range m.variables {
		least, most := extremes(variable, part, part.States()/2)
		lower, higher := extremes(variable, part, part.States())
		if lower == least && higher == most {
			horizon = max(horizon, -least, most)
			continue
		}
		if variable.Low != math.MinInt32 || variable.High != math.MaxInt32 {
			return ""
		}
		if lower < least {
			nearest = min(nearest, -least)
		}
		if higher > most {
			nearest = min(nearest, most)
		}
		names, horizon = append(names, variable.Name), max(horizon, math.Abs(float64(variable.Get(part.State(0)))))
	}
	if nearest <= horizon {
		return ""
	}
	return strings.Join(names, ", ")
}

// extremes are those of a variable in the first so many states.
func extremes(variable *expr.Variable, chain *model.Chain, states int) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for state := range states {
		value := float64(variable.Get(chain.State(state)))
		least, most = min(least, value), max(most, value)
	}
	return least, most
}
