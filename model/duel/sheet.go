package duel

import (
	"cmp"
	"math/big"
	"slices"
)

// Sheet says in words where each number of a Side comes from, such as
// "leather 8, -1 magic, -4 Dexterity". A default has no words.
type Sheet struct {
	// Character is the race, classes and levels. It is empty for a side with no class.
	Character                                       string
	Classes                                         []ClassLevel
	AC, THAC0, Damage, Attacks, HP, Save, DeathSave string
	Slots                                           []Slots
}

// ClassLevel is a class that a character has, or had before dual-classing.
type ClassLevel struct {
	Class string
	Level int
}

// Slots are the spells that one class of a character may cast.
type Slots struct {
	Class   string
	Counts  []int // from the first circle
	Working string
}

// Sheet explains the side's numbers.
func (s Side) Sheet() Sheet {
	sheet := s.sheet
	sheet.Classes, sheet.Slots = slices.Clone(sheet.Classes), slices.Clone(sheet.Slots)
	return sheet
}

// HitPoints gives the mean, the least and the most that the side starts with.
func (s Side) HitPoints() (mean *big.Rat, least, most int) {
	mean = new(big.Rat)
	for _, roll := range s.starts {
		mean.Add(mean, new(big.Rat).Mul(roll.Chance, big.NewRat(roll.Value, 1)))
		least, most = cmp.Or(least, int(roll.Value)), int(roll.Value)
	}
	return mean, least, most
}
