package explicit

import (
	"fmt"
	"maps"
	"math/big"
	"strings"
	"testing"

	"fates/model/internal/room"
)

// awkward has chances that no decimal holds, a tiny one, and numbers of two digits to end its files.
func awkward() memory {
	return memory{
		"c.tra": "5 10\n0 1 11/13\n0 2 1/13\n0 3 1/13\n1 0 1/3\n1 2 1/3\n1 4 1/3\n2 2 1\n3 3 1\n" +
			"4 2 2999999999999999999999/3000000000000000000000\n4 3 1/3000000000000000000000\n",
		"c.lab":  "0=\"init\" 1=\"won\" 2=\"odd\"\n1: 0 2\n2: 1\n3: 1 2\n",
		"c.sta":  "(n)\n0:(0)\n1:(1)\n2:(2)\n3:(3)\n4:(45)\n",
		"c.srew": "# Reward structure \"cost\"\n5 2\n0 1\n4 25\n",
		"c.trew": "5 1\n1 0 36\n",
	}
}

// exportOf exports the .tra of these files under another name.
func exportOf(t *testing.T, source memory, path string, exact bool) memory {
	t.Helper()
	written, _ := exportInto(t, memory{}, source, path, exact)
	return written
}

// exportInto gives the files and the warnings of an export to a folder, which it leaves as it is.
func exportInto(t *testing.T, folder, source memory, path string, exact bool) (memory, []string) {
	t.Helper()
	listing, err := read(source.folder(), "c.tra", room.Share(memoryPercent))
	if err != nil {
		t.Fatal(err)
	}
	files, warnings, err := export(folder.folder().Has, listing, path, exact)
	if err != nil {
		t.Fatal(err)
	}
	written := memory{}
	for _, file := range files {
		var text strings.Builder
		if err := file.Write(&text); err != nil {
			t.Fatal(err)
		}
		written[file.Path] = text.String()
	}
	return written, warnings
}

func TestOnlyFractionsInATraGetAWarning(t *testing.T) {
	whole, halfReward := memory{"c.tra": "1 1\n0 0 1"}, memory{"c.tra": "1 1\n0 0 1", "c.trew": "1 1\n0 0 0.5"}
	for _, c := range []struct {
		source      memory
		path        string
		exact, want bool
	}{
		{awkward(), "e.tra", true, true}, {halfReward, "e.tra", true, true}, {whole, "e.tra", true, false},
		{awkward(), "e.tra", false, false}, {awkward(), "e.drn", true, false}, {awkward(), "e.pm", true, false},
	} {
		_, warnings := exportInto(t, memory{}, c.source, c.path, c.exact)
		if strings.Contains(fmt.Sprint(warnings), "PRISM refuses fractions") != c.want {
			t.Errorf("%v as %s, exact %t: got %q", c.source, c.path, c.exact, warnings)
		}
	}
}

func TestDecimalsReadBackCloselyAndWithoutAWarning(t *testing.T) {
	want, err := read(awkward().folder(), "c.tra", room.Share(memoryPercent))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"e.tra", "e.drn"} {
		got, err := read(exportOf(t, awkward(), path, false).folder(), path, room.Share(memoryPercent))
		if err != nil {
			t.Fatal(err)
		}
		if len(got.Warnings) > 0 {
			t.Errorf("%s: %v", path, got.Warnings)
		}
		for state := range want.States {
			for i, edge := range want.Row(state) {
				chance, exact := got.Value(got.Row(state)[i].Chance), want.Value(edge.Chance)
				miss := new(big.Rat).Sub(chance, exact)
				if miss.Abs(miss).Quo(miss, exact).Cmp(big.NewRat(1, 1e16)) > 0 {
					t.Errorf("%s, state %d: got %s; want %s", path, state, chance.FloatString(40), exact)
				}
			}
		}
	}
}

func TestNoPrefixOfAnExportPassesForAnotherChain(t *testing.T) {
	// meaning is empty for files that are refused or warned about.
	meaning := func(files memory, path string) string {
		listing, err := read(files.folder(), path, room.Share(memoryPercent))
		if err != nil || len(listing.Warnings) > 0 {
			return ""
		}
		text := describe(listing)
		for _, variable := range listing.Variables {
			for state := range listing.States {
				text += fmt.Sprint(" ", variable.Name, "=", variable.Value(state))
			}
		}
		return text
	}
	for i, source := range []memory{awkward(), awkward(), sampleMDP()} {
		for path, count := range map[string]int{"e.tra": 5, "e.drn": 1} {
			whole := exportOf(t, source, path, i > 0)
			want := meaning(whole, path)
			if want == "" || len(whole) != count {
				t.Fatalf("%s is not %d files that read back cleanly: %v", path, count, whole)
			}
			for name, text := range whole {
				if name == "e.lab" {
					continue // it has no count
				}
				cut := maps.Clone(whole)
				for length := range len(text) {
					// A reward that loses its last digits looks like one typed with no line end.
					if cut[name] = text[:length]; strings.HasSuffix(name, "rew") && strings.Count(text[length:], "\n") == 1 {
						continue
					}
					if got := meaning(cut, path); got != "" && got != want {
						t.Errorf("%s cut to %q is read as %s", name, cut[name], got)
					}
				}
			}
		}
	}
}
