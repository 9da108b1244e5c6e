package duels

import (
	"context"
	"fmt"
	"strings"

	"fates/internal/kind"
	"fates/internal/prose"
	"fates/model/duel"
)

func (s *source) Telling(context.Context) kind.Telling {
	first, second := s.fight.Sides[0], s.fight.Sides[1]
	t := kind.Telling{Title: first.Name + " against " + second.Name}
	t.Rules = []kind.Rule{{Words: sideWords(first)}, {Words: sideWords(second)}, {Words: map[duel.Initiative]string{
		duel.Random:       "A coin says who acts first in each round.",
		duel.Listed:       first.Name + " acts first in each round.",
		duel.Simultaneous: "Both act at once in each round.",
	}[s.fight.Initiative]}}
	if s.fight.CriticalDamage > 1 && first.HalfAttacks+second.HalfAttacks > 0 {
		t.Rules = append(t.Rules, kind.Rule{Words: fmt.Sprintf("A natural 20 deals %d times the damage.", s.fight.CriticalDamage)})
	}
	return t
}

func sideWords(side duel.Side) string {
	words := fmt.Sprintf("%s has %s hit points and armour class %d", side.Name, side.HP, side.AC)
	if side.HalfAttacks > 0 {
		pace := prose.Counted(side.HalfAttacks/2, "attack", "attacks") + " a round"
		if side.HalfAttacks%2 == 1 {
			pace = prose.Counted(side.HalfAttacks, "attack", "attacks") + " in two rounds"
		}
		words += fmt.Sprintf(", and makes %s at THAC0 %d, for %s damage a hit", pace, side.THAC0, side.Damage)
	}
	var spells []string
	for _, spell := range side.Spells {
		if spell.Count > 1 {
			spell.Name += fmt.Sprintf(" %d times", spell.Count)
		}
		spells = append(spells, spell.Name)
	}
	if len(spells) > 0 {
		words += ". First " + side.Name + " casts " + strings.Join(spells, ", then ") + ", one spell a round"
	}
	return words + "."
}
