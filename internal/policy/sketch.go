package policy

import (
	"math"
	"slices"
)

// mostCells limits each side of a map.
const mostCells = 200

// sketch fills in the bands and the map, for positions that do not all make one choice.
func (t *Table) sketch(s *Summary, positions []int32) {
	across := t.mostTelling([][]int32{positions}, nil)
	if across == nil {
		return
	}
	sorted, values, starts := across.group(positions)
	bands := min(len(values), 10)
	if !across.IsNumber { // a range of names says little
		bands = min(len(values), 30)
	}
	var groups [][]int32
	for band := range bands {
		first, end := band*len(values)/bands, (band+1)*len(values)/bands
		groups = append(groups, sorted[starts[first]:starts[end]])
		s.Bands = slices.Grow(s.Bands, 1)[:band+1]
		s.Bands[band].Where, s.Bands[band].Counts = across.Values[values[first]], make([]int, len(t.Options))
		if end-first > 1 {
			s.Bands[band].Where += " to " + across.Values[values[end-1]]
		}
		for _, position := range groups[band] {
			s.Bands[band].Counts[t.Choices[position]]++
		}
	}
	s.Across = across.Name
	t.draw(s, positions, across, t.mostTelling(groups, across))
}

// mostTelling is the feature that leaves the least entropy in the choice, within some groups of positions.
func (t *Table) mostTelling(groups [][]int32, except *Feature) (best *Feature) {
	const bins, sample = 32, 20_000
	least := math.Inf(1)
	for f := range t.Features {
		feature, entropy := &t.Features[f], 0.0
		for _, group := range groups {
			counts, totals, step := make([]float64, bins*len(t.Options)), [bins]float64{}, 1+len(group)/sample
			for i := 0; i < len(group); i += step {
				bin := int(feature.Of[group[i]]) * bins / len(feature.Values)
				counts[bin*len(t.Options)+int(t.Choices[group[i]])] += float64(step)
				totals[bin] += float64(step)
			}
			for i, count := range counts {
				if count > 0 {
					entropy -= count * math.Log(count/totals[i/len(t.Options)])
				}
			}
		}
		const rounding = 1 - 1e-9 // must not decide between equals
		if feature != except && entropy < least*rounding {
			best, least = feature, entropy
		}
	}
	return best
}

// draw makes the map. A third feature is held at one value, since a cell would often depend on it.
func (t *Table) draw(s *Summary, positions []int32, across, down *Feature) {
	if down == nil {
		down = &Feature{Values: []string{""}, Of: make([]int32, len(t.Choices))}
	}
	for f := range t.Features {
		if third := &t.Features[f]; len(t.Features) == 3 && third != across && third != down {
			positions = t.slice(third, positions)
			s.Slice = third.Name + " is " + third.Values[third.Of[positions[0]]]
		}
	}
	s.Down = down.Name
	columns, rows := across.places(positions, &s.AcrossValues), down.places(positions, &s.DownValues)
	for range s.DownValues {
		s.Map = append(s.Map, slices.Repeat([]int{-1}, len(s.AcrossValues)))
	}
	for _, position := range positions {
		row, column := rows[down.Of[position]], columns[across.Of[position]]
		if row >= mostCells || column >= mostCells {
			continue
		}
		if cell, choice := &s.Map[row][column], int(t.Choices[position]); *cell < 0 {
			*cell = choice
		} else if *cell != choice {
			*cell = len(t.Options)
		}
	}
}

// slice is the positions with the first value of a feature at which the choice varies, or else with its first.
func (t *Table) slice(f *Feature, positions []int32) []int32 {
	sorted, values, starts := f.group(positions)
	for i := range values {
		group := sorted[starts[i]:starts[i+1]]
		if slices.ContainsFunc(group, func(position int32) bool { return t.Choices[position] != t.Choices[group[0]] }) {
			return group
		}
	}
	return sorted[:starts[1]]
}

// places numbers the values that some positions have, and names the first of them.
func (f *Feature) places(positions []int32, names *[]string) []int {
	_, values, _ := f.group(positions)
	places := make([]int, len(f.Values))
	for place, value := range values {
		if places[value] = place; place < mostCells {
			*names = append(*names, f.Values[value])
		}
	}
	return places
}
