package game

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"fates/solver"
)

// wideWalk has too many states before its last rounds for a search that goes breadth first.
const wideWalk = `x = 0
y = 0
steep = %s
left = 600
while left > 0:
  left -= 1
  x += pick([-1, 0, 1])
  y += pick([-1, 0, 1]) * (2 if steep and left < 9 else 1)
end("far" if x + y > 40 else "near")
`

func TestFromReachesALateRound(t *testing.T) {
	g, err := newGame(fmt.Sprintf(wideWalk, "False"), Start{From: []string{"left=1", "x=70", "y=-31"}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := solver.Explore(t.Context(), g.Model(), solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	if far := result.Outcomes[0]; far.Name != "far" || far.Exact().Cmp(big.NewRat(1, 9)) != 0 { // both must rise
		t.Errorf("got %v", result.Outcomes)
	}
	if events := len(g.Openings()[0].Events); events != 2*599 {
		t.Errorf("the simulator gets there by %d events", events)
	}
	if _, err = newGame(fmt.Sprintf(wideWalk, "False"), Start{From: []string{"left=1", "x=70"}}); err == nil || !strings.Contains(err.Error(), "they differ in y") {
		t.Errorf("with y left open, got %v", err)
	}
}

// The states that fit part ways at the first roll, far from where a steered search ends.
func TestFromSeesAnEarlyFork(t *testing.T) {
	text := strings.Replace(fmt.Sprintf(wideWalk, "chance(0.5)"), "600", "40", 1)
	if _, err := newGame(text, Start{From: []string{"left=14", "x=7", "y=3"}}); err == nil || !strings.Contains(err.Error(), "they differ in steep") {
		t.Errorf("got %v", err)
	}
}
