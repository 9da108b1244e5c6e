package solver

// Topological order after A. Kahn, "Topological sorting of large networks" (1962).

// peelSources places the states that no cycle leads to at the far end of the
// order's capacity, and counts them. They come level by level, so a pass finds
// most targets in the cache; a depth-first order scatters a chain that was built in rounds.
func (c *components) peelSources() int {
	order := c.order[:cap(c.order)]
	// Until a state is placed, its place counts the transitions that still lead to it.
	entering := c.place
	for state := range int32(len(order)) {
		for _, edge := range c.row(state) {
			if edge.To != state {
				entering[edge.To]++
			}
		}
	}
	first := len(order)
	for state, count := range entering {
		if count == 0 {
			first--
			order[first] = int32(state)
		}
	}
	for at := len(order) - 1; at >= first; at-- {
		state := order[at]
		c.place[state] = ^int32(at)
		for _, edge := range c.row(state) {
			if edge.To == state {
				continue
			}
			if entering[edge.To]--; entering[edge.To] == 0 {
				first--
				order[first] = edge.To
			}
		}
	}
	for state := range c.place {
		c.place[state] = min(c.place[state], 0)
	}
	return len(order) - first
}
