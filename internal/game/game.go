// Package game makes a Markov chain of a game file, and answers for it as a query.Game.
// The packages beneath it read, compile and run the file; docs/architecture.md has the map.
package game

import (
	"maps"
	"math/big"
	"slices"
	"sync"

	"fates/internal/final"
	"fates/internal/game/code"
	"fates/internal/game/machine"
	"fates/internal/game/play"
	"fates/internal/game/script"
	"fates/internal/option"
	"fates/model"
	"fates/model/query"
)

// Start says where runs begin, if not at the top of the file.
type Start struct {
	// After is the first lines of a trace, and From what the variables hold. With From, a tally that it leaves out starts from 0.
	After string
	From  []string
}

// Game is a game file with its start. It never changes, so goroutines may share one.
type Game struct {
	*compiled
	// begin finds the start in one of the game's programs.
	begin func(*machine.Program) (*beginning, error)
	// own earns every tally, and keeps nothing for a question.
	own      *tracker
	outcomes func() []string
	// begun is the start in the plain program.
	begun *beginning
	// goal is nil if there is none, and strategy until one is Played.
	goal     *Goal
	strategy *machine.Strategy
}

// compiled is what does not depend on the start.
type compiled struct {
	script *script.Script
	store  *machine.Store
	// plain is the program that earns every tally.
	plain *machine.Program
	// printsTallies says that runs start after lines that may show a tally, which must then be kept in full.
	printsTallies bool
	// losesTallies says that those lines hide too much to tell what the tallies hold, so that they start from 0.
	losesTallies bool
}

// beginning is the moments at which runs start, and how the simulator gets there.
type beginning struct {
	starts   []machine.Start
	openings []play.Opening
	warnings []string
	// setsTallies says that the tallies do not hold what the run so far gave them.
	isTop, setsTallies bool
	// soFar has what the tallies hold there, where that is not 0.
	soFar map[string]total
}

// total is a tally's value or, if the run so far leaves that open, its mean.
type total struct {
	*big.Rat
	isOpen bool
}

// New compiles a game and finds its start. The goal may be nil.
func New(s *script.Script, start Start, goal *Goal) (g *Game, err error) {
	c, err := compile(s)
	switch {
	case err != nil:
	case start.After != "" && len(start.From) > 0:
		err = option.Errorf("%v and %v both say where runs start; give one", option.After, option.From)
	case len(split(start.After)) > 0:
		g, err = c.after(split(start.After))
	case len(start.From) > 0:
		g, err = c.startingBy(func(p *machine.Program) (*beginning, error) { return c.from(p, start.From) })
	default:
		g, err = c.startingBy(atTop)
	}
	if err != nil {
		return nil, err
	}
	g.goal = goal
	return g, nil
}

func top(p *machine.Program) []machine.Start {
	return []machine.Start{{Moment: p.First, Weight: machine.Certain}}
}

func atTop(p *machine.Program) (*beginning, error) {
	return &beginning{starts: top(p), isTop: true}, nil
}

func (c *compiled) startingBy(begin func(*machine.Program) (*beginning, error)) (g *Game, err error) {
	g = &Game{compiled: c, begin: begin}
	g.outcomes = sync.OnceValue(g.findOutcomes)
	if g.begun, err = begin(c.plain); err == nil {
		g.own, err = g.newTracker(c.plain, nil)
	}
	return g, err
}

// beginIn spares a second search for the start, where a program looks at no more than the plain one.
func (g *Game) beginIn(p *machine.Program) (*beginning, error) {
	if p == g.plain {
		return g.begun, nil
	}
	if g.begun.isTop || !g.MayChoose() || slices.ContainsFunc(g.begun.starts, func(start machine.Start) bool { return !g.plain.Covers(start.Moment, p) }) {
		return g.begin(p)
	}
	begun := *g.begun
	begun.starts = slices.Clone(begun.starts)
	for i, start := range begun.starts {
		begun.starts[i].Moment = g.plain.Translate(start.Moment, p, nil)
	}
	return &begun, nil
}

