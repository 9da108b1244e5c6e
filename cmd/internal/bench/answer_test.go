//go:build unix

package main

import (
	"fmt"
	"testing"
)

func TestAgreement(t *testing.T) {
	ours, _, err := readAnswer([]byte(`{"queries": [{"name": "p", "value": "0.3333333333", "exact": "1/3"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		output    string
		tolerance float64
		agrees    bool
	}{
		{"Result: 1/3 (exact)", 0, true},
		{"Result: 0.333333333333333333333", 0, false},
		{"Time: 1\nResult: 3.33333E-1 (+/- 1e-6)\n", 1e-4, true},
		{"Result: 0.334", 1e-4, false},
		{"Result: NaN", 1e-4, false},
		{"Error: out of memory", 1e-4, false},
	} {
		if err := ours.agrees([]string{"p"}, prismResults([]byte(c.output)), c.tolerance); (err == nil) != c.agrees {
			t.Errorf("%q within %g: %v", c.output, c.tolerance, err)
		}
	}
}

func TestBoundsMustMeet(t *testing.T) {
	const frame = `{"variants": [{"model": "a", "distributions": [{"mean": {"lower": "1", "upper": "1"}, "rows": [%s]}]}]}`
	ours, _, err := readAnswer(fmt.Appendf(nil, frame, `{"at": 2, "lower": "0.25", "upper": "0.26"}`))
	if err != nil {
		t.Fatal(err)
	}
	for row, agrees := range map[string]bool{
		`{"at": 2, "lower": "0.26", "upper": "0.27"}`:  true,
		`{"at": 2, "lower": "0.261", "upper": "0.27"}`: false,
		`{"at": 2, "lower": "0.2", "upper": "0.249"}`:  false,
		`{"at": 3, "lower": "0.25", "upper": "0.26"}`:  false,
	} {
		if err := ours.overlaps(fmt.Appendf(nil, frame, row)); (err == nil) != agrees {
			t.Errorf("%s: %v", row, err)
		}
	}
}
