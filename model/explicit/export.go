package explicit

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"fates/internal/files"
	"fates/model"
	"fates/model/internal/lexicon"
	"fates/model/prism"
)

// File is one file of an export, yet to be written.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// checkExportPath refuses a path whose extension names no format that Export writes.
func checkExportPath(path string) error {
	if !slices.Contains([]string{".pm", ".nm", ".prism", ".tra", ".drn", ".csv", ".tsv", ".mtx"}, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("cannot tell the format of %q; end it with .pm, .tra, .drn, .csv or .mtx", path)
	}
	return nil
}

// Export returns the files that hold a listing in the format of the path's
// extension. A .pm file always has fractions; the others have them if exact, and
// otherwise decimals of 17 digits, of which the largest in each row makes up its
// sum to 1. Names that PRISM would refuse are changed, with a warning. A listing with
// Choices is written as an MDP, whose actions are their names. A .csv, .tsv or .mtx
// file is a matrix, with the start as its first state, and no rewards or choices.
//
// Several reward structures beside x.tra are x1.srew, x2.srew and so on, as PRISM
// names them. Export looks at the disk to keep clear of another chain's files, and
// warns of any older ones that the caller should move away.
func Export(listing *prism.Listing, path string, exact bool) ([]File, []string, error) {
	return export(files.Folder{}.Has, listing, path, exact)
}

func export(disk shelf, listing *prism.Listing, path string, exact bool) (files []File, warnings []string, err error) {
	if err := checkExportPath(path); err != nil {
		return nil, nil, err
	}
	if listing.HasRival {
		return nil, nil, fmt.Errorf("%s has a rival, so it cannot be exported: in an MDP, one player makes every choice", listing.Name)
	}
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains([]string{".csv", ".tsv", ".mtx"}, extension) {
		return exportMatrix(listing, path, extension, exact)
	}
	w := newWriter(listing, exact)
	w.nameLabels(listing)
	w.nameActions()
	switch extension {
	case ".tra":
		files = w.traFiles(path, disk)
		w.noteStrays(path, files, disk)
		w.noteFractions()
	case ".drn":
		files = []File{file(path, w.writeDrn)}
	default:
		w.spell = spellLiteral
		files = []File{file(path, w.writeModel)}
		w.noteSize()
	}
	return files, w.warnings, nil
}

// file lets a writer ignore errors, of which a bufio.Writer keeps the first.
func file(path string, write func(*bufio.Writer)) File {
	return File{path, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 64<<10)
		write(out)
		return out.Flush()
	}}
}

// writer is a listing, and how its numbers are spelt.
type writer struct {
	prism.Listing
	spell        func(*big.Rat) string
	spellings    map[model.Fraction]string
	exact        bool
	rowSpellings map[string][]string // by pattern
	pattern      []byte
	warnings     []string
	actions      actionNames
}

const initLabel, deadlockLabel, firstOwnLabel = 0, 1, 2

func newWriter(listing *prism.Listing, exact bool) *writer {
	return &writer{
		Listing: *listing, spellings: map[model.Fraction]string{}, rowSpellings: map[string][]string{},
		exact: exact, spell: func(value *big.Rat) string { return spell(value, exact) },
	}
}

// stateLabels are the names of a matrix's states or, if they are many, of its absorbing ones.
func stateLabels(listing *prism.Listing) (labels []prism.ListedLabel) {
	const fewStates = 1000
	for state := 0; listing.FindState != nil && state < listing.States; state++ {
		if listing.States <= fewStates || listing.IsAbsorbing(state) {
			labels = append(labels, prism.ListedLabel{Name: listing.StateName(state), Holds: func(other int) bool { return other == state }})
		}
	}
	return labels
}

