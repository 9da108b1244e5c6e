package deck

import (
	"math"
	"testing"

	"fates/solver"
)

// The aims are so rough that the caps do show, which a false bound would not cover.
func TestCapsMissByNoMoreThanIsProven(t *testing.T) {
	compared, closest := 0, 0.0
	for seed := range uint64(60) {
		rules, err := randomRules(t, seed).Set("draws=unlimited", "replacement=true", "intelligence-floor=2", "intelligence-cap=none", "wish-cap=none", "fates-cap=1",
			"cards.doom={ends: true, copies: 3}", "cards.fog.intelligence=1d5-3", "cards.luck.wishes=1", "cards.foe={threat: instant, copies: 2}")
		if err != nil {
			t.Fatal(err)
		}
		plain := newChain(NewGame(rules), nil)
		want, err := solver.Explore(t.Context(), plain, solver.Options{Digits: 5})
		if err != nil {
			t.Fatal(err)
		}
		for _, aim := range []float64{0.3, 1e-3} {
			capped, miss, cards := plain.Capped(aim)
			if capped == nil {
				continue
			}
			got, err := solver.Explore(t.Context(), capped, solver.Options{})
			if err != nil {
				t.Fatal(err)
			}
			chances := map[string]float64{}
			for _, outcome := range got.Outcomes {
				chances[outcome.Name] = outcome.Float64()
			}
			off := math.Abs(got.Expected[0].Float64()-want.Expected[0].Float64()) / cards
			for _, outcome := range want.Outcomes {
				off = max(off, math.Abs(chances[outcome.Name]-outcome.Float64()))
			}
			if off > miss+1e-6 || miss > aim*1.001 {
				t.Errorf("seed %d: off by %g, where %g is proven for an aim of %g", seed, off, miss, aim)
			}
			compared, closest = compared+1, max(closest, off/miss)
		}
	}
	if compared < 100 || closest < 0.05 {
		t.Errorf("%d were compared, and none was off by more than %g of its bound", compared, closest)
	}
}
