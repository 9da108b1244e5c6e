package duel

import (
	"slices"

	"fates/internal/pack"
	"fates/internal/seek"
	"fates/model"
	"fates/model/query"
)

// Midfight is a duel from the beginning of some round. Its arrays are in the order of the sides.
type Midfight struct {
	Game query.Game
	// StartHP is the most that healing restores, or 0 if none is left. Spent counts spells.
	HP, StartHP, Spent [2]int
	// Blessed is by a spell of this fight.
	Blessed [2]bool
	// EvenRound gives a side with a half attack one more.
	EvenRound bool
	Warnings  []string
}

// GameFrom returns the duel from the one reachable beginning of a round that fits values such as "hp(Gnoll)=3".
// Where several fit, what is left out may be as it was before the first round, as a warning then tells.
func (r *Rules) GameFrom(values []string) (*Midfight, error) {
	g, err := r.newGame()
	if err != nil {
		return nil, err
	}
	whole := g.track(nil)
	state, warnings, err := whole.space().Find(values)
	if err != nil {
		return nil, err
	}
	p := whole.unpack(state)
	g.start = &p
	return &Midfight{g, p.hp, p.startHP, p.spent, p.blessed, p.even, warnings}, nil
}

func (c *chain) space() *seek.Space {
	var variables []seek.Variable
	add := func(term, side string, field pack.Field, more seek.Variable) {
		more.Name = query.Quantity{Name: term, Argument: side}.String()
		more.Value = func(state model.State) int64 { return int64(field.Get(state)) }
		variables = append(variables, more)
	}
	zero, truth := new(int64), model.Variable{IsBool: true}
	for i, side := range c.rules.Sides {
		f := &c.fighters[i]
		hp := seek.Variable{Bounds: &seek.Span{Least: 1, Most: int64(f.mostHP)}}
		if len(f.starts) == 1 {
			hp.Usual = &f.starts[0].Value
		}
		add(hpTerm, side.Name, c.hp[i], hp)
		if f.healsUntil > 0 && len(f.starts) > 1 {
			add("start_hp", side.Name, c.startHP[i], seek.Variable{})
		}
		if len(f.casts) > 0 {
			add("spent", side.Name, c.spent[i], seek.Variable{Usual: zero, NeverFalls: true, Bounds: &seek.Span{Most: int64(len(f.casts))}})
		}
		if slices.ContainsFunc(f.casts, func(cast *action) bool { return cast.effect == Bless }) {
			add("blessed", side.Name, c.blessed[i], seek.Variable{Variable: truth, Usual: zero, NeverFalls: true})
		}
	}
	if c.hasHalfAttack {
		add("even_round", "", c.even, seek.Variable{Variable: truth, Usual: zero})
	}
	return &seek.Space{Model: c, Variables: variables, CanStart: func(state model.State) bool { return phase(c.phase.Get(state)) == roundBegins }}
}