// compile takes every sum for a tally, and then drops those that prove not to be.
func compile(s *script.Script) (*compiled, error) {
	c := &compiled{script: s, store: machine.NewStore()}
	names, err := code.Sums(s)
	for err == nil {
		if c.plain, err = c.store.Compile(s, code.Request{Earned: names}); err != nil {
			break
		}
		// Earning a list makes what is added to it matter, so those go first.
		kept := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !c.tally(name).IsNumber })
		if len(kept) == len(names) {
			kept = slices.DeleteFunc(kept, func(name string) bool { return c.tally(name).IsRead })
		}
		if len(kept) < len(names) {
			names = kept
			continue
		}
		if c.MayChoose() {
			c.plain, err = c.program(c.plain.Request)
		}
		return c, err
	}
	return nil, err
}

// program compiles the game for a request. Where there are choices, all its programs are laid out alike, so that they can share a strategy.
func (c *compiled) program(request code.Request) (*machine.Program, error) {
	if c.MayChoose() {
		request.Tallies = c.Tallies()
	}
	// Something else that is asked may be worked out from a tally, which must then go on past its ceiling.
	others := slices.DeleteFunc(slices.Clone(request.Asked), func(name string) bool { _, has := request.Ceilings[name]; return has })
	if len(request.Ceilings) > 0 && len(others) > 0 {
		reading, err := c.store.Compile(c.script, code.Request{Asked: others, Tallies: c.Tallies()})
		if err != nil {
			return nil, err
		}
		request.Ceilings = maps.Clone(request.Ceilings)
		maps.DeleteFunc(request.Ceilings, func(name string, _ int) bool { return reading.IsRead(reading.Variable(name)) })
	}
	return c.store.Compile(c.script, request)
}

// Tallies are the variables that the game only adds to.
func (c *compiled) Tallies() []string { return c.plain.Request.Earned }

// tally is nil for any other variable.
func (c *compiled) tally(name string) *code.Tally {
	if at := slices.Index(c.Tallies(), name); at >= 0 {
		return &c.plain.Tallies[at]
	}
	return nil
}

// tallyRegisters are the same in all the game's programs.
func (c *compiled) tallyRegisters() (registers []code.Register) {
	for _, name := range c.Tallies() {
		registers = append(registers, c.plain.Variable(name))
	}
	return registers
}

// Model has the game's outcomes, and its tallies as rewards.
func (g *Game) Model() model.Model { return g.own }

// Openings are how a simulator gets to the start. There are none for the top of the file.
func (g *Game) Openings() []play.Opening { return g.own.openings }

// SoFar is the mean of what a tally holds at the start, or nil if that is 0. The model earns only the rest.
func (g *Game) SoFar(tally string) *big.Rat { return g.begun.soFar[tally].Rat }

// Warnings are about the start.
func (g *Game) Warnings() []string { return g.own.warnings }

// Outcomes implements query.Game. It may list some that no run has.
func (g *Game) Outcomes() []string { return g.outcomes() }

func (g *Game) findOutcomes() []string {
	outcomes, mayNotEnd := slices.Clone(g.plain.Endings), g.plain.Loops
	if sketch := g.own.sketch(); sketch != nil && sketch.endings != nil {
		outcomes = slices.DeleteFunc(outcomes, func(name string) bool { return !slices.Contains(sketch.endings, name) })
		outcomes, mayNotEnd = union(outcomes, sketch.endings), mayNotEnd && !sketch.leaks
	} else if g.plain.HasComputedEnding {
		outcomes = append(outcomes, final.Unnamed)
	}
	if mayNotEnd && !g.own.endsByTurns() {
		outcomes = append(outcomes, model.Endless)
	}
	return outcomes
}

func union(first, second []string) []string {
	return append(slices.Clip(first), slices.DeleteFunc(slices.Clone(second), func(name string) bool { return slices.Contains(first, name) })...)
}

// Vocabulary implements query.Game. The other words are read by Lookup.
func (g *Game) Vocabulary() query.Vocabulary {
	return query.Vocabulary{Outcomes: union(g.plain.Endings, g.Outcomes())}
}

// Range implements query.Game, which does not ask it of a final.Scope.
func (*Game) Range(query.Quantity, string) (least, most int) { return 0, query.Unbounded }
