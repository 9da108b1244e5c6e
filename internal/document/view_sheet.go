package document

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"fates/internal/prose"
	"fates/model/duel"
	"fates/solver"
)

type jsonSide struct {
	Name      string            `json:"name"`
	Character string            `json:"character,omitempty"`
	Classes   []jsonClass       `json:"classes"`
	AC        int               `json:"ac"`
	THAC0     int               `json:"thac0"`
	HP        jsonNumber        `json:"hp"`
	HPRoll    string            `json:"hp_roll"`
	Damage    string            `json:"damage"`
	Attacks   jsonNumber        `json:"attacks"`
	Save      *int              `json:"save"`
	DeathSave *int              `json:"death_save"`
	Slots     map[string][]int  `json:"slots"`
	Spells    []jsonSpell       `json:"spells"`
	Steps     map[string]string `json:"steps"`
}

type jsonClass struct {
	Class string `json:"class"`
	Level int    `json:"level"`
}

type jsonSpell struct {
	Name   string      `json:"name"`
	Count  int         `json:"count"`
	Effect duel.Effect `json:"effect"`
	Amount string      `json:"amount,omitempty"`
	Save   duel.Saving `json:"save"`
}

// sheetLine is one number of a sheet, with where it comes from.
type sheetLine struct {
	key, label, value, working string
	number                     *big.Rat // for CSV; nil if the value is not a number
}

func (l sheetLine) String() string {
	switch {
	case l.working == "":
		return l.label + " " + l.value
	case strings.HasPrefix(l.working, "as "), strings.HasPrefix(l.working, "only "):
		return l.label + " " + l.value + ", " + l.working
	}
	return l.label + " " + l.value + " = " + l.working
}

// Sheets shows each side's numbers, and the steps that lead to them.
func Sheets(rules *duel.Rules, p Precision) *Document {
	doc := &Document{precision: p, exactData: true}
	doc.Warn(rules.Warnings...)
	var sides []jsonSide
	for _, side := range rules.Sides {
		mean, least, most := side.HitPoints()
		lines := sheetLines(side, hitPointsText(side, mean, least, most, p), mean)
		page := section{title: side.Name}
		if character := side.Sheet().Character; character != "" {
			page.title += ": " + character
		}
		for _, line := range lines {
			page.verbatim += strings.Join(Wrap(prose.PrintableLine(line.String()), pageWidth-2), "\n  ") + "\n"
			entry := record{variant: side.Name, name: line.key, text: line.value}
			if line.number != nil {
				entry.text, entry.number = "", solver.Exactly(line.number)
			}
			doc.records = append(doc.records, entry)
		}
		doc.add(page)
		sides = append(sides, sideForJSON(side, lines, mean, p.withFractions()))
	}
	doc.payload = func() any {
		return struct {
			Sides []jsonSide `json:"sides"`
		}{sides}
	}
	return doc
}

func hitPointsText(side duel.Side, mean *big.Rat, least, most int, p Precision) string {
	if least == most {
		return strconv.Itoa(most)
	}
	average := decimalText(solver.Exactly(mean), p.digits())
	if p.Exact {
		average = mean.RatString()
	}
	return fmt.Sprintf("%s (%d to %d, mean %s)", side.HP, least, most, average)
}

func sheetLines(side duel.Side, hp string, meanHP *big.Rat) []sheetLine {
	sheet := side.Sheet()
	whole := func(key, label string, n int, working string) sheetLine {
		if n == duel.NoSave {
			return sheetLine{key: key, label: label, value: "none"}
		}
		return sheetLine{key, label, strconv.Itoa(n), working, big.NewRat(int64(n), 1)}
	}
	lines := []sheetLine{
		whole("ac", "AC", side.AC, sheet.AC),
		whole("thac0", "THAC0", side.THAC0, sheet.THAC0),
		{"damage", "Damage", side.Damage.String(), sheet.Damage, nil},
		{"attacks", "Attacks", side.Attacks(), sheet.Attacks, big.NewRat(int64(side.HalfAttacks), 2)},
		{"hp", "Hit points", hp, sheet.HP, meanHP},
		whole("save", "Save against spells", side.Save, sheet.Save),
		whole("death_save", "Save against death", side.DeathSave, sheet.DeathSave),
	}
	for _, slots := range sheet.Slots {
		counts := cmp.Or(strings.Trim(fmt.Sprint(slots.Counts), "[]"), "none")
		lines = append(lines, sheetLine{slots.Class + "_slots", "Spell slots", counts, slots.Working, nil})
	}
	for i, spell := range side.Spells {
		lines = append(lines, sheetLine{key: fmt.Sprintf("spell_%d", i+1), label: "Casts", value: spell.String()})
	}
	return lines
}

func sideForJSON(side duel.Side, lines []sheetLine, meanHP *big.Rat, p Precision) jsonSide {
	save := func(n int) *int {
		if n == duel.NoSave {
			return nil
		}
		return &n
	}
	sheet := side.Sheet()
	out := jsonSide{
		Name: side.Name, Character: sheet.Character, AC: side.AC, THAC0: side.THAC0,
		HP: p.number(solver.Exactly(meanHP)), HPRoll: side.HP.String(), Damage: side.Damage.String(),
		Attacks: p.number(solver.Exactly(big.NewRat(int64(side.HalfAttacks), 2))), Save: save(side.Save), DeathSave: save(side.DeathSave),
		Classes: []jsonClass{}, Slots: map[string][]int{}, Spells: []jsonSpell{}, Steps: map[string]string{},
	}
	for _, class := range sheet.Classes {
		out.Classes = append(out.Classes, jsonClass(class))
	}
	for _, slots := range sheet.Slots {
		out.Slots[slots.Class] = list(slots.Counts)
	}
	for _, spell := range side.Spells {
		entry := jsonSpell{Name: spell.Name, Count: spell.Count, Effect: spell.Effect, Save: spell.Save}
		if spell.Amount != nil {
			entry.Amount = spell.Amount.String()
		}
		out.Spells = append(out.Spells, entry)
	}
	for _, line := range lines {
		if line.working != "" {
			out.Steps[line.key] = line.String()
		}
	}
	return out
}
