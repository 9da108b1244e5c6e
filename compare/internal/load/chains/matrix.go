package chains

import (
	"encoding/json"
	"math/big"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/rulefile"
	"fates/model/explicit"
	"fates/model/input"
	"fates/model/prism"
)

// Matrix is the entry for transition matrices, which are streamed.
var Matrix = &kind.Kind{
	Name: "matrix file", Extensions: []string{".csv", ".tsv", ".mtx"},
	Takes:  []option.Name{option.Set, option.Constants, option.From, option.Transpose, option.Normalize},
	Sample: (*matrix)(nil), Recognises: isTextOfNumbers, Open: openMatrix,
}

// isTextOfNumbers knows a sheet that was saved as text.
func isTextOfNumbers(file *kind.File) bool {
	return strings.EqualFold(filepath.Ext(file.Path), ".txt") && regexp.MustCompile(`(?m)(\t|[,;]|\d +)"?\d[\d.,/eE+%-]*"?[\t,; ]*$`).MatchString(file.Text)
}

// matrix is a listing whose cells are its rules.
type matrix struct {
	*source
	// read is the file's listing, with the start that was asked for.
	read  *prism.Listing
	cells []cell
}

func openMatrix(file *kind.File, settings kind.Settings) (title string, opened kind.Source, err error) {
	listing, err := explicit.ReadMatrix(file.Folder.FS, file.Path, explicit.MatrixOptions{Transpose: settings.Transpose, Normalize: settings.Normalize})
	if err != nil {
		return "", nil, err
	}
	if listing.Initial[0], err = startOf(listing, settings.From); err != nil {
		return "", nil, option.Errorf("%v: %w", option.From, err)
	}
	given, err := prism.ParseConstants(settings.Constants)
	if err != nil {
		return "", nil, err
	}
	m := newMatrix(listing, listing, given, nil)
	for _, setting := range settings.Set {
		at := strings.LastIndex(setting, "=")
		if at < 0 {
			return "", nil, rulefile.Given(setting).Errorf("expected FROM.TO=CHANCE, as in %s=0.5", m.someKey())
		}
		if m, err = m.with(rulefile.Given(setting), setting[:at], setting[at+1:]); err != nil {
			return "", nil, err
		}
	}
	return filepath.Base(file.Path), m, nil
}

func newMatrix(read, changed *prism.Listing, given []prism.Constant, cells []cell) *matrix {
	return &matrix{newSource(func(given []prism.Constant) (*prism.Model, error) { return changed.Model(given), nil }, given, changed), read, cells}
}

// startOf takes any state, whether or not the first leads to it.
func startOf(listing *prism.Listing, names []string) (start int, err error) {
	for i, name := range names {
		state, found := stateNamed(listing, name)
		if value, isValue := strings.CutPrefix(strings.ReplaceAll(name, " ", ""), listing.Variables[0].Name+"="); !found && isValue {
			state, found = stateNamed(listing, value)
			for other := 0; other < listing.States && !found; other++ {
				number, err := input.Whole(value)
				state, found = other, err == nil && listing.Variables[0].Value(other) == number
			}
		}
		switch {
		case !found:
			return 0, noState(listing, name)
		case i > 0 && state != start:
			return 0, option.Errorf("a run starts in one state, not in both %q and %q", names[0], name)
		}
		start = state
	}
	return start, nil
}

// RuleKey is the same for all spellings of a cell.
func (m *matrix) RuleKey(key string) string {
	if c, err := m.cellAt(key); err == nil {
		return m.key(c)
	}
	return m.source.RuleKey(key)
}

// With sets a cell or, for a key that cannot be one, a constant of the properties.
func (m *matrix) With(key, value string) (kind.Source, error) {
	if _, isState := stateNamed(m.read, key); isState || joints().MatchString(key) {
		return m.with(rulefile.Swept(key), key, value)
	}
	changed, err := m.source.With(key, value)
	if err != nil {
		return nil, err
	}
	return &matrix{changed.(*source), m.read, m.cells}, nil
}

// Rules are the cells that are not 0 or, if they are many, those that were set.
func (m *matrix) Rules() (rules []input.Setting) {
	const mostListed = 400
	cells := slices.Clone(m.cells)
	if m.listing.Transitions() <= mostListed {
		cells = nil
		for from := range m.listing.States {
			cells = append(cells, rowOf(m.listing, from)...)
		}
	}
	for _, c := range cells {
		rules = append(rules, input.Setting{Key: m.key(c), Value: spelt(c.chance)})
	}
	return append(rules, m.source.Rules()...)
}

func (m *matrix) Unstated(key string) (value string, applies bool) {
	c, err := m.cellAt(key)
	if err != nil {
		return "", false
	}
	row := rowOf(m.listing, c.from)
	if at := slices.IndexFunc(row, c.isAt); at >= 0 {
		return spelt(row[at].chance), true
	}
	return "0", true
}

// mostPlaces is the longest decimal that is easier to read than its fraction.
const mostPlaces = 15

func spelt(chance *big.Rat) string {
	if places, ends := chance.FloatPrec(); ends && places <= mostPlaces {
		return chance.FloatString(places)
	}
	return chance.RatString()
}

// File has decimals if they are all short, and else fractions.
func (m *matrix) File() string {
	needsFractions := false
	for from := 0; from < m.listing.States && !needsFractions; from++ {
		needsFractions = slices.ContainsFunc(rowOf(m.listing, from), func(c cell) bool { return strings.Contains(spelt(c.chance), "/") })
	}
	var text strings.Builder
	files, _, _ := explicit.Export(m.listing, "matrix.csv", needsFractions) // which refuses only choices
	_ = files[0].Write(&text)
	return text.String()
}

func (m *matrix) MarshalJSON() ([]byte, error) {
	type edge struct {
		From        string `json:"from"`
		To          string `json:"to"`
		Probability string `json:"probability"`
	}
	var edges []edge
	for from := range m.listing.States {
		for _, c := range rowOf(m.listing, from) {
			edges = append(edges, edge{m.listing.StateName(c.from), m.listing.StateName(c.to), spelt(c.chance)})
		}
	}
	return json.Marshal(map[string][]edge{"edges": edges})
}
