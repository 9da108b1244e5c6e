package explicit

import (
	"strings"
	"testing"

	"fates/model/internal/room"
)

func sampleMDP() memory {
	return memory{
		"c.tra":  "# Transitions (MDP)\n3 5 7\n0 0 1 0.5 go\n0 0 2 0.5 go\n0 1 0 1\n1 0 0 0.25 go\n1 0 2 0.75 go\n1 1 2 1 go\n2 0 2 1\n",
		"c.lab":  "0=\"init\" 1=\"deadlock\" 2=\"end\"\n1: 0\n2: 1 2\n",
		"c.srew": "# Reward structure \"cost\"\n3 1\n0 1\n",
		"c.trew": "3 5 3\n1 0 0 4\n1 0 2 8/3\n1 1 2 -2\n",
		"c.drn": "@type: MDP\n@parameters\n\n@reward_models\ncost \n@nr_states\n3\n@nr_choices\n5\n@model\n" +
			"state 0 [1]\n\taction go [0]\n\t\t1 : 1/2\n\t\t2 : 1/2\n\taction 1 [0]\n\t\t0 : 1\n" +
			"state 1 [0] init\n\taction go [3]\n\t\t0 : 1/4\n\t\t2 : 3/4\n\taction go [-2]\n\t\t2 : 1\n" +
			"state 2 [0] deadlock end\n\taction __NOLABEL__ [0]\n\t\t2 : 1\n",
	}
}

const sampleMDPDescribed = "init [1]; 0: [go]+0 1@1/2 2@1/2 []+0 0@1 cost=1; 1: [go]+3 0@1/4 2@3/4 [go]+-2 2@1 cost=0; 2: []+0 2@1 end cost=0"

func TestAnMDPInEveryLayout(t *testing.T) {
	inRows := memory{
		"c.tra":  "3 5 7\n0 0.5:1 0.5:2 go\n0 1:0\n1 0.25:0:go 0.75:2:go\n1 1:2 go\n2 1:2\n",
		"c.trew": "3 5 3\n0\n0\n1 4:0 8/3:2\n1 -2:2\n2\n",
	}
	shuffled := memory{"c.tra": "3 5 7\n1 1 2 1 go\n0 0 2 0.5\n2 0 2 1\n1 0 2 0.75 go\n0 1 0 1\n0 0 1 0.5 go\n1 0 0 0.25\n"}
	started := memory{"c.tra": strings.Replace(sampleMDP()["c.tra"], "7\n", "7\n- - 1 -\n", 1)}
	for name, changed := range map[string]memory{
		"as it is": {}, "a row a line": inRows, "out of order": shuffled, "with its start": started,
		"exported": exportOf(t, sampleMDP(), "c.tra", true), "exported for Storm": exportOf(t, sampleMDP(), "c.drn", true),
	} {
		files := sampleMDP()
		for path, text := range changed {
			files[path] = text
		}
		for _, path := range []string{"c.tra", "c.drn"} {
			listing, err := read(files.folder(), path, room.Share(memoryPercent))
			if err != nil {
				t.Errorf("%s, %s: %v", path, name, err)
			} else if got := describe(listing); got != sampleMDPDescribed || len(listing.Warnings) > 0 {
				t.Errorf("%s, %s: got %s %v", path, name, got, listing.Warnings)
			}
		}
	}
}

func TestFaultsOfAnMDPNameTheFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{"c.tra", "3 5 7", "3 7", "c.tra:2: the file is headed MDP"},
		{"c.tra", "3 5 7", "3 6 7", "the header gives 6 choices, but the file ends after 5"},
		{"c.tra", "3 5 7", "3 4 7", "more choices than the 4"},
		{"c.tra", "(MDP)\n3 5 7", "(POMDP)\n3 5 7 2", "type POMDP"},
		{"c.tra", "0 1 0 1", "0 2 0 1", "c.tra:5: state 0 has a choice 2, but no choice 1"},
		{"c.tra", "2 0 2 1", "2 1 2 1", "c.tra:9: state 2 has a choice 1, but no choice 0"},
		{"c.tra", "0 1 0 1", "0 0 0 1", "c.tra:3: the probabilities sum to 2, not 1, in choice 0 of state 0"},
		{"c.tra", "0 1 0 1", "0 0 1", "c.tra:5: expected a source, a choice, a target and a probability"},
		{"c.tra", "0 1 0 1", "0 b 0 1", "c.tra:5: expected a choice's number"},
		{"c.tra", "0.75 go", "0.75 stay", "c.tra:7: choice 0 of state 1 has another action"},
		{"c.tra", "1 1 2 1 go", "0 0 0 0 stay", "c.tra:8: choice 0 of state 0 has another action"},
		{"c.srew", "3 1", "3 5 1", "other reward files have two"},
		{"c.trew", "3 5 3", "3 3", "the .trew of an MDP has three counts"},
		{"c.trew", "3 5 3", "3 4 3", "is for 4 choices"},
		{"c.trew", "1 1 2 -2", "1 2 -2", "c.trew:4: expected a source, a choice, a target and a reward"},
		{"c.trew", "1 1 2 -2", "1 1 0 -2", "c.trew:4: the MDP has no transition to 0 in choice 1 of state 1"},
		{"c.trew", "1 1 2 -2", "1 2 2 -2", "in choice 2 of state 1"},
		{"c.drn", "MDP", "DTMC", "c.drn:15: state 0 has a second action, which needs @type: MDP"},
		{"c.drn", "\taction 1 [0]\n\t\t0 : 1\n", "", "the header gives 5 choices"},
		{"c.drn", "\t\t1 : 1/2\n\t\t2 : 1/2\n", "", "c.drn:11: choice 0 of state 0 has no transition"},
		{"c.drn", "\t\t0 : 1\n", "", "c.drn:11: choice 1 of state 0 has no transition"},
		{"c.drn", "3/4", "1/4", "in choice 0 of state 1"},
	} {
		files, path := sampleMDP(), "c.tra"
		if files[c.file] = strings.Replace(files[c.file], c.old, c.new, 1); c.file == "c.drn" {
			path = c.file
		}
		if _, err := read(files.folder(), path, room.Share(memoryPercent)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v; want %q", c.file, c.new, err, c.want)
		}
	}
}