// nameLabels makes the names valid, and init and deadlock the first labels.
func (w *writer) nameLabels(listing *prism.Listing) {
	own := slices.Concat(listing.Labels, stateLabels(listing))
	initial := slices.Sorted(slices.Values(listing.Initial))
	w.Labels = []prism.ListedLabel{
		{Name: lexicon.InitLabel, Holds: func(state int) bool { _, found := slices.BinarySearch(initial, state); return found }},
		{Name: lexicon.DeadlockLabel, Holds: func(state int) bool { return len(listing.Row(state)) == 0 }},
	}
	w.Labels = append(w.Labels, own...)
	if listing.Deadlock != nil {
		w.Labels[deadlockLabel].Holds = listing.Deadlock
	}
	w.Rewards = slices.Clone(listing.Rewards)
	var labels, rewards []*string
	for i := range w.Labels[firstOwnLabel:] {
		labels = append(labels, &w.Labels[firstOwnLabel+i].Name)
	}
	for i := range w.Rewards {
		if w.Rewards[i].Name != "" {
			rewards = append(rewards, &w.Rewards[i].Name)
		}
	}
	w.rename("label", labels)
	w.rename("reward structure", rewards)
	w.FullNames = map[string]string{}
	for i, label := range own {
		w.FullNames[*labels[i]] = cmp.Or(listing.FullNames[label.Name], label.Name)
	}
}

func (w *writer) warnf(format string, args ...any) {
	w.warnings = append(w.warnings, fmt.Sprintf(format, args...))
}

func (w *writer) writeHeading(out *bufio.Writer) {
	fmt.Fprintln(out, "// Exported by fates")
	w.writeNotes(out, "//")
}

// writeNotes records the names of the labels and actions that were renamed, for when fates reads the file.
func (w *writer) writeNotes(out *bufio.Writer, comment string) {
	for _, label := range w.Labels[firstOwnLabel:] {
		if name := w.FullNames[label.Name]; name != label.Name {
			fmt.Fprintln(out, comment, lexicon.Note(lexicon.Label, label.Name, name))
		}
	}
	for _, name := range w.actions.changed[:min(len(w.actions.changed), lexicon.MaxNotes)] {
		fmt.Fprintln(out, comment, lexicon.Note(lexicon.Action, w.actions.valid[name], name))
	}
}

// rename makes names valid and different. Those that are valid already keep their spelling.
func (w *writer) rename(what string, names []*string) {
	taken := map[string]bool{lexicon.DeadlockLabel: true}
	var invalid []*string
	for _, name := range names {
		if lexicon.IsName(*name) && !taken[*name] {
			taken[*name] = true
		} else {
			invalid = append(invalid, name)
		}
	}
	const mostWarnings = 5
	for i, name := range invalid {
		base := identifier(*name)
		valid := base
		for n := 2; taken[valid] || !lexicon.IsName(valid); n++ {
			valid = base + "_" + strconv.Itoa(n)
		}
		if i < mostWarnings {
			w.warnf("the %s %q is written as %q, since PRISM would not take it", what, *name, valid)
		} else if i == mostWarnings {
			w.warnf("and likewise %d more", len(invalid)-i)
		}
		*name, taken[valid] = valid, true
	}
}

func identifier(name string) string {
	name = strings.Map(func(c rune) rune {
		switch {
		case unicode.IsMark(c): // an accent
			return -1
		case c < unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)):
			return c
		}
		return '_'
	}, norm.NFKD.String(name))
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	if !lexicon.IsName(name) || name == lexicon.DeadlockLabel {
		return name + "_"
	}
	return name
}

// number spells a chance or a reward.
func (w *writer) number(number model.Fraction) string {
	text, known := w.spellings[number]
	if !known {
		if text = w.spell(w.Value(number)); len(w.spellings) < manyNumbers {
			w.spellings[number] = text
		}
	}
	return text
}

// spell gives a fraction, or a decimal with as many digits as tell doubles apart.
func spell(value *big.Rat, exact bool) string {
	const digits = 17
	if exact || value.IsInt() {
		return value.RatString()
	}
	return new(big.Float).SetPrec(128).SetRat(value).Text('g', digits)
}

func (w *writer) earned(reward func(int) model.Fraction, state int) model.Fraction {
	if reward == nil {
		return model.Zero
	}
	return w.canonical(reward(state))
}

// canonical makes every spelling of 0 the same.
func (w *writer) canonical(amount model.Fraction) model.Fraction {
	if w.Value(amount).Sign() == 0 {
		return model.Zero
	}
	return amount
}
