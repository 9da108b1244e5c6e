package follow

// A prospect is whether runs can end from a state.
type prospect uint8

const (
	unknown prospect = iota
	canEnd
	trapped
)

// prospectOf is unknown unless all the states of a belief agree.
func (f *Follower) prospectOf(b *belief) (prospect, error) {
	for _, g := range b.guesses {
		if err := f.findProspect(g.node); err != nil || g.prospect == unknown || g.prospect != b.guesses[0].prospect {
			return unknown, err
		}
	}
	return b.guesses[0].prospect, nil
}

// findProspect searches breadth first. It gives up on a large model, and soon on every run of one.
func (f *Follower) findProspect(from *node) error {
	const mostWork, mostInAll, always = 10_000_000, 100_000_000, 2000
	if from.prospect != unknown {
		return nil
	}
	f.limitAhead()
	f.mark++
	before := f.Work
	defer func() { f.searched += f.Work - before }()
	from.mark, from.at = f.mark, -1
	queue := []*node{from}
	for i := 0; i < len(queue); i++ {
		if f.Work-before > min(mostWork, max(mostInAll-f.searched, always)) || f.remembered > 3*mostRemembered/2 {
			return nil
		}
		if err := f.step(queue[i]); err != nil {
			return err
		}
		for _, m := range queue[i].moves {
			if m.line == f.end || m.to.prospect == canEnd {
				for ; i >= 0; i = queue[i].at {
					queue[i].prospect = canEnd
				}
				return nil
			}
			if m.to.mark != f.mark && m.to.prospect != trapped {
				m.to.mark, m.to.at, queue = f.mark, i, append(queue, m.to)
			}
		}
	}
	for _, n := range queue {
		n.prospect = trapped
	}
	return nil
}

// Lengths returns a function that takes all runs one line on, and gives the chance of those that have just so many. It
// drops what is too small or comes to a choice, and says how much that is. Once its work is done, it has dropped all.
func (f *Follower) Lengths(tooSmall float64, work int) func() (ended, lost float64) {
	now, mostWork := []guess{{f.node(""), 1}}, min(f.Work+work, f.MostWork)
	step := func() (ended, lost float64) {
		f.limitAhead()
		f.workAhead = min(f.workAhead, mostWork)
		s, err := f.spread(now, tooSmall)
		if now = nil; err != nil || f.remembered > 2*mostRemembered {
			return 0, 1
		}
		for _, a := range s.arrivals {
			switch a.line {
			case f.end:
				ended = a.chance
			case nil:
				s.lost += a.chance
			default:
				now = append(now, a.guesses...)
			}
		}
		now, _ = f.merged(now)
		return ended, s.lost
	}
	if empty, lost := step(); empty > 0 || lost > tooSmall { // no band holds the runs without a line
		return func() (float64, float64) { return 0, 1 }
	}
	return step
}
