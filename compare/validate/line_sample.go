package validate

import "strings"

// A lineSample is the first runs, as many as are worth keeping for the diagnosis, and some later illegal ones.
type lineSample struct {
	runs, late []keptRun
	isFull     bool
	lines      int
	bytes      int
	// now is the run in hand.
	now    []byte
	length int
	isCut  bool
}

// A keptRun has a zero byte after the Key of each line. If it is cut, the rest did not fit.
type keptRun struct {
	keys   string
	length int
	isCut  bool
}

const mostKeptLines, mostKeptBytes = 500_000, 32 << 20

func (s *lineSample) add(key string) {
	const mostLateBytes = 100_000
	if s.isFull {
		s.isCut = s.isCut || len(s.now)+len(key) > mostLateBytes
	} else {
		s.isCut = s.isCut || s.lines+s.length >= mostKeptLines || s.bytes+len(s.now)+len(key) > mostKeptBytes
	}
	if !s.isCut {
		s.now, s.length = append(append(s.now, key...), 0), s.length+1
	}
}

func (s *lineSample) end(isLegal bool) {
	const mostLate = 200
	if !s.isFull {
		s.runs, s.lines, s.bytes = append(s.runs, keptRun{string(s.now), s.length, s.isCut}), s.lines+max(s.length, 1), s.bytes+len(s.now)
		s.isFull = s.isCut || s.lines > mostKeptLines
	} else if !isLegal && len(s.late) < mostLate {
		s.late = append(s.late, keptRun{string(s.now), s.length, s.isCut})
	}
	s.now, s.length, s.isCut = s.now[:0], 0, false
}

// play takes a kept run through an audit, up to so many lines.
func (a *lineAudit) play(run keptRun, most int) (s score, err error) {
	for keys := run.keys; keys != "" && !a.isBroken && a.length < most && err == nil; {
		var key string
		key, keys, _ = strings.Cut(keys, "\x00")
		err = a.line(key, key, 0)
	}
	s = score{legalLines: int64(a.length)}
	isLegal := !a.isBroken
	if run.isCut || run.length > most {
		a.cutOff()
	} else if err == nil {
		isLegal, err = a.end()
	}
	if s.logChance = a.lastLogChance; !isLegal {
		s.illegal = 1
	}
	return s, err
}
