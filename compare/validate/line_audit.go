package validate

import (
	"context"
	"fmt"
	"math"
	"strings"

	"fates/compare/sim"
	"fates/compare/validate/internal/follow"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/shown"
	"fates/model"
)

// The kinds of illegal run.
const (
	wrongStart = "the run starts in a way that it cannot"
	wrongStep  = "a step that cannot happen"
	goesOn     = "the run goes on after its end"
	stopsEarly = "the run stops before its end"
)

// A lineAudit is what is remembered of some runs of lines or rows, under one set of rules.
type lineAudit struct {
	ledger
	view
	process  shown.Process
	follower *follow.Follower
	names    option.Spellings
	// isQuiet saves the work of describing illegal runs.
	isQuiet bool

	// hidesOutcomes says that some run fits several.
	hidesOutcomes   bool
	unsure, cutRuns int64
	// These are lengths: of any run, of one that is cut off, and of one that stops early.
	longest, shortestCut, shortestEarly int
	// openEndings are the outcomes of the longest runs of a table, if those could as well have gone on.
	openEndings map[string]int64
	// mayBePadded says that a row came again where the run may have been over.
	mayBePadded bool
	// strayedAt counts the illegal runs by where they left the rules, and strays has the first few ways.
	strayedAt map[shown.State]int64
	strays    []stray

	// Of the run in hand: how many lines were read, the latest that fit, and where the last one was.
	length   int
	recent   [8]string
	lastLine int64
	isBroken bool
	// lastLogChance is that of the run before, with its end.
	lastLogChance float64
}

// A stray is a line that came after another more often than it should.
type stray struct{ before, line string }

func newLineAudit(ctx context.Context, v view, source kind.Source, cuts follow.Cuts, tallies *follow.Tallies) (*lineAudit, error) {
	process, err := v.process(source)
	if err != nil {
		return nil, err
	}
	if cuts.ByLines = v.form != nil; cuts.ByLines {
		cuts.Horizon = 1
	}
	return &lineAudit{
		ledger: newLedger(), view: v, process: process, follower: follow.New(ctx, process, cuts, tallies), names: option.In(ctx),
		shortestCut: math.MaxInt, shortestEarly: math.MaxInt, strayedAt: map[shown.State]int64{}, openEndings: map[string]int64{},
	}, nil
}

func (a *lineAudit) note(text string) {
	a.recent[a.length%len(a.recent)] = text
	a.length++
}

func (a *lineAudit) previous() string { return a.recent[(a.length+len(a.recent)-1)%len(a.recent)] }

// follows takes a line, unless it is illegal. It passes over a comment, and a row that stays where the run has ended.
func (a *lineAudit) follows(key, text string) (bool, error) {
	if a.form != nil && a.form.Stays && key == a.previous() && a.follower.MayEndUnseen() {
		a.mayBePadded = true
	}
	fits, err := a.follower.Line(key)
	switch {
	case fits:
		a.note(text)
	case err != nil:
	case a.form == nil:
		fits = strings.HasPrefix(key, "#")
	default:
		fits = a.form.Stays && a.follower.IsOver() && key == a.previous()
	}
	return fits, err
}

func (a *lineAudit) line(key, text string, at int64) error {
	if a.isBroken {
		return nil
	}
	a.lastLine = at
	if fits, err := a.follows(key, text); fits || err != nil {
		return err
	}
	const mostStrays = 8
	if len(a.strays) < mostStrays {
		a.strays = append(a.strays, stray{a.previous(), key})
	}
	fault := wrongStep
	if a.follower.IsOver() {
		fault = goesOn
	} else if a.length == 0 {
		fault = wrongStart
	}
	a.note(text)
	a.addIllegal(fault)
	return nil
}

func (a *lineAudit) addIllegal(fault string) {
	const mostStates = 10_000
	if a.illegalRuns, a.isBroken = a.illegalRuns+1, true; a.isQuiet {
		return
	}
	if state := a.follower.Likeliest(); a.strayedAt[state] > 0 || len(a.strayedAt) < mostStates {
		a.strayedAt[state]++
	}
	a.list(fault, a.length, func() Illegal {
		var text []string
		if a.length > len(a.recent) {
			text = append(text, "...")
		}
		for i := max(0, a.length-len(a.recent)); i < a.length; i++ {
			text = append(text, fmt.Sprintf("%.200s", strings.TrimSpace(a.recent[i%len(a.recent)])))
		}
		return Illegal{Run: a.runs + 1, Line: a.lastLine, Card: a.length, Reason: a.reason(fault), Text: strings.Join(text, "\n")}
	})
}

