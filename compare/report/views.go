package report

import (
	"fates/compare"
	"fates/compare/sim"
	"fates/compare/validate"
	"fates/internal/document"
	"fates/model/dice"
	"fates/model/duel"
)

// Solve shows the answer for one variant.
func Solve(answer *compare.Answer, p Precision) *Document {
	return (*Document)(document.Solve(answer, document.Precision(p)))
}

// Advice shows best play: what to do, what it is worth, and the odds under it.
func Advice(advice *compare.Advice, p Precision) *Document {
	return (*Document)(document.Advice(advice, document.Precision(p), nil))
}

// Compare shows a solved comparison. With the zero Precision its tables have percentages.
func Compare(c *compare.Comparison, p Precision) *Document {
	return (*Document)(document.Compare(c, document.Precision(p), nil))
}

// Page is everything about some variants, for [Document.WriteHTML]. Both comparisons are
// solved; byDraws is from [compare.ByDraws], and may be empty.
func Page(c, byDraws *compare.Comparison, p Precision) *Document {
	return (*Document)(document.Page(c, byDraws, document.Precision(p), nil))
}

// Explain shows one run card by card: how things stand, and the odds from there.
func Explain(e *compare.Explanation, p Precision) *Document {
	return (*Document)(document.Explain(e, document.Precision(p)))
}

// Show gives the rules in force. For a deck or a duel, the table and JSON are each a file that reads back the same.
func Show(variant *compare.Variant) *Document {
	return (*Document)(document.Show(variant, nil))
}

// Simulate shows the frequencies of a simulation beside the exact chances in the answer, which may list no outcomes.
func Simulate(result *sim.Result, answer *compare.Answer, p Precision) *Document {
	return (*Document)(document.Simulate(result, answer, document.Precision(p), nil))
}

// Validate shows the verdict on a simulator, and its grounds.
func Validate(r *validate.Report) *Document {
	return (*Document)(document.Validate(r, nil))
}

// Export says which files hold a model's chain, and how large it is.
func Export(name string, states, transitions int, files []string) *Document {
	return (*Document)(document.Export(name, states, transitions, files))
}

// Hit shows the chance that each THAC0 hits each armour class.
func Hit(thac0s, acs []int, p Precision) *Document {
	return (*Document)(document.Hit(thac0s, acs, document.Precision(p)))
}

// Sheets shows each side's numbers, and where they come from.
func Sheets(rules *duel.Rules, p Precision) *Document {
	return (*Document)(document.Sheets(rules, document.Precision(p)))
}

// Roll is a named table of dice.
type Roll struct {
	Name  string
	Table *dice.Table
}

// Dice shows rolls side by side: as percentages or, if inFull, with all their digits.
func Dice(rolls []Roll, p Precision, inFull bool) *Document {
	converted := make([]document.Roll, len(rolls))
	for i, roll := range rolls {
		converted[i] = document.Roll(roll)
	}
	return (*Document)(document.Dice(converted, document.Precision(p), inFull))
}
