package game

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/policy"
	"fates/internal/shown"
	"fates/model/input"
)

// features gathers the variables of many moments at one instruction, a column for each variable or item of one.
type features struct {
	reader  *reader
	sources []featureSource
	columns []*column
	byName  map[string]*column
	count   int
}

// featureSource is a slot of the moments.
type featureSource struct {
	slot     int
	register code.Register
	name     string
	// loop is set if the slot is a for loop's place, which stands for its item.
	loop *code.Instruction
	// isNameless says that it is shown only if the named ones do not suffice, and isForm that only its keys or length matter, or that it is assigned.
	isNameless, isForm bool
	known              map[heap.Value][]entry
}

type column struct {
	policy.Feature
	isNameless bool
	places     map[string]int32
}

type entry struct {
	column *column
	place  int32
}

// absent is the value, at place 0 of every column, of an item that a moment lacks.
const absent = "-"

func newFeatures(p *machine.Program, first machine.Moment) *features {
	f := &features{reader: newReader(p), byName: map[string]*column{}}
	slots, choice := p.Slots(first), p.Place(first)
	for i, slot := range slots {
		s := featureSource{slot: 1 + i, register: slot.Register, name: p.Names[slot.Register]}
		at := slices.IndexFunc(p.Code, func(in code.Instruction) bool { return in.Op == code.Next && in.C == slot.Register })
		switch {
		case slot.Level < code.Whole:
			s.name, s.isNameless, s.isForm = "form of "+cmp.Or(s.name, "a value"), true, true
		case at >= 0:
			loop := &p.Code[at]
			s.name, s.isNameless = fmt.Sprintf("round (line %d)", loop.At.Line), strings.Trim(p.Names[loop.A], "_") != ""
			if s.isNameless && code.LevelIn(slots, loop.A) != code.Whole {
				f.include(featureSource{slot: s.slot, name: p.Names[loop.A], loop: loop})
			}
		case s.name == "":
			s.name, s.isNameless = namelessValue(p, slot.Register, choice), true
		}
		f.include(s)
	}
	return f
}

// namelessValue describes a register by what fills it.
func namelessValue(p *machine.Program, register code.Register, choice *code.Instruction) string {
	at := slices.IndexFunc(p.Code, func(in code.Instruction) bool { return in.A == register })
	switch {
	case register == choice.Args[0]:
		return "options"
	case at < 0:
		return "a value"
	case p.Code[at].Op == code.Roll || p.Code[at].Op == code.Rolls:
		return fmt.Sprintf("roll (line %d)", p.Code[at].At.Line)
	}
	return fmt.Sprintf("value (line %d)", p.Code[at].At.Line)
}

func (f *features) include(s featureSource) {
	for slices.ContainsFunc(f.sources, func(other featureSource) bool { return other.name == s.name }) {
		s.name += "'"
	}
	s.known = map[heap.Value][]entry{}
	f.sources = append(f.sources, s)
}

func (f *features) add(moment machine.Moment) {
	for i := range f.sources {
		s := &f.sources[i]
		key := moment[s.slot]
		entries, isKnown := s.known[key]
		if !isKnown {
			var isAlwaysSo bool
			if entries, isAlwaysSo = f.read(s, moment); isAlwaysSo {
				s.known[key] = entries
			}
		}
		for _, e := range entries {
			e.column.Of = append(padded(e.column.Of, f.count), e.place)
		}
	}
	f.count++
}

func padded(places []int32, length int) []int32 {
	return append(places, make([]int32, length-len(places))...)
}

