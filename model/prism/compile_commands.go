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

// guarded is a command and its guard.
type guarded struct {
	*command
	guard *expr.Node
}

// compileCommands orders the commands by group and then by module, so that the
// enabled ones come out beside those that they synchronise with.
func (c *compiler) compileCommands() {
	m := c.machine
	c.alphabet = c.compose()
	written := map[participant][]guarded{}
	for i, module := range c.modules {
		m.moduleNames = append(m.moduleNames, module.Name)
		for _, command := range module.body.Commands {
			action := c.actions[module.renamed.of(command.Action)]
			guard := c.typed(command.Guard, module.renamed, expr.Bool, "a guard")
			if compiled := c.compileCommand(command, i, action); !guard.Is(false) {
				written[participant{i, action}] = append(written[participant{i, action}], guarded{compiled, guard})
			}
		}
	}
	var guards []*expr.Node
	place := func(commands []guarded, group int) {
		for _, one := range commands {
			if one.group != unplaced {
				c.spend(one.at, commandParts+one.guard.Size())
				one.command = new(*one.command)
			}
			one.group, m.read.Horizon = group, max(m.read.Horizon, one.guard.Horizon())
			m.commands, guards = append(m.commands, one.command), append(guards, one.guard)
		}
	}
	m.groups = []group{alone: {unlabelled, 1}}
	for i := range c.modules {
		place(written[participant{i, unlabelled}], alone)
	}
	for _, action := range slices.Sorted(maps.Keys(c.alphabet)) {
		for _, members := range c.alphabet[action] {
			if members[0].action == unlabelled {
				continue
			}
			for _, member := range members {
				place(written[member], len(m.groups))
			}
			m.groups = append(m.groups, group{action, len(members)})
		}
	}
	for _, command := range m.commands {
		m.seats = append(m.seats, seat{int32(command.group), int32(command.module)})
	}
	m.guards = newGuardIndex(guards, m.words)
}

func (c *compiler) declareAction(name string) {
	if _, known := c.actions[name]; !known {
		c.actions[name] = len(c.actions)
	}
}

func (c *compiler) knownAction(action syntax.Ident) int {
	number, known := c.actions[action.Name]
	if !known {
		valid := slices.Sorted(maps.Keys(c.actions))[1:]
		action.At.Failf("no command has the action %s%s", action.Name, input.Hint(action.Name, valid))
	}
	return number
}

// actionNames are by number.
func (c *compiler) actionNames(fullNames lexicon.FullNames) []string {
	names := make([]string, len(c.actions))
	for name, action := range c.actions {
		names[action] = cmp.Or(fullNames[name], name)
	}
	return names
}

func (c *compiler) compileCommand(written syntax.Command, module, action int) *command {
	compiled := &command{
		at: written.At, line: written.Line, before: written.Before,
		module: module, group: unplaced, found: new(findings), branches: make([]branch, len(written.Branches)),
	}
	for i, update := range written.Branches {
		branch := &compiled.branches[i]
		chance := expr.Constant(written.At, expr.Int, expr.Whole(1))
		if update.Chance != nil {
			chance = c.typed(update.Chance, c.modules[module].renamed, expr.Real, "a probability")
		}
		branch.chance = chance.Real()
		compiled.noteReads(chance)
		c.machine.read.Note(chance)
		assigned := make(map[*expr.Variable]bool, len(update.Assignments))
		for _, assignment := range update.Assignments {
			variable := c.assignable(assignment.Ident, module, action)
			if assigned[variable] {
				assignment.At.Failf("this update sets %s twice", variable.Name)
			}
			assigned[variable] = true
			value := c.typed(assignment.Value, c.modules[module].renamed, variable.Type, "the new value of "+variable.Name)
			branch.add(assignment.At, variable, value)
			c.machine.read.Note(value)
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

func (c *compiler) compileRewards() (names []string, signed []bool) {
	seen, signs := map[string]bool{}, &signSearch{machine: c.machine}
	for _, written := range c.file.Rewards {
		if written.Name != "" && seen[written.Name] {
			written.At.Failf("there is already a reward structure %q", written.Name)
		}
		if len(names) == lexicon.MaxRewards {
			written.At.Failf("the model has more than the limit of %d reward structures", lexicon.MaxRewards)
		}
		seen[written.Name], names = true, append(names, written.Name)
		state, step := c.compileRewardItems(written.Items, false, signs), c.compileRewardItems(written.Items, true, signs)
		c.machine.rewards, signed = append(c.machine.rewards, rewardStructure{written.At, state, step}), append(signed, state.signed || step.signed)
	}
	return names, signed
}

func (c *compiler) compileRewardItems(written []syntax.RewardItem, onAction bool, signs *signSearch) rewardItems {
	var compiled rewardItems
	var guards []*expr.Node
	for _, item := range written {
		if item.OnAction != onAction {
			continue
		}
		action := c.knownAction(item.Action)
		if _, remains := c.alphabet[action]; !remains && action != unlabelled {
			c.warnings = append(c.warnings, item.Action.At.Errorf(
				"this reward is never earned, since the system hides or renames the action %s", item.Action.Name).Error())
		}
		guard, amount := c.typed(item.Guard, nil, expr.Bool, "a reward's guard"), c.typed(item.Amount, nil, expr.Real, "a reward")
		c.machine.read.Note(guard)
		c.machine.read.Note(amount)
		guards, compiled.signed = append(guards, guard), compiled.signed || signs.mayLose(guard, amount)
		compiled.items = append(compiled.items, rewardItem{item.Amount.At, action, amount.Real()})
	}
	compiled.guards = newGuardIndex(guards, c.machine.words)
	return compiled
}
