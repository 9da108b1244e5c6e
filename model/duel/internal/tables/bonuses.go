package tables

// Strength gives the melee bonuses. The exceptional part of 18/01 to 18/00 is from 1 to 100, or 0.
func Strength(score, exceptional int) (toHit, damage int) {
	r := band("strength", score)
	if exceptional > 0 {
		r = band("exceptional", exceptional)
	}
	return r.number("to hit"), r.number("damage")
}

// Dexterity gives the change to AC, and the bonus to hit with missiles.
func Dexterity(score int) (ac, missile int) {
	r := band("dexterity", score)
	return r.number("ac"), r.number("missile")
}

// Constitution gives the bonus to each hit die, and the least that the die counts.
func Constitution(score int, warrior bool) (bonus, lowestRoll int) {
	r, column := band("constitution", score), "others"
	if warrior {
		column = "warrior"
	}
	return r.number(column), r.number("lowest roll")
}

// Wisdom gives a priest's extra slots, from the first circle.
func Wisdom(score int) []int { return band("wisdom", score).numbers("slots") }

// MaxStars is the highest proficiency.
const MaxStars = 5

// Stars gives the bonuses of proficiency. With no stars, see Class.Unskilled.
func Stars(stars int) (toHit, damage int) {
	r := band("stars", stars)
	return r.number("to hit"), r.number("damage")
}

// HalfAttacks is twice a warrior's attacks in a round.
func HalfAttacks(stars, level int) int {
	r := band("stars", stars)
	switch {
	case level >= 13:
		return r.number("from level 13")
	case level >= 7:
		return r.number("from level 7")
	}
	return r.number("half attacks from level 1")
}

// Named is an entry that users name.
type Named struct {
	Name string
	Also []string // other spellings
}

// Spellings lists the name, then the others.
func (n Named) Spellings() []string { return append([]string{n.Name}, n.Also...) }

// Armor is a suit of armour.
type Armor struct {
	Named
	AC int
}

// Armors lists the armours, starting with none.
func Armors() []Armor {
	return each("armor", func(r row) Armor { return Armor{Named{r["name"], r.list("also")}, r.number("ac")} })
}

// Weapon is a weapon, or what it shoots.
type Weapon struct {
	Named
	Dice           string
	Blunt, Missile bool
}

// Weapons lists the weapons, starting with fists.
func Weapons() []Weapon {
	return each("weapons", func(r row) Weapon {
		return Weapon{Named{r["name"], r.list("also")}, r["dice"], r.has("blunt"), r.has("missile")}
	})
}

// Spell is a spell that is known by name.
type Spell struct {
	Named
	Magic        Magic
	Circle       int
	Effect, Save string
	// It rolls one Die for every LevelsPerDie levels begun, up to MostDice, and
	// adds Plus to each. With no dice, Plus is the amount.
	Die, Plus, LevelsPerDie, MostDice int
	SavePenalty                       int
	BelowLevel                        int // if not 0, it affects only targets of fewer hit dice
}

// Spells lists the spells.
func Spells() []Spell {
	return each("spells", func(r row) Spell {
		return Spell{
			Named: Named{Name: r["name"]}, Magic: Magic(r["magic"]), Circle: r.number("circle"), Effect: r["effect"], Save: r["save"],
			Die: r.number("die"), Plus: r.number("plus"), LevelsPerDie: r.number("levels per die"), MostDice: r.number("most dice"),
			SavePenalty: r.number("save penalty"), BelowLevel: r.number("below level"),
		}
	})
}
