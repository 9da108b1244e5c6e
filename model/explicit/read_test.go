package explicit

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"fates/internal/files"
	"fates/model"
	"fates/model/input"
	"fates/model/internal/room"
	"fates/model/prism"
)

// memory is a folder of texts.
type memory map[string]string

func (m memory) folder() files.Folder {
	texts := fstest.MapFS{}
	for path, text := range m {
		texts[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return files.Folder{FS: texts}
}

func sample() memory {
	return memory{
		"c.tra":  "# Transitions (DTMC)\n3 5\n0 1 0.5 go\n0 2 0.5 go\n1 0 0.25\n1 2 0.75\n2 2 1\n",
		"c.lab":  "# Labels\n0=\"init\" 1=\"deadlock\" 2=\"the end\"\n1: 0\n2: 1 2\n",
		"c.sta":  "# States\n(s,b)\n0:(0,false)\n1:(-1,true)\n2:(2,false)\n",
		"c.srew": "# Reward structure \"cost\"\n# State rewards\n3 1\n0 1\n",
		"c.trew": "3 2\n1 0 4\n1 2 8/3\n",
		"c.drn": "// Exported by storm\n@type: DTMC\n@value_type: rational\n@parameters\n\n@reward_models\ncost \n@nr_states\n3\n" +
			"@nr_choices\n3\n@model\nstate 0 [1]\n//[s=0]\n\taction go [0]\n\t\t1 : 1/2\n\t\t2 : 1/2\n" +
			"state 1 [0] init\n\taction 0 [3]\n\t\t0 : 1/4\n\t\t2 : 3/4\nstate 2 [0] deadlock \"the end\"\n\taction 0 [0]\n\t\t2 : 1\n",
	}
}

const sampleDescribed = "init [1]; 0: 1@1/2 2@1/2 cost=1+0; 1: 0@1/4 2@3/4 cost=0+3; 2: 2@1 the end cost=0+0"

func describe(l *prism.Listing) string {
	text := fmt.Sprint("init ", l.Initial)
	for state := range l.States {
		text += fmt.Sprintf("; %d:", state)
		text += describeRows(l, state)
		for _, label := range l.Labels {
			if label.Holds(state) {
				text += " " + label.Name
			}
		}
		for _, reward := range l.Rewards {
			if text += fmt.Sprintf(" %s=%s", reward.Name, l.Value(reward.State(state)).RatString()); reward.Step != nil {
				text += "+" + l.Value(reward.Step(state)).RatString()
			}
		}
	}
	return text
}

func describeRows(l *prism.Listing, state int) (text string) {
	choices := []model.Choice{{Row: l.Row(state)}}
	if l.Choices != nil {
		choices = l.Choices(state)
	}
	for _, choice := range choices {
		if l.Choices != nil {
			text += " [" + choice.Name + "]"
		}
		for _, amount := range choice.Rewards {
			text += "+" + l.Value(amount).RatString()
		}
		for _, edge := range choice.Row {
			text += fmt.Sprintf(" %d@%s", edge.To, l.Value(edge.Chance).RatString())
		}
	}
	return text
}

func TestBothFormatsHoweverSaved(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean":          func(text string) string { return text },
		"mark and CRLF":  func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"blank lines":    func(text string) string { return strings.ReplaceAll(text, "\n", " \n\n  ") },
		"no last end":    strings.TrimSpace,
		"decimal commas": strings.NewReplacer("0.", "0,").Replace,
		"UTF-16":         func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" },
		"a row a line":   strings.NewReplacer("1 0.5 go\n0 2 0.5 go", "0.5:1 0.5:2 go", "0 0.25\n1 2 0.75", "0.25:0:a 0.75:2:b").Replace,
		"out of order":   strings.NewReplacer("0 2 0.5 go\n1 0 0.25\n", "1 0 0.25\n0 2 0.5 go\n").Replace,
	} {
		files := sample()
		for path, text := range files {
			files[path] = save(text)
		}
		for _, path := range []string{"c.tra", "c.drn"} {
			listing, err := read(files.folder(), path, room.Share(memoryPercent))
			if err != nil {
				t.Errorf("%s, %s: %v", path, name, err)
			} else if got := describe(listing); got != sampleDescribed || len(listing.Warnings) > 0 {
				t.Errorf("%s, %s: got %s %v", path, name, got, listing.Warnings)
			}
		}
	}
}

func TestOnlyRoundingIsRescaled(t *testing.T) {
	for row, rescaled := range map[string]bool{
		"0.3333333333333333 0.3333333333333333 0.3333333333333333": true, "0.333 0.333 0.333": true, "0.33 0.33 0.33": true,
		"0.666667 0.166667 0.166667": true, "0.30000000000000004 0.7": true, "1 1e-20": true, "0.999999 0.00000123457": true,
		"3.33E-01 3.33E-01 3.33E-01": true, "0.5 0.1667 0.1667 0.1667": true, "1/3 0.6667": true,
		"0.2 0.6": false, "0.3 0.3 0.3": false, "0.5 0.499": false, "0.5 0.4999999999": false, "1 0.001": false, "0.99": false,
		"0.333 0.333 0.332": false, "1/3 666666666666666666/1000000000000000000": false, "0": false, "2": false,
	} {
		chances := strings.Fields(row)
		text := fmt.Sprintln(len(chances), len(chances))
		for target, chance := range chances {
			text += fmt.Sprintln(0, target, chance)
		}
		listing, err := read(memory{"c.tra": text}.folder(), "c.tra", room.Share(memoryPercent))
		if err == nil {
			_, err = model.Build(t.Context(), listing.Model(nil), model.Limits{}) // which checks the sum
		}
		if rescaled && (err != nil || len(listing.Warnings) != 1) || !rescaled && (err == nil || !strings.Contains(err.Error(), "c.tra:2: the probabilities sum to")) {
			t.Errorf("%s: got %v; want rescaled %t", row, err, rescaled)
		}
	}
}

func TestAChainPastItsRoomIsALimitAndNeverCutShort(t *testing.T) {
	for _, path := range []string{"c.tra", "c.drn"} {
		ample := room.Share(memoryPercent)
		if _, err := read(sample().folder(), path, ample); err != nil {
			t.Fatal(err)
		}
		for bytes := ample.Taken() - 1; bytes > 0; bytes -= 20 {
			if _, err := read(sample().folder(), path, room.Of(bytes)); !model.IsLimit(err) {
				t.Fatalf("%s in %d bytes: got %v; want a limit", path, bytes, err)
			}
		}
	}
}

func TestFaultsNameTheFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{"c.tra", "3 5", "3 3 5", "c.tra:2: the file is headed DTMC"},
		{"c.tra", "DTMC", "CTMC", "type CTMC"},
		{"c.tra", "3 5", "3 6", "the header gives 6 transitions, but the file ends after 5"},
		{"c.tra", "3 5", "3 4", "c.tra:7: there are more transitions"},
		{"c.tra", "3 5", "3 99999999999999999999", "past the limit"},
		{"c.tra", "1 0 0.25", "1 3 0.25", "c.tra:5: there is no state 3"},
		{"c.tra", "0.25", "-0.25", "negative"},
		{"c.tra", "0.25", "NaN", "not a number"},
		{"c.tra", "0.25", "[0.2,0.3]", "IDTMC"},
		{"c.tra", "0.25", strings.Repeat("1", maxLineBytes), "c.tra:5: the line is longer"},
		{"c.lab", "2: 1 2", "2: 3", "c.lab:4: there is no label 3"},
		{"c.lab", "2=", "3=", `expected the label 2=`},
		{"c.lab", "deadlock", "init", "declared twice"},
		{"c.sta", "2:(2,false)\n", "", "has 2 states"},
		{"c.sta", "true", "1", `c.sta:4: "1" is not a value that b can have`},
		{"c.srew", "3 1", "4 1", "is for 4 states"},
		{"c.trew", "1 0 4", "1 1 4", "c.trew:2: the chain has no transition from 1 to 1"},
		{"c.trew", "1 0 4", "1 2 4", "a different reward"},
		{"c.drn", "DTMC", "POMDP", "c.drn:2: this chain is of type POMDP"},
		{"c.drn", "@parameters\n", "@parameters\np", "parametric"},
		{"c.drn", "@nr_states", "@nr_state", `did you mean "@nr_states"?`},
		{"c.drn", "@nr_states\n3", "@nr_states\n2000000000", "ends after 3"},
		{"c.drn", "state 1", "state 2", "expected state 1"},
		{"c.drn", "\t\t0 : 1/4\n", "\taction 1 [0]\n", "second action"},
		{"c.drn", "\t\t2 : 1\n", "", "c.drn:22: state 2 has no transition"},
		{"c.drn", "\taction 0 [0]\n\t\t2 : 1\n", "", "c.drn:22: state 2 has no action"},
		{"c.drn", "\t\t1 : 1/2\n\t\t2 : 1/2\n", "", "c.drn:13: state 0 has no transition"},
		{"c.drn", "\taction 0 [3]\n", "", `c.drn:19: state 1 needs a line such as "action 0"`},
		{"c.drn", "[3]", "[3, 4]", "one reward for each"},
		{"c.drn", "3/4", "1/4", "c.drn:20: the probabilities sum to 0.5, not 1, in state 1"},
	} {
		files, path := sample(), "c.tra"
		if files[c.file] = strings.Replace(files[c.file], c.old, c.new, 1); c.file == "c.drn" {
			path = c.file
		}
		if _, err := read(files.folder(), path, room.Share(memoryPercent)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %.30q: got %v; want %q", c.file, c.new, err, c.want)
		}
	}
}

