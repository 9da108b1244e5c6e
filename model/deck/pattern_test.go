package deck

import (
	"slices"
	"testing"

	"fates/model"
	"fates/model/query"
)

func TestShiftedRowsAreThoseThatTheRulesGive(t *testing.T) {
	need := func(name string, ceiling int) query.Need {
		return query.Need{Quantity: query.Quantity{Name: name}, Ceiling: ceiling}
	}
	questions := [][]query.Need{
		nil,
		{need(intelligenceTerm, 5), need(wishesTerm, 2)},
		{need(intelligenceTerm, unbounded), need(cardsTerm, 3)},
		{need(wishesTerm, unbounded), need(cardsTerm, unbounded), need(intelligenceTerm, 1)},
	}
	roomy := [][]string{
		{"wish-cap=none", "fates-cap=none", "wishes=2", "fates=2"},
		{"intelligence-cap=12", "intelligence=8", "wish-cap=6", "wishes=3", "fates-cap=5", "draws=7"},
	}
	shifted := 0
	for seed := range uint64(600) {
		rules, err := randomRules(t, seed).Set(roomy[seed%2]...)
		if err != nil {
			t.Fatal(err)
		}
		if seed < 8 {
			rules = mustLoad(t, Default, roomy[seed%2]...)
		}
		c, fractions := newChain(NewGame(rules), questions[seed/2%4]), model.NewFractions()
		patterned, ok := c.NewStepper(fractions).(*patternStepper)
		if !ok {
			continue
		}
		plain, built := c.newStepper(fractions), build(t, c, 500)
		got, want := model.NewRow(c.Shape(), fractions), model.NewRow(c.Shape(), fractions)
		for state := range built.States() {
			from := built.State(state)
			if got.Fill(patterned, from) != nil || want.Fill(plain, from) != nil || !sameRow(got, want) {
				t.Fatalf("seed %d: the rows from %+v differ\n%s", seed, c.position(from, c.declared != None), rules.File())
			}
			if patterned.split(from) {
				shifted++
			}
		}
	}
	if shifted < 20_000 {
		t.Errorf("only %d rows were shifted", shifted)
	}
}

func sameRow(a, b *model.Row) bool {
	if a.Len() != b.Len() || a.Earned(0) != b.Earned(0) {
		return false
	}
	for i := range a.Len() {
		to, chance := a.Transition(i)
		if otherTo, otherChance := b.Transition(i); !slices.Equal(to, otherTo) || chance != otherChance {
			return false
		}
	}
	return true
}
