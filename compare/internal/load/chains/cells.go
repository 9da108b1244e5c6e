package chains

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"fates/model"
	"fates/model/input"
	"fates/model/prism"
)

// cell is the chance of a step from one state to another.
type cell struct {
	from, to int
	chance   *big.Rat
}

func (c cell) isAt(other cell) bool { return c.from == other.from && c.to == other.to }

func rowOf(listing *prism.Listing, from int) (cells []cell) {
	for _, edge := range listing.Row(from) {
		cells = append(cells, cell{from, int(edge.To), listing.Value(edge.Chance)})
	}
	return cells
}

func total(cells []cell) *big.Rat {
	sum := new(big.Rat)
	for _, c := range cells {
		sum.Add(sum, c.chance)
	}
	return sum
}

// mostSearched is how many names are looked through for one that is spelt otherwise.
const mostSearched = 10_000

func someNames(listing *prism.Listing) (names []string) {
	for state := range min(listing.States, mostSearched) {
		names = append(names, listing.StateName(state))
	}
	return names
}

// stateNamed forgives letter case, unless that tells two names apart.
func stateNamed(listing *prism.Listing, name string) (state int, found bool) {
	name = norm.NFC.String(strings.TrimSpace(name))
	if state, found = listing.FindState(name); found {
		return state, true
	}
	names, isAlike := someNames(listing), func(other string) bool { return strings.EqualFold(other, strings.Trim(name, `"`)) }
	state = slices.IndexFunc(names, isAlike)
	return state, state >= 0 && !slices.ContainsFunc(names[state+1:], isAlike)
}

func noState(listing *prism.Listing, name string) error {
	return fmt.Errorf("no state is named %q%s", strings.TrimSpace(name), input.Hint(name, someNames(listing)))
}

// joints are what may stand between the two states of a key.
var joints = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`->|[.,:>→]| to `) })

// key uses a dot, unless the names have their own.
func (m *matrix) key(c cell) string {
	from, to := m.read.StateName(c.from), m.read.StateName(c.to)
	if strings.Contains(from+to, ".") {
		return from + "->" + to
	}
	return from + "." + to
}

func (m *matrix) someKey() string { return m.key(cell{to: min(1, m.read.States-1)}) }

// cellAt tries each joint, since a name may hold one too.
func (m *matrix) cellAt(key string) (cell, error) {
	var fits []cell
	var unknown error
	for _, joint := range joints().FindAllStringIndex(key, -1) {
		from, hasFrom := stateNamed(m.read, key[:joint[0]])
		to, hasTo := stateNamed(m.read, key[joint[1]:])
		switch {
		case hasFrom && hasTo:
			fits = append(fits, cell{from: from, to: to})
		case hasFrom:
			unknown = noState(m.read, key[joint[1]:])
		case unknown == nil:
			unknown = noState(m.read, key[:joint[0]])
		}
	}
	switch len(fits) {
	case 0:
		return cell{}, cmp.Or(unknown, fmt.Errorf("a cell is written FROM.TO, as in %s", m.someKey()))
	case 1:
		return fits[0], nil
	}
	return cell{}, fmt.Errorf("this may be %s or %s; write the one that you mean so", m.key(fits[0]), m.key(fits[1]))
}

// with sets a cell, and keeps those that were set before.
func (m *matrix) with(at input.Position, key, value string) (*matrix, error) {
	set, err := m.cellAt(key)
	if err == nil {
		set.chance, err = input.Number(value)
	}
	if err != nil {
		return nil, at.Errorf("%v", err)
	}
	if set.chance.Sign() < 0 || set.chance.Cmp(big.NewRat(1, 1)) > 0 {
		return nil, at.Errorf("a chance is from 0 to 1, not %s", strings.TrimSpace(value))
	}
	cells := append(slices.DeleteFunc(slices.Clone(m.cells), set.isAt), set)
	row, err := m.fitted(set.from, cells)
	if err != nil {
		return nil, at.Errorf("%v", err)
	}
	return newMatrix(m.read, withRow(m.listing, row), m.given, cells), nil
}

// fitted scales the rest of a row, as the file has it, to what the cells that are set leave.
func (m *matrix) fitted(from int, cells []cell) ([]cell, error) {
	row := slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.from != from })
	rest := slices.DeleteFunc(rowOf(m.read, from), func(c cell) bool { return slices.ContainsFunc(row, c.isAt) })
	scale := new(big.Rat).Sub(big.NewRat(1, 1), total(row))
	switch {
	case scale.Sign() < 0:
		return nil, fmt.Errorf("the cells that are set in the row %q sum to %s, which is more than 1", m.read.StateName(from), spelt(total(row)))
	case scale.Sign() > 0 && len(rest) == 0:
		return nil, fmt.Errorf("the row %q has no other cell above 0 to take the remaining %s; set the cell that should take it instead", m.read.StateName(from), spelt(scale))
	case len(rest) > 0:
		scale.Quo(scale, total(rest))
	}
	for _, c := range rest {
		row = append(row, cell{from, c.to, new(big.Rat).Mul(c.chance, scale)})
	}
	slices.SortFunc(row, func(a, b cell) int { return a.to - b.to })
	return slices.DeleteFunc(row, func(c cell) bool { return c.chance.Sign() == 0 }), nil
}

// withRow lays a row over a listing. Its chances are numbered after the highest that the listing uses.
func withRow(listing *prism.Listing, row []cell) *prism.Listing {
	first := model.One + 1
	for state := range listing.States {
		for _, edge := range listing.Row(state) {
			unit, _ := listing.Factors(edge.Chance)
			first = max(first, edge.Chance+1, unit+1)
		}
	}
	edges := make([]model.Edge, len(row))
	for i, c := range row {
		edges[i] = model.Edge{To: int32(c.to), Chance: first + model.Fraction(i)}
	}
	changed := *listing
	changed.Row = func(state int) []model.Edge {
		if state == row[0].from {
			return edges
		}
		return listing.Row(state)
	}
	changed.Value = func(chance model.Fraction) *big.Rat {
		if chance >= first {
			return row[chance-first].chance
		}
		return listing.Value(chance)
	}
	changed.Factors = func(chance model.Fraction) (model.Fraction, uint64) {
		if chance >= first {
			return chance, 1
		}
		return listing.Factors(chance)
	}
	return &changed
}
