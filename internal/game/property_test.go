package game

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/final"
	"fates/internal/game/code"
	"fates/internal/game/exact"
	"fates/internal/game/gametest"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/game/script"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

var randomGames = flag.Uint64("games", 500, "how many random games to check")

// odds are those of an acyclic chain from one state, with each choice made at random.
type odds struct {
	endings gametest.Distribution
	means   []*big.Rat
}

func (o odds) add(share *big.Rat, other odds) {
	for text, chance := range other.endings {
		o.endings.Add(text, new(big.Rat).Mul(share, chance))
	}
	for i, mean := range other.means {
		o.means[i].Add(o.means[i], new(big.Rat).Mul(share, mean))
	}
}

func oddsOf(t *tracker) (odds, error) {
	chain, err := model.Build(context.Background(), t, model.Limits{MaxStates: 100_000})
	if err != nil {
		return odds{}, err
	}
	fractions, known := chain.Fractions(), map[int]odds{}
	earning := func(amount func(reward int) model.Fraction) odds {
		o := odds{endings: gametest.Distribution{}}
		for reward := range chain.Shape().Rewards {
			o.means = append(o.means, new(big.Rat).Set(fractions.Rat(amount(reward))))
		}
		return o
	}
	var from func(state int) odds
	along := func(o odds, row []model.Edge) odds {
		for _, edge := range row {
			o.add(fractions.Rat(edge.Chance), from(int(edge.To)))
		}
		return o
	}
	from = func(state int) odds {
		if o, has := known[state]; has {
			return o
		}
		o := earning(func(reward int) model.Fraction { return chain.Reward(reward, state) })
		known[state] = odds{} // only a planted fault leads back here
		choices, values := slices.Collect(chain.Choices(state)), make([]final.Value, len(t.results))
		for _, choice := range choices {
			o.add(big.NewRat(1, int64(len(choices))), along(earning(func(reward int) model.Fraction { return choice.Rewards[reward] }), choice.Row))
		}
		if outcome, ended := t.Values(chain.State(state), values); ended {
			for _, value := range values[:len(t.program.Request.Asked)] {
				outcome += " " + compiledText(value)
			}
			o.endings.Add(outcome, big.NewRat(1, 1))
		} else if len(choices) == 0 {
			along(o, chain.Row(state))
		}
		known[state] = o
		return o
	}
	return along(earning(func(int) model.Fraction { return model.Zero }), chain.Initial()), nil
}

func compiledText(value final.Value) string {
	switch {
	case value.Fault != nil:
		return "unset"
	case value.Text == "" && value.Number != nil:
		return value.Number.RatString()
	}
	return value.Text
}

func playedText(value starlark.Value) string {
	switch text, isString := value.(starlark.String); {
	case value == nil:
		return "unset"
	case isString:
		return string(text)
	case exact.Rat(value) != nil:
		return exact.Rat(value).RatString()
	}
	return value.String()
}

// trial compares one game's chains with the interpreter's runs. Plant, if set, spoils each program first.
type trial struct {
	*Game
	played *gametest.Odds
	plant  func(*machine.Program)
	// bounds asks that the abstraction's bounds be checked too, which takes longer.
	bounds bool
}

func (c trial) agrees(t *tracker, ceiling *big.Rat) error {
	if c.plant != nil {
		c.plant(t.program)
	}
	got, err := oddsOf(t)
	if err != nil {
		return err
	}
	want := c.played.Distribution(func(run gametest.Run) string {
		for _, name := range t.program.Request.Asked {
			if value := run.Variables[name]; ceiling != nil && value != nil && exact.Rat(value).Cmp(ceiling) > 0 {
				run.Outcome += " " + ceiling.RatString()
			} else {
				run.Outcome += " " + playedText(value)
			}
		}
		return run.Outcome
	})
	if fmt.Sprint(got.endings) != fmt.Sprint(want) {
		return fmt.Errorf("with %v the chain has %v, and the interpreter %v", t.program.Request.Asked, got.endings, want)
	}
	start := t.starts[0].Moment.Pack(make(model.State, t.words))
	for reward, name := range t.program.Request.Earned {
		mean := c.played.Mean(name)
		if mean == nil { // a run ends before it is assigned
			continue
		}
		if size, _ := new(big.Rat).Abs(mean).Float64(); mean.Cmp(got.means[reward]) != 0 || c.bounds && t.rewardLeft(start, reward) < size {
			return fmt.Errorf("the mean of %s is %v, but the chain has %v and its bound is %v", name, mean, got.means[reward], t.rewardLeft(start, reward))
		}
	}
	return nil
}

