package cardname

import (
	"slices"
	"testing"
)

var names = []string{"Sun", "Black", "Sun, Black", "Sunrise", `Ace "High"`, `"Sun"`, "No  #1", "Moon (3)"}

func TestOnlyNamesThatCouldBeMisreadAreQuoted(t *testing.T) {
	want := []string{`"Sun"`, "Black", `"Sun, Black"`, "Sunrise", `"Ace \"High\""`, `"\"Sun\""`, `"No #1"`, `"Moon (3)"`}
	if got := New(names).Written; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLeading(t *testing.T) {
	for text, want := range map[string][2]int{
		`"Sun", Black`: {0, 5}, ` "sun, black" (F)`: {2, 13}, "Sun, Black, Sun": {2, 10}, `Ace "High";Sun`: {4, 10}, "No #1 # so far": {6, 5},
		"Moon (3) (2)": {7, 8}, "Sun, Blacker": {}, "No #12": {}, "Black": {}, "": {},
	} {
		if card, end := New(names).Leading([]byte(text)); [2]int{card, end} != want {
			t.Errorf("%q starts with card %d, up to %d; want %v", text, card, end, want)
		}
	}
}
