package syntax

import (
	"strings"

	"fates/model/input"
)

// ParseModel parses a DTMC or an MDP. Other kinds of model are refused by name.
func ParseModel(name, text string) (file *File, err error) {
	defer Catch(&err)
	p, parsed := newParser(input.Position{File: name}, text), &File{}
	if p.kind() == endToken {
		return nil, input.Position{File: name}.Errorf("the file is empty; a PRISM model starts with dtmc or mdp")
	}
	for p.kind() != endToken {
		p.spend(declarationParts)
		if !p.modelType(parsed) && !p.sharedDeclaration(parsed) {
			p.modelDeclaration(parsed)
		}
	}
	if len(parsed.Modules) == 0 {
		p.pos().Failf("the model has no module")
	}
	return parsed, nil
}

func (p *parser) modelType(file *File) bool {
	word := strings.ToUpper(p.peek(0))
	switch word {
	case "DTMC", "PROBABILISTIC":
		p.setType(file, DTMC)
		return true
	case "MDP", "NONDETERMINISTIC":
		p.setType(file, MDP)
		return true
	case "STOCHASTIC":
		word = "CTMC"
	case "CTMC", "CTMDP", "PTA", "POMDP", "POPTA", "LTS", "MA", "SMG", "CSG", "TPTG", "IDTMC", "IMDP":
	default:
		return false
	}
	p.pos().Failf("this model is of type %s, and only DTMCs and MDPs are supported", word)
	return false
}

func (p *parser) setType(file *File, declared ModelType) {
	if file.Type != Untyped && file.Type != declared {
		p.pos().Failf("the model is declared both a dtmc and an mdp")
	}
	file.Type = declared
	p.next++
}

// sharedDeclaration parses what models and property files both have.
func (p *parser) sharedDeclaration(file *File) bool {
	switch {
	case p.accept("const"), p.isDeclared == nil && (p.peek(0) == "rate" || p.peek(0) == "prob"):
		file.Constants = append(file.Constants, p.constant())
	case p.accept("formula"):
		file.Formulas = append(file.Formulas, p.definition(p.name("a formula's name")))
	case p.accept("label"):
		file.Labels = append(file.Labels, p.definition(p.quoted("a label's name")))
	default:
		return false
	}
	return true
}

func (p *parser) modelDeclaration(file *File) {
	at, word := p.pos(), p.peek(0)
	switch {
	case p.accept("global"):
		file.Globals = append(file.Globals, p.variable())
	case p.accept("module"):
		file.Modules = append(file.Modules, p.module())
	case p.accept("rewards"):
		file.Rewards = append(file.Rewards, p.rewards())
	case p.accept("init"):
		if file.Init != nil {
			at.Failf("a model may have only one init...endinit")
		}
		file.Init, file.InitAt = p.expression(), at
		p.expect("endinit")
	case p.accept("system"):
		file.Systems = append(file.Systems, p.system(at))
	case word == "observables" || word == "player":
		at.Failf("%s...end%s is not supported", word, word)
	default:
		valid := []string{"dtmc", "mdp", "const", "formula", "label", "global", "module", "rewards", "init", "system"}
		at.Failf("expected a declaration, but found %s%s", p.found(), input.Hint(word, valid))
	}
}

func (p *parser) constant() Constant {
	constant := Constant{Type: "int"}
	switch word := p.peek(0); {
	case word == "int" || word == "double" || word == "bool":
		constant.Type = p.take()
	case (word == "rate" || word == "prob") && p.token(1).kind == wordToken: // old spellings
		p.next++
		constant.Type = "double"
	}
	constant.Ident = p.name("a constant's name")
	if p.accept("=") {
		constant.Value = p.expression()
	}
	p.expect(";")
	return constant
}

func (p *parser) definition(name Ident) Definition {
	p.expect("=")
	value := p.expression()
	p.expect(";")
	return Definition{name, value}
}

func (p *parser) variable() Variable {
	p.spend(declarationParts)
	variable := Variable{Ident: p.name("a variable's name")}
	p.expect(":")
	switch {
	case p.accept("bool"):
		variable.IsBool = true
	case p.accept("int"):
	case p.accept("["):
		variable.Low = p.expression()
		p.expect("..")
		variable.High = p.expression()
		p.expect("]")
	case p.peek(0) == "clock":
		p.pos().Failf("clocks belong to PTAs, and only DTMCs and MDPs are supported")
	default:
		p.unexpected("a range such as [0..3], or bool")
	}
	if p.accept("init") {
		variable.Init = p.expression()
	}
	p.expect(";")
	return variable
}

