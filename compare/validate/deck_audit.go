package validate

import (
	"strings"

	"fates/compare/sim"
	"fates/compare/validate/internal/evidence"
	"fates/compare/validate/internal/replay"
	"fates/compare/validate/internal/trace"
	"fates/model/deck"
)

// An audit is what is remembered of some runs of a deck, under one set of rules and one style.
type audit struct {
	ledger
	rules    *deck.Rules
	lexicon  *trace.Lexicon
	style    replay.Style
	maxSteps int
	machine  *replay.Machine

	witnesses witnesses
	lost      bool // some run could not be followed
}

func newAudit(rules *deck.Rules, lexicon *trace.Lexicon, style replay.Style, maxSteps int) *audit {
	return &audit{
		rules: rules, lexicon: lexicon, style: style, maxSteps: maxSteps, machine: replay.NewTallying(rules, lexicon, style),
		ledger: newLedger(),
	}
}

// under returns an empty audit like this one, for other rules.
func (a *audit) under(rules *deck.Rules) *audit {
	return newAudit(rules, a.lexicon, a.style, a.maxSteps)
}

// isLegal also holds for a run that was cut off at the step limit.
func (a *audit) isLegal(tokens []int32, verdict replay.Verdict) bool {
	return verdict.Fault == replay.NoFault || (verdict.Legal == len(tokens) && len(tokens) >= a.maxSteps)
}

// add describes an illegal run only if it is given its lines.
func (a *audit) add(tokens []int32, lines []int64) (logChance float64) {
	a.runs++
	verdict := a.machine.Replay(tokens)
	switch {
	case verdict.Fault == replay.NoFault:
		a.outcomes[verdict.Ending]++
		a.lengths.add(len(tokens))
		var hash uint64
		for _, token := range tokens {
			hash = evidence.Mix(hash, uint64(token))
		}
		a.repeats.Record(hash, verdict.LogChance)
	case verdict.Fault == replay.TooMuchHidden:
		a.illegalRuns++
		a.lost = true
	case a.isLegal(tokens, verdict):
		a.outcomes[sim.Unfinished]++
		a.lengths.add(len(tokens) + 1)
	default:
		a.addIllegal(tokens, lines, verdict)
	}
	return verdict.LogChance
}

func (a *audit) addIllegal(tokens []int32, lines []int64, verdict replay.Verdict) {
	a.illegalRuns++
	blamed := a.lexicon.Tokens[tokens[min(verdict.Legal, len(tokens)-1)]].Card
	a.witnesses.add(tokens, verdict.Fault, blamed)
	if lines != nil {
		a.list(verdict.Fault.String(), len(tokens), func() Illegal { return a.describe(tokens, lines, verdict) })
	}
}

func (a *audit) describe(tokens []int32, lines []int64, verdict replay.Verdict) Illegal {
	const mostShown = 16
	at, reason := a.machine.Explain(tokens, verdict)
	first := max(0, at+1-mostShown)
	var shown []string
	if first > 0 {
		shown = append(shown, "...")
	}
	for _, token := range tokens[first : at+1] {
		shown = append(shown, a.lexicon.Tokens[token].String())
	}
	if at < len(tokens)-1 {
		shown = append(shown, "...")
	}
	return Illegal{Run: a.runs, Line: lines[at], Card: at + 1, Reason: reason, Text: strings.Join(shown, ", ")}
}
