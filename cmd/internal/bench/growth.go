//go:build unix

package main

import (
	"path/filepath"
)

// growthContests are ordinary questions at a large size, held to the released program.
func (b bench) growthContests() (contests []contest) {
	slow := func(name string) string { return filepath.Join(b.shared, "slow", name) }
	for _, work := range []struct {
		name string
		aim  float64
		args []string
	}{
		{"100 draws", 10, []string{"solve", "--draws", "100"}},
		{"1 to 30 draws", 10, []string{"compare", "--vary", "draws=1..30"}},
		{"30 draws, by good cards", 10, []string{"solve", "--draws", "30", "--by", "count(good)"}},
		{"tides-66, no replacement", 3, []string{"solve", "examples/tides-66.yaml", "--set", "replacement=false", "--draws", "unlimited"}},
		{"duel, 300 hit points", 3, []string{"solve", slow("duel.yaml")}},
		{"walk-2d, N=200", 5, []string{"solve", slow("walk-2d.pm"), "--const", "N=200"}},
		{"walk-3d, N=50", 8, []string{"solve", slow("walk-3d.pm"), "--const", "N=50", "--query", `P=? [ F "east" ]`}},
	} {
		c := contest{name: work.name, args: work.args, aim: work.aim, peer: b.releasedProgram(true, work.args...)}
		if filepath.Ext(work.args[1]) != "" {
			c.model = work.args[1]
		}
		contests = append(contests, c)
	}
	return contests
}