func TestAHugeCountOfStatesCostsNothing(t *testing.T) {
	listing, err := read(memory{"c.tra": "2000000000 1\n- 7 -\n7 1999999999 1\n", "c.srew": "2000000000 1\n7 1\n"}.folder(), "c.tra", room.Share(memoryPercent))
	if err != nil {
		t.Fatal(err)
	}
	if chain, err := model.Build(t.Context(), listing.Model(nil), model.Limits{}); err != nil || chain.States() != 2 {
		t.Errorf("got %v; want 2 states", err)
	}
}

func TestStatesBeyondReachAreCounted(t *testing.T) {
	for text, want := range map[string]string{
		"3 2\n0 1 1\n1 2 1":                   "",
		"3 4\n0 0 1\n1 0 0.3\n1 2 0.7\n2 2 1": " | c.tra: 2 of the 3 states cannot be reached from the initial state 0, and play no part in any run (the first is state 1)...",
		"3 3\n0 1 1\n0 2 0\n2 1 1":            " | c.tra: 1 of the 3 states cannot be reached from the initial state 0, and plays no part in any run (state 2)...",
		"4 2\n- 1 -\n- 2 -\n1 3 1\n2 3 1":     " | c.tra: 1 of the 4 states cannot be reached from the initial states, and plays no part in any run (state 0)...",
	} {
		checkStart(t, text, earnings(memory{"c.tra": text}, "c.tra"), want)
	}
	drn := strings.Replace(sample()["c.drn"], "0 : 1/4", "1 : 1/4", 1)
	checkStart(t, drn, earnings(memory{"c.drn": drn}, "c.drn"), "cost=1+0 | c.drn: 1 of the 3 states cannot be reached from the initial state 1...")
}

