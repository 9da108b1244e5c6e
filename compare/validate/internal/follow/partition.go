package follow

// A partition puts arrivals together if some line can come of both, so that a line tells its class.
type partition struct {
	// of has the class of each arrival.
	of []int
	// hasChoice says of each class that not all its arrivals have a line yet.
	hasChoice []bool
	// lines are all that can come, with every state that they can lead to.
	lines []classedLine
	// hidden counts the states on the way to them.
	hidden int
}

type classedLine struct {
	line    *line
	guesses []guess
	class   int
}

func (g *graph) partition(arrivals []arrival) (p partition, err error) {
	g.mark++
	parent := make([]int, len(arrivals)) // of a union-find forest, whose roots are the least of their trees
	root := func(i int) int {
		for parent[i] != i {
			parent[i], i = parent[parent[i]], parent[parent[i]]
		}
		return i
	}
	join := func(i, j int) {
		i, j = root(i), root(j)
		parent[max(i, j)] = min(i, j)
	}
	show := func(from int, l *line, guesses ...guess) {
		if l.mark != g.mark {
			l.mark, l.at, p.lines = g.mark, len(p.lines), append(p.lines, classedLine{l, guesses[:len(guesses):len(guesses)], from})
		} else {
			p.lines[l.at].guesses = append(p.lines[l.at].guesses, guesses...)
			join(from, p.lines[l.at].class)
		}
	}
	p.lines = make([]classedLine, 0, len(arrivals))
	for i, a := range arrivals {
		if parent[i] = i; a.line != nil {
			show(i, a.line, a.guesses...)
			continue
		}
		for queue := []*node{a.guesses[0].node}; len(queue) > 0; queue = queue[1:] {
			n := queue[0]
			if n.mark == g.mark {
				join(i, n.at)
				continue
			}
			if n.mark, n.at, err = g.mark, i, g.step(n); err != nil {
				return p, err
			}
			p.hidden++
			for _, m := range n.moves {
				if m.line != nil {
					show(i, m.line, guess{m.to, 1})
				} else {
					queue = append(queue, m.to)
				}
			}
		}
	}
	p.of = make([]int, len(arrivals))
	for i, a := range arrivals {
		if p.of[i] = p.of[root(i)]; root(i) == i {
			p.of[i], p.hasChoice = len(p.hasChoice), append(p.hasChoice, false)
		}
		p.hasChoice[p.of[i]] = p.hasChoice[p.of[i]] || a.line == nil
	}
	for i := range p.lines {
		p.lines[i].class = p.of[p.lines[i].class]
	}
	return p, nil
}

// classes bounds the chance of each class over the spreads, whose arrivals, end to end, were partitioned.
func (p *partition) classes(spreads []spread) []class {
	const rounding = 1e-9
	classes, chances, met := make([]class, len(p.hasChoice)), make([]float64, len(p.hasChoice)), make([]int, len(p.hasChoice))
	of := p.of
	for _, s := range spreads {
		for i, a := range s.arrivals {
			c := &classes[of[i]]
			if c.high == 0 && chances[of[i]] == 0 {
				c.low, c.forced = 1, a.forced
			}
			c.forced = common(c.forced, a.forced, nil)
			chances[of[i]] += a.chance
		}
		for _, class := range of[:len(s.arrivals)] {
			if c, chance := &classes[class], chances[class]; chance > 0 {
				c.low, c.high = min(c.low, chance*(1-rounding)), max(c.high, min(1, (chance+s.lost)*(1+rounding)))
				chances[class], met[class] = 0, met[class]+1
			}
		}
		of = of[len(s.arrivals):]
	}
	for class, count := range met {
		if count < len(spreads) {
			classes[class].low = 0
		}
	}
	for _, l := range p.lines {
		if c := &classes[l.class]; c.line == nil {
			c.line = l.line
		} else {
			c.isSeveral = true
		}
	}
	return classes
}
