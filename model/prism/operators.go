package prism

import (
	"slices"

	"fates/model/input"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

const maxSteps = 1_000_000_000

// measured makes the Term of a P, R, S or T operator.
func (a *asker) measured(e *syntax.Expr) *Term {
	query, term := e.Query, (*Term)(nil)
	if query.Extreme != "" && a.extreme == nil {
		a.extreme = e
	}
	switch query.Operator {
	case 'P':
		term = a.compound(a.until(query.Path), e.At, expr.Real)
	case 'S':
		term = a.compound(Term{Kind: LongRun, Args: []*Term{a.condition(query.Path.Right, "what S takes")}}, e.At, expr.Real)
	default:
		term = a.compound(a.reward(e), e.At, expr.Real)
	}
	if a.direct(term, e); query.Threshold == nil {
		return term
	}
	relation, threshold := query.Relation, a.fixed(query.Threshold, nil, expr.Real, "a threshold")
	switch value, one, at := threshold.Value(), expr.Whole(1), query.Threshold.At; {
	case query.Operator != 'P' && query.Operator != 'S':
	case value.Sign(at, "this threshold") < 0 || value.Cmp(one, &at) > 0:
		at.Failf("the threshold %s is not a probability", value)
	case value.Cmp(one, &at) == 0:
		// Bounds cannot tell 1 from nearly 1, but the graph tells 0 from nearly 0.
		term.Negated, term.Maximize, relation = !term.Negated, !term.Maximize, mirrored(relation)
		threshold = expr.Constant(e.At, expr.Int, expr.Whole(0))
	}
	return a.operation(relation, e.At, term, a.plainTerm(query.Threshold.At, threshold))
}

// direct takes a bare threshold to hold under every strategy, and so under the one that comes nearest to breaking it.
func (a *asker) direct(term *Term, e *syntax.Expr) {
	switch query := e.Query; {
	case query.Path.Operator == 'S' && a.view.isMDP():
		a.undirected, term.undirected = true, query
	case query.Extreme != "":
		term.Maximize = query.Extreme == "max"
	case query.Threshold != nil:
		term.Maximize = query.Relation == syntax.Less || query.Relation == syntax.AtMost
	case a.view.isMDP():
		a.undirected, term.undirected = true, query
	}
}

func mirrored(relation syntax.Op) syntax.Op {
	switch relation {
	case syntax.Less:
		return syntax.Greater
	case syntax.AtMost:
		return syntax.AtLeast
	case syntax.Greater:
		return syntax.Less
	}
	return syntax.AtMost
}

func (a *asker) until(path syntax.Path) Term {
	const what = "a path's condition"
	not := func(t *Term) *Term { return a.operation(syntax.Not, path.At, t) }
	left := a.plainTerm(path.At, expr.Truth(path.At, true))
	if path.Left != nil {
		left = a.condition(path.Left, what)
	}
	right := a.condition(path.Right, what)
	term := Term{Kind: Until}
	term.From, term.To = a.steps(path)
	switch path.Operator {
	case 'X':
		term.From, term.To = 1, 1
	case 'G':
		right, term.Negated = not(right), true
	case 'R':
		left, right, term.Negated = not(left), not(right), true
	case 'W':
		left, right, term.Negated = not(right), not(a.operation(syntax.Or, path.At, left, right)), true
	}
	term.Args, term.Negated = []*Term{left, right}, term.Negated != path.Negated
	return term
}

func (a *asker) steps(path syntax.Path) (from, to int) {
	value := func(bound syntax.Bound) int {
		steps := a.whole(bound.Steps, nil, expr.Int, "a step bound")
		if steps < 0 || steps > maxSteps {
			bound.Steps.At.Failf("a step bound must be from 0 to %d, not %d", maxSteps, steps)
		}
		return int(steps)
	}
	if path.From.Steps != nil {
		from = value(path.From) + int(expr.Bit(path.From.Strict))
	}
	if path.To.Steps == nil {
		return from, Unbounded
	}
	if to = value(path.To) - int(expr.Bit(path.To.Strict)); to < from {
		path.At.Failf("no step lies within these bounds")
	}
	return from, to
}

func (a *asker) reward(e *syntax.Expr) Term {
	path, use := e.Query.Path, rewardUse{structure: everyStep}
	if e.Query.Operator == 'R' {
		use = rewardUse{structure: a.structure(e), state: true, step: path.Operator != 'I'}
		a.doubtStructure(e.Query.Structure, use.structure)
	} else if path.Operator != 'F' {
		path.At.Failf("T counts the steps to a target, so it takes only F")
	}
	if !slices.Contains(a.view.earning, use) {
		a.view.earning = append(a.view.earning, use)
	}
	term := Term{Kind: RewardWithin, Reward: slices.Index(a.view.earning, use)}
	_, term.To = a.steps(path)
	switch path.Operator {
	case 'F':
		term.Kind, term.Args = RewardUntil, []*Term{a.condition(path.Right, "a target")}
	case 'I':
		term.Kind = RewardAt
	case 'S':
		term.Kind = RewardLongRun
	}
	return term
}

func (a *asker) structure(e *syntax.Expr) int {
	names, chosen := a.view.rewards, e.Query.Structure
	switch {
	case len(names) == 0:
		e.At.Failf("the model has no rewards; T=? [ F ... ] gives the expected number of steps")
	case chosen == nil:
		return 0
	case chosen.Op == syntax.Quoted && !slices.Contains(names, chosen.Text):
		named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
		chosen.At.Failf("there is no reward structure %q%s", chosen.Text, input.Hint(chosen.Text, named))
	case chosen.Op == syntax.Quoted:
		return slices.Index(names, chosen.Text)
	}
	number := a.whole(chosen, nil, expr.Int, "a reward structure's number")
	if number < 1 || number > int64(len(names)) {
		chosen.At.Failf("there is no reward structure %d; they are numbered from 1 to %d", number, len(names))
	}
	return int(number - 1)
}