func (c trial) tracks(ceiling *big.Rat, needs ...query.Need) error {
	tracked, err := c.Track(needs)
	if err != nil {
		return err
	}
	t := tracked.(*tracker)
	if err := c.agrees(t, ceiling); err != nil || !c.bounds || ceiling != nil || needs[0].Earned {
		return err
	}
	if mean := c.played.Mean(needs[0].Name); mean != nil && !t.program.Has(code.Choose) {
		bound := t.MeanAtMost(t.starts[0].Moment.Pack(make(model.State, t.words)), 0)
		if size, _ := new(big.Rat).Abs(mean).Float64(); bound < size {
			return fmt.Errorf("the mean of %s is %v, past its bound of %v", needs[0].Name, mean, bound)
		}
	}
	return nil
}

// earnsByEnding checks what a tally comes to in the runs with one outcome.
func (c trial) earnsByEnding(name string) error {
	if c.plain.Has(code.Choose) || c.played.Mean(name) == nil {
		return nil
	}
	t, err := c.track([]query.Need{{Quantity: query.Quantity{Name: name}, Earned: true, ByEnding: true}})
	if err != nil {
		return err
	}
	chain, err := model.Build(context.Background(), t, model.Limits{})
	if err != nil {
		return err
	}
	chosen, want := c.played.Runs[0].Outcome, new(big.Rat)
	for _, run := range c.played.Runs {
		if run.Outcome == chosen {
			want.Add(want, new(big.Rat).Mul(run.Chance, exact.Rat(run.Variables[name])))
		}
	}
	got, err := solver.EarnedBy(context.Background(), chain, func(outcome string) bool { return outcome == chosen }, solver.Options{Exact: true})
	if err == nil && got[0].Exact().Cmp(want) != 0 {
		err = fmt.Errorf("where runs end as %s, %s comes to %v, but the chain has %v", chosen, name, want, got[0])
	}
	return err
}

func (c trial) run() error {
	if err := c.agrees(c.own, nil); err != nil {
		return err
	}
	for outcome := range c.played.Outcomes() {
		if listed := c.Outcomes(); !slices.Contains(listed, outcome) && !slices.Contains(listed, final.Unnamed) {
			return fmt.Errorf("%s is not among %q", outcome, listed)
		}
	}
	var all []query.Need
	for _, name := range c.Names() {
		need := query.Need{Quantity: query.Quantity{Name: name}, Ceiling: query.Unbounded}
		if slices.ContainsFunc(c.played.Runs, func(run gametest.Run) bool { return holdsFunction(run.Variables[name]) }) {
			continue
		}
		all = append(all, need)
		err := c.tracks(nil, need)
		if tally := c.tally(name); err == nil && tally != nil {
			if err = c.tracks(nil, query.Need{Quantity: need.Quantity, Earned: true}); err == nil {
				err = c.earnsByEnding(name)
			}
			if err == nil && tally.Rises {
				err = c.tracks(big.NewRat(2, 1), query.Need{Quantity: need.Quantity, Ceiling: 2})
			}
		}
		if err != nil {
			return err
		}
	}
	if all == nil {
		return nil
	}
	return c.tracks(nil, all...)
}

