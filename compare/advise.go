package compare

import (
	"cmp"
	"context"
	"io"

	"golang.org/x/sync/errgroup"

	"fates/compare/internal/load"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/policy"
	"fates/solver"
)

// Best is what best play is worth in a game with choices.
type Best struct {
	// Goal is a number at the end of a run, as typed.
	Goal string
	Aim  solver.Aim
	// Number is the goal's mean under best play, and IsChance says that the goal is a condition.
	solver.Number
	IsChance bool
	// HasChoices says that some run comes to a choice, and HasRival that an opponent makes some, against the goal.
	HasChoices, HasRival bool
	// Options are those of the choice at hand, if the game stands at one, and Chosen is the place of the one to take.
	Options []solver.Option
	Chosen  int
	// Prompt is the comment on that choice's line.
	Prompt       string
	IsRivalsTurn bool
	// IsUnproven says that a limit stopped the search. Number still bounds the best value, but all other figures are for the strategy so far.
	IsUnproven bool
}

// Advice is the Answer under best play, with its Best, and the strategy that earns it.
type Advice struct {
	*Answer
	// Decisions are in the order of the game's file.
	Decisions []Decision
	tables    []*policy.Table
}

// Decision is what best play does at one of a game's choices.
type Decision struct {
	// Line is that of the choice in the game's file, and Prompt the comment there.
	Line   int
	Prompt string
	// IsAtHand says that the game stands at this choice.
	IsRival, IsAtHand bool
	Options           []string
	// Positions counts the states in which it is made. It leaves out those, counted by Unproven, that lie too near the unexplored ones.
	Positions, Unproven int
	// Rules give the choice in every position or, if OnlyReached, in all that best play comes to. There are none if none are short.
	Rules       []struct{ Where, Choose string }
	OnlyReached bool
	// Across is the variable that tells most about the choice. Bands are ranges of it, with how many positions take each option.
	Across string
	Bands  []struct {
		Where  string
		Counts []int
	}
	// Map has, for each value of Down and of Across, an option's place: or len(Options) if it
	// depends on more, or -1 if there is no such position. It is only for the positions of Slice, if that is set.
	Map                      [][]int
	Down, Slice              string
	AcrossValues, DownValues []string
}

// Advise finds best play in a game, and answers the questions under it. A game that can choose by habit has its
// rule PLAY set to "best", unless that has been set. The errors are as for [Variant.Solve].
func (v *Variant) Advise(ctx context.Context, questions Questions, options solver.Options) (*Advice, error) {
	return inTime(ctx, options, func(ctx context.Context, options solver.Options) (*Advice, error) {
		return v.advise(ctx, questions, options)
	})
}

func (v *Variant) advise(ctx context.Context, questions Questions, options solver.Options) (*Advice, error) {
	loaded := kind.Of(v)
	advised, err := load.Can[kind.Advised](loaded, option.Advise)
	if _, isChecked := loaded.Source.(kind.Checked); isChecked {
		err = option.Errorf(`%w; solve it with a %v such as Pmax=? [ F "won" ]`, err, option.Queries)
	} else if err == nil {
		loaded.Source, err = advised.WithoutHabits()
	}
	if err == nil && !isAdvised(loaded.Source) {
		loaded.Source, err = loaded.Source.(kind.Advised).Advise(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	advice := &Advice{}
	var group errgroup.Group
	group.Go(func() (err error) {
		advice.Answer, err = wrap(loaded).Solve(ctx, questions, options)
		return err
	})
	advice.tables = loaded.Source.(kind.Advised).Decisions()
	advice.Decisions = make([]Decision, len(advice.tables))
	for i, table := range advice.tables {
		group.Go(func() error {
			advice.Decisions[i] = Decision(table.Summarize())
			return nil
		})
	}
	if err = group.Wait(); advice.Answer == nil {
		return nil, err
	}
	return advice, err
}

func isAdvised(source kind.Source) bool {
	best, _ := bestOf(source)
	return best != nil
}

// WritePolicy writes the whole strategy as CSV: a row for each state with a choice, whose worth has up to so many digits.
func (a *Advice) WritePolicy(ctx context.Context, w io.Writer, digits int) error {
	return policy.WriteCSV(ctx, w, a.tables, cmp.Or(digits, solver.DefaultDigits))
}

// Played is the variant with best play making its choices, or the variant itself if it has none to make. Whatever
// solves or simulates a variant calls it, so call it first to find the strategy only once. If a limit
// stops the search part of the way, the variant plays the best so far, and its Solve returns that limit.
func (v *Variant) Played(ctx context.Context, options solver.Options) (*Variant, error) {
	loaded := kind.Of(v)
	advised, has := loaded.Source.(kind.Advised)
	if !has || !advised.NeedsAdvice(ctx) {
		return v, nil
	}
	var err error
	loaded.Source, err = advised.Advise(ctx, options)
	return variantOr(loaded, err)
}

// bestOf is nil unless a source is played by advice. The error is a limit that the advice met.
func bestOf(source kind.Source) (*Best, error) {
	advised, has := source.(kind.Advised)
	if !has {
		return nil, nil
	}
	best, stopped := advised.Best()
	return (*Best)(best), stopped
}
