package prism

import (
	"cmp"
	"maps"
	"slices"

	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// commandParts is what a command counts towards maxParts.
const commandParts = 10

// compileCommands orders the commands by action and then by module, so that the
// enabled ones come out in the groups that synchronise.
func (c *compiler) compileCommands() {
	type guarded struct {
		*command
		guard *expr.Node
	}
	var all []guarded
	m := c.machine
	m.participants = []int{0}
	for i, module := range c.modules {
		joined := map[int]bool{}
		for _, written := range module.body.Commands {
			c.spend(written.At, commandParts)
			action := c.actionNumber(module.renamed.of(written.Action))
			if !joined[action] {
				joined[action] = true
				m.participants[action]++
			}
			guard := c.typed(written.Guard, module.renamed, expr.Bool, "a guard")
			if compiled := c.compileCommand(written, i, action); !guard.Is(false) {
				all = append(all, guarded{compiled, guard})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b guarded) int { return cmp.Compare(a.action, b.action) })
	guards := make([]*expr.Node, len(all))
	for i, one := range all {
		m.commands, guards[i] = append(m.commands, one.command), one.guard
	}
	m.guards = newGuardIndex(guards, m.words)
}

func (c *compiler) actionNumber(name string) int {
	number, known := c.actions[name]
	if !known {
		number = len(c.actions)
		c.actions[name] = number
		c.machine.participants = append(c.machine.participants, 0)
	}
	return number
}

func (c *compiler) compileCommand(written syntax.Command, module, action int) *command {
	compiled := &command{at: written.At, module: module, action: action, branches: make([]branch, len(written.Branches))}
	for i, update := range written.Branches {
		branch := &compiled.branches[i]
		chance := expr.Constant(written.At, expr.Int, expr.Whole(1))
		if update.Chance != nil {
			chance = c.typed(update.Chance, c.modules[module].renamed, expr.Real, "a probability")
		}
		branch.chance = chance.Real()
		compiled.noteReads(chance)
		assigned := make(map[*expr.Variable]bool, len(update.Assignments))
		for _, assignment := range update.Assignments {
			variable := c.assignable(assignment.Ident, module, action)
			if assigned[variable] {
				assignment.At.Failf("this update sets %s twice", variable.Name)
			}
			assigned[variable] = true
			value := c.typed(assignment.Value, c.modules[module].renamed, variable.Type, "the new value of "+variable.Name)
			branch.add(assignment.At, variable, value)
		}
	}
	return compiled
}

func (c *compiler) assignable(target syntax.Ident, module, action int) *expr.Variable {
	name := c.modules[module].renamed.of(target.Name)
	index, known := c.byName[name]
	if !known {
		target.At.Failf("%s is not a variable%s", name, input.Hint(name, slices.Sorted(maps.Keys(c.byName))))
	}
	switch owner := c.variables[index].owner; {
	case owner == global && action != unlabelled:
		target.At.Failf("the global %s may be set only by a command without an action", name)
	case owner != global && owner != module:
		target.At.Failf("module %s cannot set %s, which belongs to module %s", c.modules[module].Name, name, c.modules[owner].Name)
	}
	return c.variables[index].Variable
}

func (c *compiler) compileRewards() (names []string) {
	seen := map[string]bool{}
	for _, written := range c.file.Rewards {
		if written.Name != "" && seen[written.Name] {
			written.At.Failf("there is already a reward structure %q", written.Name)
		}
		if len(names) == lexicon.MaxRewards {
			written.At.Failf("the model has more than the limit of %d reward structures", lexicon.MaxRewards)
		}
		seen[written.Name], names = true, append(names, written.Name)
		c.machine.rewards = append(c.machine.rewards, rewardStructure{
			state: c.compileRewardItems(written.Items, false), step: c.compileRewardItems(written.Items, true),
		})
	}
	return names
}

func (c *compiler) compileRewardItems(written []syntax.RewardItem, onAction bool) rewardItems {
	var compiled rewardItems
	var guards []*expr.Node
	for _, item := range written {
		if item.OnAction != onAction {
			continue
		}
		action, known := c.actions[item.Action.Name]
		if !known {
			valid := slices.Sorted(maps.Keys(c.actions))[1:]
			item.Action.At.Failf("no command has the action %s%s", item.Action.Name, input.Hint(item.Action.Name, valid))
		}
		guards = append(guards, c.typed(item.Guard, nil, expr.Bool, "a reward's guard"))
		amount := c.typed(item.Amount, nil, expr.Real, "a reward")
		compiled.items = append(compiled.items, rewardItem{item.Amount.At, action, amount.Real()})
	}
	compiled.guards = newGuardIndex(guards, c.machine.words)
	return compiled
}