// read takes a short list or dict item by item. It reports whether the slot's word means the same in every moment.
func (f *features) read(s *featureSource, moment machine.Moment) (entries []entry, isAlwaysSo bool) {
	const mostItems, mostEntries = 8, 64
	if s.loop != nil {
		return []entry{f.entry(s, s.name, strings.Trim(f.reader.item(moment, s.loop), `"`))}, false
	}
	h, value := f.reader.walker.Read(moment)
	if s.isForm {
		form := "unset"
		if v := moment[s.slot]; v != heap.Unbound {
			form = h.Brief(h.Thaw(v), 10_000)
		}
		return []entry{f.entry(s, s.name, form)}, true
	}
	v := value(s.register)
	text := func(v heap.Value) string {
		if h.Work = 0; h.Kind(v) == heap.String {
			return h.Text(v)
		}
		return h.Brief(v, 10_000)
	}
	switch kind, items := h.Kind(v), h.Contents(v); {
	case v == heap.Unbound || v == heap.Unknown:
	case kind == heap.Dict && len(items) <= 2*mostEntries:
		for pair := range slices.Chunk(items, 2) {
			name := s.name + "." + text(pair[0])
			for slices.ContainsFunc(entries, func(e entry) bool { return e.column.Name == name }) { // as 1 and "1" are
				name += "'"
			}
			entries = append(entries, f.entry(s, name, text(pair[1])))
		}
	case (kind == heap.List || kind == heap.Tuple) && len(items) <= mostItems && !s.isNameless:
		for i, item := range items {
			entries = append(entries, f.entry(s, fmt.Sprintf("%s[%d]", s.name, i), text(item)))
		}
	default:
		entries = []entry{f.entry(s, s.name, text(v))}
	}
	snapshot, isFlat := h.Flat(v)
	return entries, isFlat && snapshot == moment[s.slot]
}

func (f *features) entry(s *featureSource, name, value string) entry {
	c := f.byName[name]
	if c == nil {
		c = &column{Feature: policy.Feature{Name: name, Values: []string{absent}}, isNameless: s.isNameless, places: map[string]int32{}}
		f.byName[name], f.columns = c, append(f.columns, c)
	}
	if c.places[value] == 0 {
		c.places[value], c.Values = int32(len(c.Values)), append(c.Values, value)
	}
	return entry{c, c.places[value]}
}

// telling keeps the columns that vary, and those with no name only if the others leave two moments alike.
func (f *features) telling() []policy.Feature {
	var named, all []policy.Feature
	for _, c := range f.columns {
		if c.Of = padded(c.Of, f.count); slices.Min(c.Of) == slices.Max(c.Of) {
			continue
		}
		if all = append(all, c.sorted()); !c.isNameless {
			named = append(named, all[len(all)-1])
		}
	}
	if len(named) == len(all) && len(all) > 0 || f.areToldApartBy(named) {
		return named
	}
	if len(all) == 0 { // they differ only in what a function holds, or in which lists are one and the same
		c := &column{Feature: policy.Feature{Name: "position", Values: []string{absent}}}
		for moment := range int32(f.count) {
			c.Of, c.Values = append(c.Of, moment+1), append(c.Values, fmt.Sprint(moment+1))
		}
		all = append(all, c.sorted())
	}
	return all
}

func (f *features) areToldApartBy(some []policy.Feature) bool {
	seen := map[string]bool{}
	for moment := range f.count {
		var key []byte
		for _, feature := range some {
			key = binary.AppendUvarint(key, uint64(feature.Of[moment]))
		}
		if seen[string(key)] {
			return false
		}
		seen[string(key)] = true
	}
	return true
}

// sorted has the values in rising order.
func (c *column) sorted() policy.Feature {
	var order []int
	for place := range c.Values {
		if place > 0 || slices.Contains(c.Of, 0) {
			order = append(order, place)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(shown.ByValue(c.Values[a], c.Values[b]), a-b) })
	feature, places := policy.Feature{Name: c.Name, IsNumber: true, Of: c.Of}, make([]int32, len(c.Values))
	for place, old := range order {
		_, notNumber := input.Number(c.Values[old])
		places[old], feature.Values, feature.IsNumber = int32(place), append(feature.Values, c.Values[old]), feature.IsNumber && notNumber == nil
	}
	for moment, old := range feature.Of {
		feature.Of[moment] = places[old]
	}
	return feature
}
