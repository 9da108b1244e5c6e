package deck

import (
	"math/big"
	"testing"
)

// The builder refuses a row whose sum passes 1, so this tests the choice of z too.
func TestTheTiltedChainGivesWitless(t *testing.T) {
	compared := 0
	for seed := range uint64(300) {
		rules, err := randomRules(t, seed).Set("intelligence-floor=2", "wish-cap=1", "fates-cap=1", "cards.doom.ends=true", "cards.fog.intelligence=-1d3")
		if err != nil {
			t.Fatal(err)
		}
		plain := newChain(NewGame(rules), nil)
		tilted, outcome, factor := plain.Tilted()
		if tilted == nil {
			continue
		}
		if chain := build(t, tilted, 400); chain.Complete() && build(t, plain, 400).Complete() {
			got := new(big.Rat).Mul(exactOutcomes(t, chain)[outcome], factor(chain.State(0)))
			if want := exactOutcomes(t, build(t, plain, 400))[outcome]; got.Cmp(want) != 0 {
				t.Errorf("seed %d: %s is %v; want %v", seed, outcome, got, want)
			}
			compared++
		}
	}
	if compared < 100 {
		t.Errorf("only %d games were compared", compared)
	}
}