func holdsFunction(value starlark.Value) bool {
	switch value := value.(type) {
	case starlark.Callable:
		return true
	case *starlark.Dict:
		return slices.ContainsFunc(value.Items(), func(entry starlark.Tuple) bool { return holdsFunction(entry) })
	case starlark.Iterable:
		return slices.ContainsFunc(slices.Collect(starlark.Elements(value)), holdsFunction)
	}
	return false
}

// verdict is how a random game went.
type verdict int

const (
	skipped verdict = iota
	agreed
	faultFound
	faultUnseen
)

func try(text string, plant func(*machine.Program), bounds bool) (verdict, error) {
	s, malformed := script.Parse("game.star", text)
	if malformed != nil {
		return skipped, nil //nolint:nilerr // shrinking makes texts that are no games
	}
	played, tooLong := gametest.Enumerate(s, 300)
	if tooLong != nil {
		return skipped, nil //nolint:nilerr // without an enumeration there is nothing to compare
	}
	g, err := New(s, Start{}, nil)
	if played.Faults == nil {
		if err == nil {
			err = trial{g, played, plant, bounds}.run()
		}
		return agreed, err
	}
	if err == nil {
		_, err = oddsOf(g.own)
	}
	if err == nil {
		return faultUnseen, nil
	}
	return faultFound, nil
}

func TestRandomGamesAgreeWithTheInterpreter(t *testing.T) {
	verdicts := map[verdict]uint64{}
	for seed := range *randomGames {
		text := gametest.Generate(seed)
		verdict, err := try(text, nil, seed%8 == 0)
		if verdicts[verdict]++; err != nil {
			text = gametest.Shrink(text, func(text string) bool { _, err := try(text, nil, seed%8 == 0); return err != nil })
			_, err = try(text, nil, seed%8 == 0)
			t.Errorf("seed %d:\n%s\n%v", seed, text, err)
		}
	}
	// A fault goes unseen if it is in a print, or in the type of a value that never matters.
	if t.Log(verdicts); verdicts[agreed] < *randomGames/2 || verdicts[faultFound] <= 3*verdicts[faultUnseen] {
		t.Errorf("the verdicts are %v", verdicts)
	}
}

func TestPlantedFaultsAreFound(t *testing.T) {
	demote := func(level code.Level, test func(p *machine.Program, pc int, slot code.Use) bool) func(*machine.Program) {
		return func(p *machine.Program) {
			for pc := range p.Code {
				for slots, i := p.Slots(machine.Moment{heap.Small(pc)}), 0; i < len(slots); i++ {
					if slots[i].Level > level && test(p, pc, slots[i]) {
						slots[i].Level = level
					}
				}
			}
		}
	}
	earning := func(spoil func(*code.Instruction)) func(*machine.Program) {
		return func(p *machine.Program) {
			for pc := range p.Code {
				if p.Code[pc].Op == code.Earn {
					spoil(&p.Code[pc])
				}
			}
		}
	}
	plants := map[string]func(*machine.Program){
		"a loop's place is dead at an event": demote(code.Bound, func(p *machine.Program, pc int, slot code.Use) bool {
			return p.Code[pc].Op.IsEvent() && slices.ContainsFunc(p.Code, func(in code.Instruction) bool { return in.Op == code.Next && in.B == slot.Register })
		}),
		"only the shape of a list is live": demote(code.Shaped, func(p *machine.Program, pc int, _ code.Use) bool { return p.Code[pc].Op.IsEvent() }),
		"a loss is earned as a gain":       earning(func(in *code.Instruction) { in.Operator = syntax.PLUS }),
		"a tally's first value is lost": earning(func(in *code.Instruction) {
			if in.Operator == syntax.EQ {
				in.Operator = syntax.MINUS
			}
		}),
		"every amount is the first tally's": earning(func(in *code.Instruction) { in.Target = 0 }),
	}
	for _, name := range slices.Sorted(maps.Keys(plants)) {
		found := false
		for seed := uint64(0); seed < *randomGames && !found; seed++ {
			_, err := try(gametest.Generate(seed), plants[name], false)
			found = err != nil
		}
		if !found {
			t.Errorf("nothing failed, though %s", name)
		}
	}
}