// readsOrIsRefused checks that files give a chain that builds, or an error with a place.
func readsOrIsRefused(t *testing.T, files memory, path string) {
	listing, err := read(files.folder(), path, room.Share(memoryPercent))
	if err == nil {
		_, err = model.Build(t.Context(), listing.Model(nil), model.Limits{})
		if err != nil {
			t.Errorf("what was read does not build: %v", err)
		}
	} else if !errors.As(err, new(*input.Error)) {
		t.Errorf("an error without a place: %v", err)
	}
}

func FuzzTra(f *testing.F) {
	seed := sample()
	f.Add(seed["c.tra"], seed["c.lab"], seed["c.sta"], seed["c.srew"], seed["c.trew"])
	f.Add("2 3\n- 1 -\n1 0 0.333\n1 1 1/3\n1 0 3.33e-1", `0="a"`, "(x)\n0:(1)\n1:(2)", "2 0", "2 1\n1 0 5")
	f.Add("2 4\n0 0 1/8 a\n0 0 1/8\n0 1 1/4 a\n0 1 1/2 b", `0="a"`, "(x)\n0:(1)\n1:(2)", "2 0", "2 3\n0 0 5\n0 0 1\n0 1 5")
	mdp := sampleMDP()
	f.Add(mdp["c.tra"], mdp["c.lab"], seed["c.sta"], mdp["c.srew"], mdp["c.trew"])
	f.Fuzz(func(t *testing.T, tra, lab, sta, srew, trew string) {
		readsOrIsRefused(t, memory{"c.tra": tra, "c.lab": lab, "c.sta": sta, "c.srew": srew, "c.trew": trew}, "c.tra")
	})
}

func FuzzDrn(f *testing.F) {
	f.Add(sample()["c.drn"])
	f.Add(sampleMDP()["c.drn"])
	f.Fuzz(func(t *testing.T, drn string) { readsOrIsRefused(t, memory{"c.drn": drn}, "c.drn") })
}
