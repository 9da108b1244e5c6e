package duel

import (
	"fmt"
	"slices"
	"strings"

	"fates/model/duel/internal/tables"
)

const (
	arcaneCircles = 9
	priestCircles = 7
	scoreForTop   = 18 // in Intelligence or Wisdom, for the highest circle
)

// caster is a class of a character that casts spells.
type caster struct {
	career
	slots, used [arcaneCircles + 1]int // by circle
	barred      int                    // the circle that its ability is too low for, if any
	ability     string
}

func (c *character) casters() (casters []*caster, sheet []Slots) {
	for _, class := range c.active() {
		if class.Magic == "" {
			continue
		}
		own, top := &caster{career: class, ability: "intelligence"}, arcaneCircles
		counts := class.numbers().Slots
		working := fmt.Sprintf("%s as a level %d %s", spaced(counts), class.level, class.Name)
		if class.Magic == tables.Priest {
			own.ability, top = "wisdom", priestCircles
			extra := tables.Wisdom(c.scores["wisdom"])
			extra = extra[:min(len(extra), len(counts))]
			for i, more := range extra {
				counts[i] += more
			}
			if len(extra) > 0 {
				working += ", plus " + spaced(extra) + " for Wisdom"
			}
		}
		if len(counts) == top && c.scores[own.ability] < scoreForTop {
			own.barred, counts = top, counts[:top-1]
			working += fmt.Sprintf("; circle %d needs %s %d", top, capital(own.ability), scoreForTop)
		}
		copy(own.slots[1:], counts)
		casters, sheet = append(casters, own), append(sheet, Slots{class.Name, counts, working})
	}
	return casters, sheet
}

func spaced(counts []int) string {
	if len(counts) == 0 {
		return "none"
	}
	return strings.Trim(fmt.Sprint(counts), "[]")
}

// memorise fits the list into the character's slots, and gives each spell's caster level.
func (r *reader) memorise(c *character, entries []*listedSpell, sheet *Sheet) (levels []int) {
	casters, slots := c.casters()
	sheet.Slots, levels = slots, make([]int, len(entries))
	var repeating []*listedSpell
	for i, entry := range entries {
		own := r.casterOf(c, casters, entry)
		if own == nil {
			return levels
		}
		levels[i] = own.level
		switch {
		case entry.circle == 0:
			r.warn("%s: %s has no circle, so it takes no slot", entry.at.At, entry.Name)
		case own.Spontaneous && entry.fields["count"] == nil && own.slots[entry.circle] > 0:
			repeating = append(repeating, entry)
		default:
			r.spend(own, entry)
		}
	}
	for _, entry := range repeating {
		own := casters[0] // a sorcerer has no other class
		if entry.Count = own.slots[entry.circle] - own.used[entry.circle]; entry.Count == 0 {
			r.warn("%s: %s is never cast, since other spells spend circle %d; give them a count", entry.at.At, entry.Name, entry.circle)
		}
		r.spend(own, entry)
	}
	return levels
}

// casterOf picks the class that casts a spell: one of its kind, and if possible with a slot left.
func (r *reader) casterOf(c *character, casters []*caster, entry *listedSpell) *caster {
	ofKind := func(class career) bool {
		return class.Magic != "" && (entry.known == nil || entry.known.Magic == class.Magic)
	}
	able := slices.DeleteFunc(slices.Clone(casters), func(own *caster) bool { return !ofKind(own.career) })
	switch {
	case len(able) > 0:
	case c.former != nil && ofKind(*c.former):
		r.fail(entry.at, "a dual-classed character cannot cast %s spells until its new level exceeds %d", c.former.Name, c.former.level)
		return nil
	case len(casters) == 0:
		r.fail(entry.at, "a %s cannot cast spells", c.careers[0].Name)
		return nil
	default:
		r.fail(entry.at, "a %s casts %s spells, and %s is not one", casters[0].Name, casters[0].Magic, entry.Name)
		return nil
	}
	able = slices.DeleteFunc(able, func(own *caster) bool { return own.Magic == tables.Arcane && c.isArmored() })
	if len(able) == 0 {
		r.fail(entry.at, "arcane casters cannot cast in armour, and this one wears %s", c.armor.Name)
		return nil
	}
	return able[max(0, slices.IndexFunc(able, func(own *caster) bool { return own.used[entry.circle]+entry.Count <= own.slots[entry.circle] }))]
}

func (r *reader) spend(own *caster, entry *listedSpell) {
	circle := entry.circle
	switch own.used[circle] += entry.Count; {
	case own.used[circle] <= own.slots[circle]:
	case circle == own.barred:
		r.fail(entry.at, "circle %d, the highest, needs %s %d", circle, capital(own.ability), scoreForTop)
	case own.slots[circle] == 0:
		r.fail(entry.at, "%s is of circle %d, and a level %d %s has no slots there", entry.Name, circle, own.level, own.Name)
	default:
		r.fail(entry.at, "the list must fit the slots: %s makes %d spells of circle %d, where this level %d %s has %d",
			entry.Name, own.used[circle], circle, own.level, own.Name, own.slots[circle])
	}
}
