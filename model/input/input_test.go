package input

import (
	"strings"
	"testing"
)

func TestNumbersAreReadExactly(t *testing.T) {
	for text, want := range map[string]string{
		"03": "3", "010/3": "10/3", "0.1": "1/10", "0,25": "1/4", "0,250": "1/4", "25%": "1/4", "12.5 %": "1/8",
		" 1 / 6 ": "1/6", "1e-3": "1/1000", "2E3": "2000", ".5": "1/2", "−2": "-2", "+4": "4", "¼": "1/4",
	} {
		got, err := Number(text)
		if err != nil || got.RatString() != want {
			t.Errorf("Number(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestBadNumbersNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a number", "0x10": "not a number", "1/0": "divides by zero", "1e999999": "exponent",
		"1,000": "ambiguous", "1/2/3": "not a number", "e5": "not a number", "1½": "not a number",
	} {
		if _, err := Number(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Number(%q) failed with %v; want %q", text, err, want)
		}
	}
}

func TestWholeNumbersAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]int64{
		"03": 3, "1e3": 1000, "3.0": 3, "3,0": 3, "1,000": 1000, "12 500": 12500, "-1,500": -1500, "1.000.000": 1e6, "1_000_000": 1e6,
		"1'200": 1200, "1\u202f200": 1200, "1,200.00": 1200, "1.200,00": 1200, "1,200.000": 1200, "1000.000": 1000, "0.000": 0,
	} {
		if got, err := Whole(text); err != nil || got != want {
			t.Errorf("Whole(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"1.5": "not a whole", "2.500": "not a whole", "0,500": "not a whole", "300%": "not a whole", "1e30": "too large", "1.000": "write 1 or 1000",
		"1,00,000": "not a number", "1,000 000": "not a number", "1,200.50": "not a number", "12 34": "not a number",
	} {
		if got, err := Whole(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Whole(%q) = %d, %v; want %q", text, got, err, cause)
		}
	}
}

func TestEveryEncodingGivesTheCleanText(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8 with a mark": "\xef\xbb\xbfa\r\né",
		"UTF-16LE":          "\xff\xfea\x00\r\x00\n\x00\xe9\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00\n\x00\xe9",
		"UTF-16 unmarked":   "a\x00\n\x00\xe9\x00",
		"Windows-1252":      "a\r\xe9\x1a",
	} {
		if got, err := Read(name, strings.NewReader(saved), 100); err != nil || got != "a\né" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if _, err := Read("big", strings.NewReader("abcdef"), 5); err == nil {
		t.Error("a file past the limit was read")
	}
}

func TestHints(t *testing.T) {
	valid := []string{"wish-expiry", "Void"}
	for word, want := range map[string]string{
		"wish_expirey": `; did you mean "wish-expiry"?`,
		"the viod":     `; did you mean "Void"?`,
		"banana":       "; choose from wish-expiry, Void",
	} {
		if got := Hint(word, valid); got != want {
			t.Errorf("Hint(%q) = %q; want %q", word, got, want)
		}
	}
	if got, want := Hint("banana", []string{"cold, wet", "two\nlines", "dry"}), `; choose from "cold, wet", "two\nlines", dry`; got != want {
		t.Errorf("the hint among odd names is %q; want %q", got, want)
	}
}
