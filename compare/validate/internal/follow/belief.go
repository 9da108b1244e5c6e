package follow

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"fates/compare/validate/internal/evidence"
	"fates/internal/shown"
)

// A belief is the states that fit a run so far. Their chances sum to 1.
type belief struct {
	guesses []guess
	// isVague says that a hidden choice led there, so that their chances are not known.
	isVague bool
	hash    uint64
	// exits are in the order of their lines' hashes, and depth is the most moves up to one.
	exits []exit
	depth int
}

type guess struct {
	*node
	chance float64
}

// An exit is a line that can come next, and what it does.
type exit struct {
	line *line
	// picks are the trials that it settles.
	picks     []pick
	logChance float64
	isUnsure  bool
	// The guesses become next when a run first takes it.
	guesses []guess
	isVague bool
	next    *belief
}

func (b *belief) exit(l *line) *exit {
	if l == nil {
		return nil
	}
	at, found := slices.BinarySearchFunc(b.exits, l.hash, func(way exit, hash uint64) int { return cmp.Compare(way.line.hash, hash) })
	if !found {
		return nil
	}
	return &b.exits[at]
}

func (b *belief) likeliest() shown.State {
	return slices.MaxFunc(b.guesses, func(a, b guess) int { return cmp.Compare(a.chance, b.chance) }).state
}

// merged adds up the guesses at each state, in place.
func (g *graph) merged(guesses []guess) (distinct []guess, total float64) {
	g.mark++
	distinct = guesses[:0]
	for _, next := range guesses {
		if total += next.chance; next.mark == g.mark {
			distinct[next.at].chance += next.chance
		} else {
			next.mark, next.at, distinct = g.mark, len(distinct), append(distinct, next)
		}
	}
	return distinct, total
}

// believe finds the belief that some guesses come to. Those whose chances agree to twelve digits are one.
func (f *Follower) believe(guesses []guess, isVague bool) *belief {
	const ignoredBits = 12
	guesses, total := f.merged(guesses)
	if len(guesses) == 1 && guesses[0].alone != nil {
		return guesses[0].alone
	}
	var hash uint64
	for i := range guesses {
		g := &guesses[i]
		if g.chance = max(g.chance/total, leastChance); isVague && len(guesses) > 1 {
			g.chance = 0
		}
		rounded := (math.Float64bits(g.chance) + 1<<(ignoredBits-1)) >> ignoredBits
		hash += evidence.Mix(evidence.Mix(maphash.String(seed, string(g.state)), rounded), 0)
	}
	if known := f.beliefs[hash]; known != nil {
		return known
	}
	b := &belief{guesses: slices.Clone(guesses), isVague: isVague && len(guesses) > 1, hash: hash}
	if f.remembered += 2 + len(guesses)/3; len(guesses) == 1 {
		guesses[0].alone = b
	} else {
		f.beliefs[hash] = b
	}
	return b
}
