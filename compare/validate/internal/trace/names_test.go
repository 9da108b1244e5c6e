package trace

import (
	"strings"
	"testing"
)

var cards = []string{"Sun", "Moon", "Void"}

func TestNamesAsPeopleWriteThem(t *testing.T) {
	names, err := parseNames("n.txt", "# mine\n---\na: Sun\n'A' = the void # last\n\n\"::\":moon\nSun\tMoon\nLuna;Moon;;\n", cards)
	if err != nil {
		t.Fatal(err)
	}
	for token, want := range map[string]string{"a": "Sun", "A": "Void", "::": "Moon", "Sun": "Moon", "LUNA": "Moon", "void": "Void"} {
		if card, known := names.find(token); !known || cards[card] != want {
			t.Errorf("%q is card %d (%v), want %s", token, card, known, want)
		}
	}
}

func TestATokenMayStandForANameWithPunctuation(t *testing.T) {
	names, err := parseNames("n.txt", "0: No #1 # first\n1: Sun, Black\n2: Black\n3: Ace \"High\"\n4 = \"A;B\"", []string{"No #1", "Sun, Black", "Black", `Ace "High"`, "A;B"})
	if err != nil {
		t.Fatal(err)
	}
	for want, token := range []string{"0", "1", "2", "3", "4"} {
		if card, known := names.find(token); !known || card != want {
			t.Errorf("%q is card %d (%v)", token, card, known)
		}
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"\n":                      "n.txt:1: there are no names",
		"1: Sun\n2: Mon":          `n.txt:2: unknown card "Mon"; did you mean "Moon"?`,
		"Sun: 1":                  "the token comes first",
		"1 Sun":                   `expected "token: Card"`,
		"1: Sun\n1: Moon":         `n.txt:2: "1" already stands for Sun, on line 1`,
		"a,b: Sun":                "cannot be a token",
		strings.Repeat(":", 3000): "past the limit of 2000 bytes",
	} {
		if _, err := parseNames("n.txt", text, cards); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add("1: Sun\n'x' = Moon # two\n☠;Void")
	f.Fuzz(func(t *testing.T, text string) {
		names, err := parseNames("n.txt", text, cards)
		if err != nil {
			return
		}
		for _, token := range names.tokens {
			if card, known := names.find(token); !known || card >= len(cards) {
				t.Errorf("the token %q stands for no card", token)
			}
		}
	})
}

// FuzzReader requires that a token, as it is printed, reads back the same.
func FuzzReader(f *testing.F) {
	f.Add("Sun, The Moon (3) (2 C);void (F)\r\n# note\n\nmoon(+1)(-1)\t(E)")
	f.Add("Sun\nMoon (2)\n\nVoid\r")
	f.Fuzz(func(t *testing.T, text string) {
		lexicon := NewLexicon(NewNames(cards))
		reader := Reader{Lexicon: lexicon, IsLegal: func(run []int32) bool { return len(run)%2 == 0 }, Each: func(run *Run) error {
			if len(run.Tokens) == 0 || len(run.Lines) != len(run.Tokens) {
				t.Fatalf("a run of %d cards on %d lines", len(run.Tokens), len(run.Lines))
			}
			return nil
		}}
		_ = reader.Read("runs", strings.NewReader(text)) // what was read before an error must hold too
		for _, token := range lexicon.Tokens {
			if again, err := lexicon.parse(token.String()); err != nil || again.String() != token.String() {
				t.Errorf("%v reads back as %v, %v", token, again, err)
			}
		}
	})
}
