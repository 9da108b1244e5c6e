package play

import (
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

// NewPlayer returns a Player whose steps are the rolls, picks, chances and choices. Each run starts by one of
// the openings, if there are any. The trace may be nil.
func (p *Program) NewPlayer(trace *kind.Trace, openings []Opening) kind.Player {
	player := &player{trace: trace, openings: openings, numbers: map[string]int{}}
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
	weights  []starlark.Value
	outcomes []string
	numbers  map[string]int

	random          *rand.Rand
	opening         Opening // what is left of it
	steps, maxSteps int
}

var errCutOff = errors.New("the run was cut off")

func (p *player) Outcomes() []string { return p.outcomes }

func (p *player) Play(random *rand.Rand, maxSteps int) (outcome, steps int, err error) {
	p.random, p.steps, p.maxSteps = random, 0, maxSteps
	if len(p.openings) > 0 {
		p.opening = p.openings[weighted(random, p.weights)]
	}
	name, _, err := p.runner.Run()
	if err != nil && !errors.Is(err, errCutOff) {
		return 0, p.steps, err
	}
	if p.opening.Lines = 0; p.trace != nil {
		p.write("")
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

func (p *player) write(line string) {
	if p.opening.Lines > 0 {
		p.opening.Lines--
		return
	}
	p.trace.Text = append(append(p.trace.Text, line...), '\n')
	p.trace.FlushIfFull()
}

// forced takes the next event of the opening, if there is one.
func (p *player) forced() (event string, ok bool) {
	if ok = len(p.opening.Events) > 0; ok {
		event, p.opening.Events = p.opening.Events[0], p.opening.Events[1:]
	}
	return event, ok
}

func (p *player) step() error {
	if p.steps >= p.maxSteps {
		return errCutOff
	}
	p.steps++
	return nil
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
	return roll.Roll(p.random), p.step()
}

func (p *player) Rolls(roll *dice.Expr, n int) (totals []int64, err error) {
	totals = make([]int64, n)
	event, ok := p.forced()
	if !ok {
		for i := range totals {
			totals[i] = roll.Roll(p.random)
		}
		return totals, p.step()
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
	return happens(p.random, chance), p.step()
}

func (p *player) Pick(options, weights []starlark.Value) (int, error) {
	if event, ok := p.forced(); ok {
		return forcedOption(event, options)
	}
	if weights == nil {
		return p.random.IntN(len(options)), p.step()
	}
	return weighted(p.random, weights), p.step()
}

func (p *player) Choose(options []starlark.Value, _ bool) (int, error) {
	if event, ok := p.forced(); ok {
		return forcedOption(event, options)
	}
	return 0, model.ErrChoices
}