func (p *parser) module() *Module {
	module := &Module{Ident: p.name("a module's name")}
	if p.accept("=") {
		p.renaming(module)
		return module
	}
	for !p.accept("endmodule") {
		switch {
		case p.peek(0) == "[":
			module.Commands = append(module.Commands, p.command())
		case p.peek(0) == "invariant":
			p.pos().Failf("invariants belong to PTAs, and only DTMCs and MDPs are supported")
		case p.peek(1) == ":":
			module.Variables = append(module.Variables, p.variable())
		default:
			p.unexpected("a variable, a command or endmodule")
		}
	}
	return module
}

func (p *parser) renaming(module *Module) {
	module.Base = p.name("the name of the module to copy")
	p.expect("[")
	for more := true; more; more = p.accept(",") {
		p.spend(1)
		from := p.renamable("a name to replace")
		p.expect("=")
		module.Renamings = append(module.Renamings, [2]Ident{from, p.renamable("its replacement")})
	}
	p.expect("]")
	p.expect("endmodule")
}

// renamable is a name, or a function that is a keyword.
func (p *parser) renamable(what string) Ident {
	if at := p.pos(); p.peek(0) == "min" || p.peek(0) == "max" {
		return Ident{p.take(), at}
	}
	return p.name(what)
}

func (p *parser) action() Ident {
	action := Ident{At: p.pos()}
	p.expect("[")
	if p.peek(0) != "]" {
		action = p.name(`an action's name or "]"`)
	}
	p.expect("]")
	return action
}

func (p *parser) command() Command {
	p.spend(commandParts)
	command, last := Command{At: p.pos()}, p.lastCommand
	if command.Line = max(last.Line, 1) + int32(command.At.linesFrom(last.At)); command.Line == last.Line {
		command.Before = last.Before + 1
	}
	p.lastCommand = command
	command.Action = p.action().Name
	command.Guard = p.expression()
	p.expect("->")
	for more := true; more; more = p.accept("+") {
		at, branch := p.pos(), p.branch()
		if branch.Chance == nil && (len(command.Branches) > 0 || p.peek(0) == "+") {
			at.Failf(`each of several updates needs its probability; assignments that happen together are joined by "&", not "+"`)
		}
		command.Branches = append(command.Branches, branch)
	}
	p.expect(";")
	return command
}

func (p *parser) branch() Branch {
	var branch Branch
	if p.peek(0) == "[" {
		p.pos().Failf("interval probabilities (an IDTMC or IMDP) are not supported")
	}
	isUpdate := p.peek(0) == "(" && p.token(2).kind == primeToken ||
		p.peek(0) == "true" && (p.peek(1) == ";" || p.peek(1) == "+")
	if !isUpdate {
		branch.Chance = p.expression()
		if !p.accept(":") {
			p.unexpected(`":" after a probability, or an update such as (x'=1)`)
		}
	}
	if p.accept("true") {
		return branch
	}
	for more := true; more; more = p.accept("&") {
		if p.peek(0) != "(" || p.token(2).kind != primeToken {
			p.unexpected("an update such as (x'=1)")
		}
		p.next++
		name := p.name("a variable's name")
		p.next++
		p.expect("=")
		branch.Assignments = append(branch.Assignments, Definition{name, p.expression()})
		p.expect(")")
	}
	return branch
}

func (p *parser) rewards() Rewards {
	rewards := Rewards{Ident: Ident{At: p.pos()}}
	if p.kind() == quotedToken && p.peek(1) != ":" {
		rewards.Ident = p.quoted("a name")
	}
	for !p.accept("endrewards") {
		if p.kind() == endToken {
			p.unexpected("endrewards")
		}
		item := RewardItem{OnAction: p.peek(0) == "["}
		if item.OnAction {
			item.Action = p.action()
		}
		item.Guard = p.expression()
		p.expect(":")
		item.Amount = p.expression()
		p.expect(";")
		rewards.Items = append(rewards.Items, item)
	}
	return rewards
}
