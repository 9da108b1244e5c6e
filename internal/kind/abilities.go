package kind

import (
	"context"
	"encoding/json"
	"math/big"

	"fates/internal/policy"
	"fates/internal/runtable"
	"fates/internal/shown"
	"fates/model"
	"fates/model/deck"
	"fates/model/input"
	"fates/model/prism"
	"fates/model/query"
	"fates/solver"
)

// Source is a model with its settings. It never changes, so goroutines may share one.
// This much serves solving, comparing, exporting, simulating and judging counts.
// It declares what more it can do by having the methods of the interfaces below.
type Source interface {
	Model() (model.Model, error)
	// Warnings are about what was read, and may be slips.
	Warnings() []string
	// Meaning says in a few plain words what an outcome is, or is empty.
	Meaning(outcome string) string
}

// Ruled has rules, which can be shown and swept.
type Ruled interface {
	Rules() []input.Setting
	With(key, value string) (Source, error)
	// RuleKey is the same for all spellings of a key.
	RuleKey(key string) string
}

// Defaulted leaves some rules out of its list.
type Defaulted interface {
	// Unstated is the value of such a rule, if it applies.
	Unstated(key string) (value string, applies bool)
}

// Helped can say what its rules are for.
type Helped interface {
	// RuleHelp may be empty.
	RuleHelp(key string) string
}

// Unfilled has constants that its file leaves to the user.
type Unfilled interface {
	OpenConstants() []string
}

// Worded has rules whose other values cannot be guessed from the present one.
type Worded interface {
	// Alternatives is nil for any other rule.
	Alternatives(key string) []string
}

// Removable has parts that a rule can take out, as a deck has cards.
type Removable interface {
	Parts() []Part
}

// Part is taken out by its Setting.
type Part struct {
	// Meaning says what it does, where no outcome does.
	Name, Meaning string
	input.Setting
}

// Declared has a rule for how many draws a player declares.
type Declared interface {
	// DrawsKey is empty if this one has none.
	DrawsKey() string
}

// Filed can be written as a file that reads back the same.
type Filed interface {
	File() string
	json.Marshaler
}

// Questioned has variables, so conditions and distributions can be asked of the end of a run.
type Questioned interface {
	Game() query.Game
}

// Cautioning has words that a question may mistake.
type Cautioning interface {
	Caveats(question string) []string
}

// Resumed may start with some of its rewards earned.
type Resumed interface {
	// SoFar is nil for 0.
	SoFar(reward string) *big.Rat
}

// Volunteering has conditions that are worth answering though nobody asked.
type Volunteering interface {
	Unasked() []Condition
}

// Condition is a question under a plain name.
type Condition struct{ Name, Text string }

// Checked has labels and variables for PRISM properties, and keeps them in an export.
type Checked interface {
	Compiled() (*prism.Model, error)
}

// Listed may be given state by state, and so have states that no run comes to.
type Listed interface {
	// Listing is nil if it is not. A state of its Model is one word, its number there.
	Listing() *prism.Listing
}

// ListingOf is nil unless a source is given state by state.
func ListingOf(source Source) *prism.Listing {
	if listed, has := source.(Listed); has {
		return listed.Listing()
	}
	return nil
}

// Simulated has a simulator that shares no stepping code with its model.
// Any other source is simulated by a walk along its model's rows.
type Simulated interface {
	// NewPlayer is called once for each core. The trace is nil unless runs are to be printed.
	NewPlayer(trace *Trace) Player
}

// Printing has runs that are the lines which it prints, with a blank line after each.
type Printing interface {
	Printed() (shown.Process, error)
	// Stages follows a run's lines. The first stage is the start.
	Stages(trace string) ([]Stage, error)
}

// Tabled has runs that are the rows of a table.
type Tabled interface {
	Table() (*runtable.Form, error)
}

// Replayed has runs that are written as a deck's cards with marks, and so can be explained and judged.
type Replayed interface {
	// Cards gives the rules before any card is drawn, and the game that is left.
	Cards() (whole *deck.Rules, rest *deck.Game)
	// From is the source at a later moment of its game.
	From(rest *deck.Game) Source
}

// Stage is how a run stands after a line.
type Stage struct {
	Line string
	// RunChance is that of all the lines so far.
	RunChance *big.Rat
	// Variables have several values, joined by "or", where the lines leave that open.
	Variables []input.Setting
	Ended     bool
	// Rest is the source from there. Stages that stand alike may share one.
	Rest Source
}

// Advised may have choices, and a goal to make them for.
type Advised interface {
	// NeedsAdvice reports whether it has choices that no strategy makes yet.
	NeedsAdvice(context.Context) bool
	// Advise returns the source with best play making its choices.
	Advise(context.Context, solver.Options) (Source, error)
	// Best is nil unless the source came from Advise. The error is a limit that stopped the search part of the way.
	Best() (*Best, error)
	// Decisions is for a source that has a Best.
	Decisions() []*policy.Table
	// Continuing is a later Stage with the strategy of the first, if that is known for every state.
	Continuing(first Source) (Source, error)
	// WithoutHabits leaves to the player the choices that a rule makes by habit, unless the user set that rule.
	WithoutHabits() (Source, error)
}

// Best has the fields of compare.Best.
type Best struct {
	Goal string
	Aim  solver.Aim
	solver.Number
	IsChance             bool
	HasChoices, HasRival bool
	Options              []solver.Option
	Chosen               int
	Prompt               string
	IsRivalsTurn         bool
}

// Exporting writes more to a file than its Model has.
type Exporting interface {
	Exported(context.Context) (model.Model, error)
}

// Rules converts a front end's list of rules.
func Rules[S ~struct{ Key, Value string }](settings []S) []input.Setting {
	rules := make([]input.Setting, len(settings))
	for i, setting := range settings {
		rules[i] = input.Setting(setting)
	}
	return rules
}
