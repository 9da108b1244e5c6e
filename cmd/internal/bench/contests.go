//go:build unix

package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed icepool_work.py
var icepoolWork string

// duelFile is the duel that icepool_work.py also fights.
const duelFile = "cmd/internal/bench/duel.yaml"

func (b bench) contests() []contest {
	deck := func(caps string) []string {
		return []string{filepath.Join(b.shared, "models/deck.pm"), filepath.Join(b.shared, "models/deck.props"), "-const", caps}
	}
	endings := []string{"donjon", "void", "talons", "skull", "witless", "slain", "cards"}
	contests := []contest{
		{
			name: "deck", args: []string{"solve"}, answers: endings, tolerance: 1e-9, aim: 50,
			peer: prism(append(deck("INT_CAP=40,WISH_CAP=30"), "-epsilon", "1e-11"), prismEngines...),
		},
		{
			name: "deck, caps 12 and 1, fractions", answers: endings, aim: 1000,
			args: []string{"solve", "--set", "intelligence-cap=12", "--set", "wish-cap=1", "--exact"},
			peer: prism(deck("INT_CAP=12,WISH_CAP=1"), "-exact"),
		},
	}
	for _, work := range []chainWork{crowds(5, 10), crowds(5, 20), crowds(6, 20), nand(20, 4), nand(40, 1)} {
		c := b.chainContest(work, prismEngines...)
		// PRISM stops at a change of 1e-6 a sweep, which leaves a larger error.
		c.tolerance, c.aim, c.group = 1e-4, 1, group{"crowds and nand", 3}
		if c.name == "crowds 6/20" {
			c.aim = 5
		}
		contests = append(contests, c)
	}
	contests = append(contests,
		b.mdpContest("consensus", "consensus.4", "K=4", "disagree"),
		b.mdpContest("csma", "csma.3-4", "", "time_max"),
		b.mdpContest("zeroconf", "zeroconf", "N=1000,K=4,reset=false", "correct_max"))
	for _, work := range []chainWork{{"brp", "64/5", "N=64,MAX=5", []string{"p1", "p2", "p4"}}, crowds(3, 10)} {
		c := b.chainContest(work, "-exact")
		c.name, c.args, c.aim = c.name+", fractions", append(c.args, "--exact"), 20
		contests = append(contests, c)
	}
	for _, roll := range []string{"100d6", "300d6", "100d10kh50"} {
		contests = append(contests, contest{
			name: roll, args: []string{"dice", roll}, answers: []string{"mean", "middle row"}, aim: 10, peer: icepool(roll),
		})
	}
	return append(contests, contest{
		name: "duel, fractions", args: []string{"solve", duelFile, "--exact"}, answers: []string{"a", "b"}, aim: 100, peer: icepool("duel"),
	})
}

// chainWork is one instance of a public benchmark family.
type chainWork struct {
	family, size, constants string
	properties              []string
}

func crowds(runs, size int) chainWork {
	return chainWork{"crowds", fmt.Sprintf("%d/%d", runs, size), fmt.Sprintf("TotalRuns=%d,CrowdSize=%d", runs, size), []string{"positive"}}
}

func nand(inputs, stages int) chainWork {
	return chainWork{"nand", fmt.Sprintf("%d/%d", inputs, stages), fmt.Sprintf("N=%d,K=%d", inputs, stages), []string{"reliable"}}
}

func (b bench) chainContest(work chainWork, engines ...string) contest {
	stem := filepath.Join(b.shared, "benchmarks", work.family, work.family)
	model, props := stem+".prism", stem+".props"
	return contest{
		name: work.family + " " + work.size, model: model, answers: work.properties,
		args: []string{"solve", model, "--props", props, "--const", work.constants},
		peer: prism([]string{model, props, "-const", work.constants}, engines...),
	}
}

func (b bench) mdpContest(family, instance, constants, property string) contest {
	folder := filepath.Join(b.shared, "benchmarks", "mdp", family)
	model, props := filepath.Join(folder, instance+".prism"), filepath.Join(folder, family+".props")
	ours, theirs := []string{"solve", model, "--props", props, "--prop", property}, []string{model, props, "-prop", property}
	if constants != "" {
		ours, theirs = append(ours, "--const", constants), append(theirs, "-const", constants)
	}
	return contest{
		name: "mdp " + instance + " " + property, model: model, args: ours, answers: []string{property}, peer: prism(theirs, prismEngines...),
		// On consensus, PRISM's fourth digit is the last that holds.
		tolerance: 1e-3, aim: 3, group: group{"MDPs", 8},
	}
}

var prismEngines = []string{"-sparse", "-hybrid", "-mtbdd", "-explicit"}

// prism takes the model's file as its first argument.
func prism(args []string, engines ...string) peer {
	launcher := os.Getenv("PRISM_BIN")
	p := peer{read: prismResults}
	switch {
	case !exists(launcher):
		p.absent = "PRISM is absent: set PRISM_BIN"
	case !exists(args[0]):
		p.absent = args[0] + " is absent"
	}
	for _, name := range engines {
		p.engines = append(p.engines, engine{"PRISM " + name, slices.Concat([]string{launcher}, args, []string{name, "-javamaxmem", "8g", "-cuddmaxmem", "4g"})})
	}
	return p
}

func prismResults(output []byte) (results []string) {
	for line := range strings.Lines(string(output)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "Result:" {
			results = append(results, words[1])
		}
	}
	return results
}

func icepool(work string) peer {
	folder := os.Getenv("ICEPOOL_PATH")
	if exists(filepath.Join(folder, "src", "icepool")) {
		folder = filepath.Join(folder, "src")
	}
	p := peer{read: func(output []byte) []string { return strings.Fields(string(output)) }}
	// A launcher script in front of Python would count as Icepool's time.
	python, err := pythonExecutable()
	switch {
	case folder == "" || !exists(filepath.Join(folder, "icepool")):
		p.absent = "Icepool is absent: set ICEPOOL_PATH"
	case err != nil:
		p.absent = "Icepool needs python3, which is absent"
	}
	p.engines = []engine{{"Icepool", []string{python, "-c", icepoolWork, folder, work}}}
	return p
}

func pythonExecutable() (string, error) {
	path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	return strings.TrimSpace(string(path)), err
}