func (a *lineAudit) reason(fault string) string {
	last := strings.TrimSpace(a.previous())
	possible := shown.Possible(a.follower.Possible(), last)
	switch {
	case fault == stopsEarly:
		return fmt.Sprintf("the run stops after %s, but is not over (if runs are cut off, %s says where)%s", shown.Quote(last), a.names.Of(option.MaxSteps), possible)
	case fault == goesOn && a.form == nil:
		return shown.Quote(last) + " comes where the run is over, and a blank line is due"
	case fault == goesOn:
		return shown.Quote(last) + " comes where the run is over"
	case fault == wrongStart && a.form != nil:
		return shown.Quote(last) + " cannot be the first row, which is the start, before any step (" + a.names.Of(option.From) + " names another)" + possible
	case a.follower.CanEnd():
		possible += ", or else the end of the run"
	}
	return shown.Quote(last) + " cannot come next" + possible
}

func (a *lineAudit) end() (isLegal bool, err error) {
	if a.length > a.longest {
		clear(a.openEndings)
	}
	if !a.isBroken {
		isOpen := a.form != nil && a.length >= a.longest && a.follower.MayEndUnseen()
		ending, outcome, err := a.follower.End()
		switch a.repeats.Record(a.follower.Hash, a.follower.LogChance); {
		case err != nil:
			return false, err
		case ending == follow.TooSoon:
			a.shortestEarly = min(a.shortestEarly, a.length)
			a.addIllegal(stopsEarly)
		case ending == follow.Unfinished:
			a.addCut(1, a.length)
		default:
			if a.addEnded(outcome); isOpen {
				a.openEndings[outcome]++
			}
		}
	}
	isLegal = !a.isBroken
	a.begin()
	return isLegal, nil
}

func (a *lineAudit) addEnded(outcome string) {
	a.outcomes[outcome]++
	if a.hidesOutcomes = a.hidesOutcomes || outcome == ""; outcome == model.Endless {
		a.lengths.add(math.MaxInt)
	} else {
		a.lengths.add(a.length)
	}
}

func (a *lineAudit) addCut(runs int64, length int) {
	a.outcomes[sim.Unfinished] += runs
	a.lengths[longestTested+1] += runs
	a.cutRuns, a.shortestCut = a.cutRuns+runs, min(a.shortestCut, length)
}

// cutOff ends the run in hand, whose other lines will never be read.
func (a *lineAudit) cutOff() {
	if !a.isBroken {
		a.addCut(1, a.length)
	}
	a.begin()
}

func (a *lineAudit) begin() {
	a.runs, a.unsure, a.longest = a.runs+1, a.unsure+int64(a.follower.Unsure), max(a.longest, a.length)
	if a.form != nil {
		a.follower.Horizon = a.longest
	}
	a.length, a.isBroken, a.recent = 0, false, [len(a.recent)]string{}
	a.lastLogChance = a.follower.LogChance
	a.follower.Begin()
}

// allowHorizon is for a table that has a fixed number of steps. It forgives the runs that stop early, if they
// all stop at its longest. Those that may have ended there may as well have been cut off, whatever the rest did.
func (a *lineAudit) allowHorizon() (isFixed bool) {
	const manyRuns, beyondChance = 100, 10
	if a.form == nil {
		return false
	}
	a.shortestCut = min(a.shortestCut, a.longest)
	if early := a.faults[stopsEarly]; early != nil && a.shortestEarly >= max(a.longest, 2) && (early.Runs > 1 || a.runs >= manyRuns) {
		delete(a.faults, stopsEarly)
		a.illegalRuns, isFixed = a.illegalRuns-early.Runs, true
		a.addCut(early.Runs, a.longest)
	}
	for outcome, runs := range a.openEndings {
		a.outcomes[outcome], a.outcomes[sim.Unfinished] = a.outcomes[outcome]-runs, a.outcomes[sim.Unfinished]+runs
	}
	if open := total(a.openEndings); isFixed || open >= beyondChance {
		a.cutRuns, isFixed = a.cutRuns+open, true
	}
	return isFixed
}
