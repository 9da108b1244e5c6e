package compare

import (
	"strings"
	"testing"
)

func TestParseAxis(t *testing.T) {
	for text, want := range map[string]string{
		"draws=1..3":              "1 2 3",
		"draws = 01 .. 03":        "1 2 3",
		"draws=1...2,5,unlimited": "1 2 5 unlimited",
		"ac=1..-1":                "1 0 -1",
		"ac=10..1:4":              "10 6 2",
		"p=0..1:25%":              "0 0.25 0.5 0.75 1",
		"p=0..1:1/3":              "0 1/3 2/3 1",
		"p=0.1:0.1:0.5":           "0.1 0.2 0.3 0.4 0.5",
		"N=2:5,9":                 "2 3 4 5 9",
		"N=2:3:10":                "2 5 8",
		"N=3:-1:1":                "3 2 1",
		"N=5:1:5":                 "5",
		"x=0.5:2.5":               "0.5 1.5 2.5",
		"roll=2-8,d{1:2}":         "2-8 d{1:2}",
		"p=0,25;0,5":              "0,25 0,5",
		"roll=d{1,2},(2..8),1d4":  "d{1,2} (2..8) 1d4",
		"roll=3d6>=12":            "3d6>=12",
	} {
		axis, err := ParseAxis(text)
		if got := strings.Join(axis.Values, " "); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestParseAxisRefuses(t *testing.T) {
	for text, cause := range map[string]string{
		"draws":                "expected KEY=V1,V2",
		"=1":                   "expected KEY=V1,V2",
		"draws=":               "a value is missing",
		"draws=1,,2":           "a value is missing",
		"draws=1..":            "is not a number",
		"draws=1..2..3":        "is not a number",
		"p=0.1..0.5":           "needs a step",
		"p=0.1:0.5":            "needs a step, as in 0:0.25:1",
		"p=0:0:1":              "a step of 0",
		"p=0.1:0.5:0.1":        "did you mean 0.1:0.1:0.5?",
		"N=1:2:3:4":            "is not a number",
		"p=0:1e-9:1":           "at most 2000 variants",
		"p=0..1:0":             "a step of 0",
		"draws=1..1e18":        "at most 2000 variants",
		"draws=1..2000,1":      "at most 2000 variants",
		"draws=1e4000..1e4001": "too many digits",
	} {
		if _, err := ParseAxis(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", text, err, cause)
		}
	}
}

func TestRangeHint(t *testing.T) {
	for value, want := range map[string]string{
		"1-5": "1..5", "1 – 5": "1..5", "1 to 5": "1..5", "-3--1": "-3..-1", "0.1-0.5": "0.1..0.5:STEP", "1e-3": "", "-5": "", "1d4-1": "",
	} {
		if got := strings.TrimPrefix(rangeHint(value), "; a range is written "); got != want {
			t.Errorf("%q gives %q; want %q", value, got, want)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	for _, seed := range []string{"draws=1..20", "p=0..1:1/3", "p=0:0.1:1", "a=d{1,2},3;4", "ac=10..-10,(1..2)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		axis, err := ParseAxis(text)
		if err == nil && (axis.Key == "" || len(axis.Values) == 0 || len(axis.Values) > maxVariants) {
			t.Errorf("%q gives the key %q and %d values", text, axis.Key, len(axis.Values))
		}
	})
}
