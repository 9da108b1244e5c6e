//go:build unix

package main

import (
	"path/filepath"
	"slices"
)

// gameContests hold game files to Icepool, and to the released program's solve of its own deck.
func (b bench) gameContests() []contest {
	risk, challenge := filepath.Join(b.shared, "games/risk.star"), filepath.Join(b.shared, "games/challenge.star")
	contests := []contest{
		{
			name: "risk.star, 30 a side, fractions", model: risk, answers: []string{"taken", "held"}, aim: 10, peer: icepool("risk"),
			args: []string{"solve", risk, "--set", "attackers=30", "--set", "defenders=30", "--exact"},
		},
		{name: "challenge.star", model: challenge, args: []string{"solve", challenge}, aim: 0.2, peer: b.releasedProgram(true, "solve")},
	}
	for _, preset := range []string{"5e-2014", "5e-2024"} {
		contests = append(contests, contest{name: preset + ", 10 draws", args: []string{"solve", preset, "--draws", "10"}, aim: 0.1, peer: b.releasedProgram(false, "solve")})
	}
	for _, preset := range []string{"5e-2014", "5e-2024"} {
		contests = append(contests, contest{name: preset + ", advised", args: []string{"advise", preset}, aim: 0.1, peer: b.releasedProgram(false, "solve")})
	}
	pig, yardstick := filepath.Join(b.shared, "games/pig.star"), b.chainContest(crowds(5, 20))
	return append(contests, contest{
		name: "pig.star, advised", model: pig, args: []string{"advise", pig}, aim: 0.2,
		peer: peer{engines: []engine{{"solve of crowds 5/20", append([]string{b.fates}, yardstick.args...)}}},
	})
}

// releasedProgram is only a yardstick, unless its answers are to agree with ours.
func (b bench) releasedProgram(agrees bool, args ...string) peer {
	p := peer{engines: []engine{{"released " + args[0], slices.Concat([]string{b.released}, args, []string{"--format", "json"})}}, hasBounds: agrees}
	if !exists(b.released) {
		p.absent = b.released + " is absent"
	}
	return p
}
