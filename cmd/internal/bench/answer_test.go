//go:build unix

package main

import "testing"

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
