//go:build unix

package main

import "path/filepath"

// gameContests hold game files to Icepool, and to the released program's solve of its own deck.
func (b bench) gameContests() []contest {
	risk, challenge := filepath.Join(b.shared, "games/risk.star"), filepath.Join(b.shared, "games/challenge.star")
	endings := []string{"donjon", "void", "talons", "skull", "witless", "slain", "cards"}
	contests := []contest{
		{
			name: "risk.star, 30 a side, fractions", model: risk, answers: []string{"taken", "held"}, aim: 10, peer: icepool("risk"),
			args: []string{"solve", risk, "--set", "attackers=30", "--set", "defenders=30", "--exact"},
		},
		{name: "challenge.star", model: challenge, args: []string{"solve", challenge}, answers: endings, tolerance: 1e-9, aim: 0.2, peer: b.releasedSolve(endings)},
	}
	for _, preset := range []string{"5e-2014", "5e-2024"} {
		contests = append(contests, contest{name: preset + ", 10 draws", args: []string{"solve", preset, "--draws", "10"}, aim: 0.1, peer: b.releasedSolve(nil)})
	}
	for _, preset := range []string{"5e-2014", "5e-2024"} {
		contests = append(contests, contest{name: preset + ", advised", args: []string{"advise", preset}, aim: 0.1, peer: b.releasedSolve(nil)})
	}
	pig, yardstick := filepath.Join(b.shared, "games/pig.star"), b.chainContest(crowds(5, 20))
	return append(contests, contest{
		name: "pig.star, advised", model: pig, args: []string{"advise", pig}, aim: 0.2,
		peer: peer{engines: []engine{{"solve of crowds 5/20", append([]string{b.fates}, yardstick.args...)}}, read: func([]byte) []string { return nil }},
	})
}

// releasedSolve gives the named answers. With none, it is only a yardstick.
func (b bench) releasedSolve(names []string) peer {
	p := peer{engines: []engine{{"released solve", []string{b.released, "solve", "--format", "json"}}}}
	if !exists(b.released) {
		p.absent = b.released + " is absent"
	}
	p.read = func(output []byte) (values []string) {
		numbers, _, _ := readAnswer(output) // what it lacks will not agree
		for _, name := range names {
			values = append(values, numbers[name].Value)
		}
		return values
	}
	return p
}
