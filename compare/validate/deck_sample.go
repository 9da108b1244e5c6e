package validate

import (
	"slices"

	"fates/compare/validate/internal/replay"
)

// A sample is the first runs, as many as are worth keeping for the diagnosis.
type sample struct {
	tokens  []int32
	ends    []int
	dropped bool
}

func (s *sample) add(tokens []int32) {
	const mostTokens = 1_500_000
	if s.dropped = s.dropped || len(s.tokens)+len(tokens) > mostTokens; !s.dropped {
		s.tokens = append(s.tokens, tokens...)
		s.ends = append(s.ends, len(s.tokens))
	}
}

func (s *sample) isWhole() bool { return !s.dropped }

func (s *sample) count() int { return len(s.ends) }

func (s *sample) run(i int) []int32 {
	if i == 0 {
		return s.tokens[:s.ends[0]]
	}
	return s.tokens[s.ends[i-1]:s.ends[i]]
}

// witnesses keeps illegal runs by fault and by card, since the runs that tell
// two explanations apart may be rare among the many that do not.
type witnesses struct {
	groups []*witnessGroup
	byKind map[witnessKind]*witnessGroup
	tokens int
}

type witnessKind struct {
	fault replay.Fault
	card  int
}

type witnessGroup struct {
	witnessKind
	runs [][]int32
}

func (w *witnesses) add(tokens []int32, fault replay.Fault, card int) {
	const mostOfAKind, mostTokens, alwaysFits = 200, 1_000_000, 50
	kind := witnessKind{fault, card}
	group := w.byKind[kind]
	if group != nil && len(group.runs) == mostOfAKind {
		return
	}
	if w.tokens+len(tokens) > mostTokens && (group != nil || len(tokens) > alwaysFits) {
		return
	}
	if group == nil {
		if w.byKind == nil {
			w.byKind = map[witnessKind]*witnessGroup{}
		}
		group = &witnessGroup{witnessKind: kind}
		w.byKind[kind], w.groups = group, append(w.groups, group)
	}
	group.runs = append(group.runs, slices.Clone(tokens))
	w.tokens += len(tokens)
}

// varied lists the runs with each kind taking its turn.
func (w *witnesses) varied() [][]int32 {
	var runs [][]int32
	for turn, found := 0, true; found; turn++ {
		found = false
		for _, group := range w.groups {
			if turn < len(group.runs) {
				runs, found = append(runs, group.runs[turn]), true
			}
		}
	}
	return runs
}

// firstOf returns the first runs that hold so many tokens between them, passing over those that do not fit.
func firstOf(count int, run func(int) []int32, tokens int) (runs [][]int32) {
	for i := 0; i < count && tokens > 0; i++ {
		if next := run(i); len(next) <= tokens || i == 0 {
			runs, tokens = append(runs, next), tokens-len(next)
		}
	}
	return runs
}
