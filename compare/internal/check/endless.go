package check

import (
	"context"
	"fmt"
	"strings"

	"fates/internal/option"
	"fates/model"
	"fates/solver"
)

// endlessNote names the closed classes that endless runs stay in, if the chain is whole and has any.
func endlessNote(ctx context.Context, result *solver.Result) string {
	const mostNamed = 5
	if !isWhole(result) || !isPositive(outcomeChance(result, model.Endless)) {
		return ""
	}
	classes, err := solver.Classify(ctx, result.Chain)
	if err != nil {
		return ""
	}
	var named []string
	count := 0
	for class := range classes.Len() {
		states := classes.States(class)
		// A deck has one state for all its endless runs, which tells nothing.
		if _, ends := result.Chain.Outcome(int(states[0])); !classes.Closed(class) || ends || len(states) == 1 && result.Chain.Name(int(states[0])) == model.Endless {
			continue
		}
		if count++; count <= mostNamed {
			named = append(named, setOf(result.Chain, states))
		}
	}
	if count == 0 {
		return ""
	}
	where := "the closed class " + named[0]
	if count > 1 {
		where = fmt.Sprintf("one of %d closed classes: %s", count, strings.Join(named, ", "))
	}
	if count > mostNamed {
		where += " and others"
	}
	return fmt.Sprintf("An endless run stays in %s. For the long run there, use %q.", where, option.In(ctx).Of(option.Analyze))
}

func setOf(chain *model.Chain, states []int32) string {
	const longest = 60
	text := chain.Name(int(states[0]))
	for i, state := range states[1:] {
		if len(text) > longest {
			return fmt.Sprintf("{%s and %d more}", text, len(states)-1-i)
		}
		text += "; " + chain.Name(int(state))
	}
	return "{" + text + "}"
}
