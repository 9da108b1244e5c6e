package play

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"fates/internal/game/exact"
	"fates/internal/kind"
	"fates/model"
	"fates/model/dice"
)

// Opening is a way for a run to start.
type Opening struct {
	// Events are the results of the first events, as repr writes them. They do not count as steps.
	Events []string
	// Lines is how many lines of the trace are left out.
	Lines  int
	Weight *big.Rat
}

// Chooser makes the choices of a run. It is told of every event after the opening.
type Chooser interface {
	Begin(opening int)
	// Rolled takes the total of a roll, or those of rolls, the highest first.
	Rolled(totals ...int64) error
	Chanced(happens bool) error
	Picked(option int) error
	Choose() (option int, err error)
	// Score is what a run came to for the goal, or nil. It is given the value of each word of a question: a number, or else a text.
	Score(outcome string, word func(string) (*big.Rat, string)) *big.Rat
}

// undecided is the Chooser of a game that has no strategy.
type undecided struct{}

func (undecided) Begin(int)             {}
func (undecided) Rolled(...int64) error { return nil }
func (undecided) Chanced(bool) error    { return nil }
func (undecided) Picked(int) error      { return nil }
func (undecided) Choose() (int, error)  { return 0, model.ErrChoices }

func (undecided) Score(string, func(string) (*big.Rat, string)) *big.Rat { return nil }

// NewPlayer returns a Player whose steps are the rolls, picks, chances and choices. Each run starts by one of
// the openings, if there are any. The trace and the chooser may be nil.
func (p *Program) NewPlayer(trace *kind.Trace, openings []Opening, chooser Chooser) kind.Player {
	player := &player{trace: trace, openings: openings, chooser: cmp.Or(chooser, Chooser(undecided{})), numbers: map[string]int{}}
	for _, opening := range openings {
		player.weights = append(player.weights, exact.Of(opening.Weight))
	}
	var write func(string)
	if trace != nil {
		write = player.write
	}
	player.runner = p.NewRunner(player, write)
	return player
}

// A player is the Luck of real dice.
type player struct {
	runner   *Runner
	trace    *kind.Trace
	openings []Opening
	chooser  Chooser
	weights  []starlark.Value
	outcomes []string
	numbers  map[string]int

	random          *rand.Rand
	opening         Opening // what is left of it
	steps, maxSteps int
	total           [1]int64
	// last is the outcome of the run just played.
	last      string
	variables starlark.StringDict
}

var errCutOff = errors.New("the run was cut off")

func (p *player) Outcomes() []string { return p.outcomes }

func (p *player) Play(random *rand.Rand, maxSteps int) (outcome, steps int, err error) {
	p.random, p.steps, p.maxSteps = random, 0, maxSteps
	opening := 0
	if len(p.openings) > 0 {
		opening = weighted(random, p.weights)
		p.opening = p.openings[opening]
	}
	p.chooser.Begin(opening)
	name, variables, err := p.runner.Run()
	p.last, p.variables = name, variables
	if err != nil && !errors.Is(err, errCutOff) {
		return 0, p.steps, err
	}
	if p.opening.Lines = 0; p.trace != nil {
		p.trace.Text = append(p.trace.Text, '\n')
	}
	if errors.Is(err, errCutOff) {
		return kind.CutOff, p.steps, nil
	}
	outcome, ok := p.numbers[name]
	if !ok {
		outcome = len(p.outcomes)
		p.numbers[name], p.outcomes = outcome, append(p.outcomes, name)
	}
	return outcome, p.steps, nil
}

func (p *player) Score() *big.Rat {
	return p.chooser.Score(p.last, func(word string) (*big.Rat, string) { return p.runner.look(word, p.variables) })
}

// write leaves out blank lines, which would end the run.
func (p *player) write(text string) {
	if p.opening.Lines > 0 {
		p.opening.Lines--
		return
	}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimSpace(line) != "" {
			p.trace.Text = append(append(p.trace.Text, line...), '\n')
		}
	}
	p.trace.FlushIfFull()
}

// forced takes the next event of the opening, if there is one.
func (p *player) forced() (event string, ok bool) {
	if ok = len(p.opening.Events) > 0; ok {
		event, p.opening.Events = p.opening.Events[0], p.opening.Events[1:]
	}
	return event, ok
}

// step counts an event, and passes on any error of the chooser's.
func (p *player) step(err error) error {
	if p.steps >= p.maxSteps {
		return errCutOff
	}
	p.steps++
	return err
}

func misfit(event string) error {
	return fmt.Errorf("the opening has %s, which the game cannot give there", event)
}

func forcedTotal(event string) (int64, error) {
	total, err := strconv.ParseInt(event, 10, 64)
	if err != nil {
		return 0, misfit(event)
	}
	return total, nil
}

func forcedOption(event string, options []starlark.Value) (int, error) {
	if i := slices.IndexFunc(options, func(option starlark.Value) bool { return option.String() == event }); i >= 0 {
		return i, nil
	}
	return 0, misfit(event)
}

func (p *player) Roll(roll *dice.Expr) (int64, error) {
	if event, ok := p.forced(); ok {
		return forcedTotal(event)
	}
	p.total[0] = roll.Roll(p.random)
	return p.total[0], p.step(p.chooser.Rolled(p.total[:]...))
}

func (p *player) Rolls(roll *dice.Expr, n int) (totals []int64, err error) {
	totals = make([]int64, n)
	event, ok := p.forced()
	if !ok {
		for i := range totals {
			totals[i] = roll.Roll(p.random)
		}
		slices.SortFunc(totals, func(a, b int64) int { return cmp.Compare(b, a) })
		return totals, p.step(p.chooser.Rolled(totals...))
	}
	fields := strings.FieldsFunc(event, func(c rune) bool { return strings.ContainsRune("[, ]", c) })
	if len(fields) != n {
		return nil, misfit(event)
	}
	for i := 0; i < n && err == nil; i++ {
		totals[i], err = forcedTotal(fields[i])
	}
	return totals, err
}

func (p *player) Chance(chance *big.Rat) (bool, error) {
	if event, ok := p.forced(); ok {
		i, err := forcedOption(event, []starlark.Value{starlark.False, starlark.True})
		return i == 1, err
	}
	result := happens(p.random, chance)
	return result, p.step(p.chooser.Chanced(result))
}

func (p *player) Pick(options, weights []starlark.Value) (option int, err error) {
	if event, ok := p.forced(); ok {
		return forcedOption(event, options)
	}
	if weights == nil {
		option = p.random.IntN(len(options))
	} else {
		option = weighted(p.random, weights)
	}
	return option, p.step(p.chooser.Picked(option))
}

func (p *player) Choose(options []starlark.Value, _ bool) (int, error) {
	if event, ok := p.forced(); ok {
		return forcedOption(event, options)
	}
	option, err := p.chooser.Choose()
	return option, p.step(err)
}
