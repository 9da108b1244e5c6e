// Package chainsize says how much is told of a finite chain of so many states. The solver keeps to it, and so must any short cut.
package chainsize

const (
	// Tiny is the most that are built whole of a chain that may be infinite.
	Tiny = 4000
	// Small is the most that are built whole.
	Small = 200_000
	// Huge is where a chain begins to be treated like an infinite one, in that a negligible chance is left as a bound.
	Huge = 2_000_000
)
