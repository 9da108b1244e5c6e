package commands

import (
	"slices"
	"strings"
	"testing"
)

func sampleCommand() command {
	return command{name: "sample", arguments: "[EXPR...]", flags: slices.Concat(ruleFlags(), precisionFlags(), limitFlags(),
		[]option{formatFlag(), textFlag("ac", "N", ""), chanceFlag("alpha", "A", "")})}
}

func TestCommandLinesAreSortedAndMadePlain(t *testing.T) {
	for typed, want := range map[string]string{
		"a --exact b":                 "--exact=true | a b",
		"--digits 010":                "--digits=10 | ",
		"-digits=5 --Max_States 1e6":  "--digits=5 --max-states=1000000 | ",
		"--max-states 1,000,000":      "--max-states=1000000 | ",
		"--max-memory 1.5GB":          "--max-memory=1610612736 | ",
		"--max-memory 1048576":        "--max-memory=1048576 | ",
		"--max-memory 500kB":          "--max-memory=512000 | ",
		"--alpha 5% --format JSON":    "--alpha=0.05 --format=json | ",
		"—exact":                      "--exact=true | ",
		"--set a=1,2 --set b=3":       "--set=a=1,2 --set=b=3 | ",
		"--ac -10..10":                "--ac=-10..10 | ",
		"-1d4 -d6 -dF -(1d4+1) - -d%": " | -1d4 -d6 -dF -(1d4+1) - -d%",
		"-max(1,d4) -к6":              " | -max(1,d4) -к6",
		"--exact -- --help":           "--exact=true | --help",
	} {
		line, err := sampleCommand().read(strings.Fields(typed))
		if got := strings.Join(line.flags, " ") + " | " + strings.Join(line.arguments, " "); err != nil || got != want || line.help {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestBadCommandLinesNameTheCause(t *testing.T) {
	for typed, cause := range map[string]string{
		"--digts 3":        `did you mean "--digits"?`,
		"--format jsno":    `did you mean "json"?`,
		"--digits":         "--digits needs a value",
		"--set --exact":    "--set needs a value",
		"--digits 0":       "from 1 to 1000, not 0",
		"--digits 1.5":     "not a whole number",
		"--digits 0x10":    "not a number",
		"--max-states -1":  "at least 1",
		"--max-memory 2XB": "not a size",
		"--max-memory 0":   "more than nothing",
		"--max-memory 500": "500 needs a unit, as in 500MB or 500GB",
		"--max-memory 1.5": "needs a unit",
		"--max-memory 0.5": "needs a unit",
		"--alpha 1":        "below 1",
		"--exact=maybe":    "takes no value",
		"--vary draws=1":   "belongs to compare",
	} {
		if _, err := sampleCommand().read(strings.Fields(typed)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", typed, err, cause)
		}
	}
}

func FuzzCommandLine(f *testing.F) {
	for _, seed := range []string{"a --digits 010 --exact", "--max-memory=1.5g -- -x", "-d6 —set a=1", "--max-memory 1k"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		line, err := sampleCommand().read(strings.Split(typed, " "))
		if err != nil {
			return
		}
		plain := slices.Clone(line.flags)
		for i, flag := range plain {
			if strings.HasPrefix(flag, "--max-memory=") {
				plain[i] += "B" // a small size needs its unit
			}
		}
		again, err := sampleCommand().read(slices.Concat(plain, []string{"--"}, line.arguments))
		if err != nil || !slices.Equal(again.flags, line.flags) || !slices.Equal(again.arguments, line.arguments) {
			t.Errorf("%q is read as %+v, and that as %+v, %v", typed, line, again, err)
		}
	})
}

func TestEveryCommandHasHelpThatFits(t *testing.T) {
	manual := strings.ReplaceAll(ManPage(), `\-`, "-")
	for _, cmd := range allCommands() {
		if len(cmd.examples) == 0 || !strings.Contains(manual, ".SS fates "+cmd.name) {
			t.Errorf("%s has no examples, or is not in the man page", cmd.name)
		}
		for line := range strings.SplitSeq(overview()+cmd.help(), "\n") {
			if len(line) > helpWidth {
				t.Errorf("%s: wider than the page: %s", cmd.name, line)
			}
		}
		if _, formats := cmd.findFlag("--format"); !formats && cmd.name != "help" && cmd.name != "completion" {
			t.Errorf("%s has no --format", cmd.name)
		}
	}
}
