// Package follow takes the lines of runs through any model that shows some of what happens and hides the rest.
//
// It holds a belief: every state that fits the run so far, with its chance. That gives each
// line's legality, and its chance given the lines before (the forward algorithm of hidden Markov
// models). What can come after a belief is worked out once, and remembered while there is room.
package follow

import (
	"context"
	"math"
	"slices"

	"fates/compare/validate/internal/evidence"
	"fates/internal/shown"
	"fates/model"
)

// Follower follows one run after another. It is for one goroutine.
type Follower struct {
	graph
	Cuts
	tallies *Tallies // nil if none are kept
	now     *belief
	beliefs map[uint64]*belief
	// searched is the work spent on telling whether runs can end.
	searched int
	failure  error
	Run
}

// Cuts says where a run may have been cut off. Whether it went on from there tells nothing, so no step is tallied whose result a cut could hide.
type Cuts struct {
	// MaxSteps counts the moves of a run or, if ByLines, its lines. From there on, it may stop.
	MaxSteps int
	ByLines  bool
	// Horizon, if set, is the number of lines from which on there may prove to be a cut. It excuses no stop.
	Horizon int
	// MustEnd excuses no stop in a state from which no run is known to end, and HasExcused says that one was.
	MustEnd, HasExcused bool
}

// Run is what is known of the run in hand.
type Run struct {
	// LogChance is the logarithm of the most that the chance of its lines can be, and Hash stands for them.
	LogChance float64
	Hash      uint64
	// steps is the most moves that its lines can have taken.
	length, steps int
	// Unsure counts its lines whose chance depends on a choice that was not shown.
	Unsure int
}

// New returns a Follower at the start of a run. The tallies may be nil.
func New(ctx context.Context, process shown.Process, cuts Cuts, tallies *Tallies) *Follower {
	f := &Follower{graph: graph{ctx: ctx, process: process, MostWork: math.MaxInt, notesEvents: tallies != nil}, Cuts: cuts, tallies: tallies}
	f.forget()
	f.Begin()
	return f
}

// Begin starts another run.
func (f *Follower) Begin() {
	f.now, f.Run = f.believe([]guess{{f.node(""), 1}}, false), Run{}
}

func (f *Follower) forget() {
	f.graph.forget()
	if f.beliefs = map[uint64]*belief{}; f.tallies != nil {
		f.tallies.settle()
	}
}

// outlook works out what can come next, after making room if it must.
func (f *Follower) outlook() error {
	if f.now.exits != nil || f.failure != nil {
		return f.failure
	}
	if f.remembered > mostRemembered {
		f.forget()
		guesses := slices.Clone(f.now.guesses)
		for i := range guesses {
			guesses[i].node = f.node(guesses[i].state)
		}
		f.now = f.believe(guesses, f.now.isVague)
	}
	f.failure = f.lookAhead(f.now)
	return f.failure
}

// Line goes on by a line's Key, if that can come next.
func (f *Follower) Line(key string) (fits bool, err error) {
	if err := f.outlook(); err != nil {
		return false, err
	}
	way := f.now.exit(f.lines[key])
	if way == nil {
		return false, nil
	}
	if f.take(way); way.next == nil {
		f.limitAhead()
		for i := range way.guesses {
			if g := &way.guesses[i]; g.isAlias {
				if err := f.step(g.node); err != nil {
					return false, err
				}
				g.node = g.moves[0].to
			}
		}
		way.next, way.guesses = f.believe(way.guesses, way.isVague), nil
	}
	f.now = way.next
	return true, nil
}

func (f *Follower) mayBeCut() bool {
	if f.ByLines {
		return f.length >= f.MaxSteps
	}
	return f.steps+f.now.depth > f.MaxSteps
}

// CanEnd reports whether the run can end here.
func (f *Follower) CanEnd() bool { return f.outlook() == nil && f.now.exit(f.end) != nil }

// MayEndUnseen reports whether the lines so far leave open if the run is over.
func (f *Follower) MayEndUnseen() bool { return f.CanEnd() && len(f.now.exits) > 1 }

func (f *Follower) take(way *exit) {
	mayBeCut := f.mayBeCut()
	isHidden := mayBeCut && !f.ByLines && f.now.depth > 1 || (mayBeCut || f.Horizon > 0 && f.length >= f.Horizon) && f.MayEndUnseen()
	f.Work, f.length, f.steps, f.Hash = f.Work+1, f.length+1, f.steps+f.now.depth, evidence.Mix(f.Hash, way.line.hash)
	if isHidden {
		return
	}
	f.LogChance += way.logChance
	if way.isUnsure && way.line != f.end {
		f.Unsure++
	}
	if f.tallies != nil {
		for _, pick := range way.picks {
			f.tallies.record(pick)
		}
	}
}

// Ending is how a run stands when its lines stop.
type Ending int

// The endings.
const (
	// Ended has an outcome, unless the lines fit several.
	Ended Ending = iota
	// Unfinished may have been cut off, or may be unable to end.
	Unfinished
	// TooSoon is a run that has not ended, though it can.
	TooSoon
)

// End says that the run has no more lines. One that can never end has the outcome model.Endless.
func (f *Follower) End() (ending Ending, outcome string, err error) {
	if err := f.outlook(); err != nil {
		return 0, "", err
	}
	mayBeCut := f.mayBeCut()
	if way := f.now.exit(f.end); way != nil && (!mayBeCut || len(f.now.exits) == 1) {
		f.take(way)
		if outcome = way.guesses[0].outcome; slices.ContainsFunc(way.guesses, func(g guess) bool { return g.outcome != outcome }) {
			outcome = ""
		}
		return Ended, outcome, nil
	}
	switch prospect, err := f.prospectOf(f.now); {
	case err != nil:
		return 0, "", err
	case !mayBeCut && (prospect == canEnd || f.MustEnd):
		return TooSoon, "", nil
	case prospect == trapped:
		ending, outcome = Ended, model.Endless
	default:
		ending = Unfinished
	}
	f.HasExcused = f.HasExcused || !mayBeCut
	return ending, outcome, nil
}

// Possible lists the lines that can come next.
func (f *Follower) Possible() (lines []string) {
	if f.outlook() != nil {
		return nil // the next line meets that error too
	}
	for i := range f.now.exits {
		if line := f.now.exits[i].line; line != f.end {
			lines = append(lines, line.text)
		}
	}
	return lines
}

// IsOver reports whether no line can come next. It is for after a line that does not fit.
func (f *Follower) IsOver() bool { return len(f.now.exits) == 1 && f.now.exits[0].line == f.end }

// Likeliest is the state that the run is most likely to be in.
func (f *Follower) Likeliest() shown.State { return f.now.likeliest() }
