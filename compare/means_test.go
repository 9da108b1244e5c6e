package compare

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

func meanNamed(t *testing.T, answer *Answer, name string) solver.Number {
	t.Helper()
	at := slices.IndexFunc(answer.Expected, func(mean solver.Named) bool { return mean.Name == name })
	if at < 0 {
		t.Fatalf("no mean of %s among %v", name, answer.Expected)
	}
	return answer.Expected[at].Number
}

// askEach gives each key to the flag. The tolerance demands fractions if the arguments ask for those.
func askEach(t *testing.T, flag string, want map[string]string, args []string) (answer *Answer, tolerance string) {
	t.Helper()
	if !slices.Contains(args, "--exact") {
		tolerance = "0"
	}
	for text := range want {
		args = append(args, flag, text)
	}
	return mustSolveDeck(t, args...), tolerance
}

func checkMeans(t *testing.T, want map[string]string, args ...string) {
	t.Helper()
	answer, tolerance := askEach(t, "--mean", want, args)
	for text, value := range want {
		agrees(t, text, meanNamed(t, answer, text), value, tolerance)
	}
}

// Each card has the same chance, so a run's length is geometric with mean 2, and each count with mean 1/2.
const fourCards = "cards:\n  Sun: {intelligence: 1}\n  Gem: {}\n  Void: {ends: true}\n  Pit: {ends: true}\n"

func TestLinearMeansKeepTheChainFinite(t *testing.T) {
	checkMeans(t, map[string]string{
		"cards": "2", "Cards": "2", "3 * cards - count(Gem) / 2 + 1": "27/4", "count(Sun) - count(Gem)": "0", "-cards": "-2", "2 * (cards + void)": "5",
		"cards given void": "2", "count(Void) + count(Sun) given void": "3/2", "cards given cards > 3": "5", "count(Gem) - cards given count(Sun) = 0": "-1",
		"min(cards, 3)": "7/4", "0.5 * pit": "1/4", "count(Sun) + count(Gem) >= 2": "1/4",
	}, deckFile(t, fourCards), "--exact", "--max-states", "50")
}

func TestMeansOnAnInfiniteChainAreBoundedByMoments(t *testing.T) {
	checkMeans(t, map[string]string{
		"cards * cards": "6", "cards * cards * cards": "26", "count(Sun) * count(Gem)": "1/2", "cards // 2": "2/3", "cards * void": "1",
		"max(cards, 3)": "13/4", "intelligence * cards - 20": "2", "count(Sun) / (count(Sun) + count(Gem)) given cards > 1": "1/2", "intelligence - 2 * cards": "13/2",
	}, deckFile(t, fourCards))
}

func TestAMeanIsNotDoubled(t *testing.T) {
	if means := mustSolveDeck(t, "srd13", "--mean", "cards", "--mean", "wishes", "--mean", "wishes").Expected; len(means) != 2 {
		t.Errorf("got %v", means)
	}
}

func TestCardsThatActAlikeHaveTheSameMean(t *testing.T) {
	answer := mustSolveDeck(t, "challenge", "--mean", "2 * count(Sun) - count(Gem)")
	agrees(t, "as many as the Voids", answer.Expected[1].Number, "0.2491435314247405937836002802779", "1e-30")
}

func TestAMeanWithNoProvenBoundIsALimit(t *testing.T) {
	path := deckFile(t, "cards:\n  Gem: {}\n  Skull: {threat: instant}\n")
	answer, err := solveDeck(t, path, "--mean", "cards * cards")
	if lower, upper := answer.Expected[1].Bounds(); !model.IsLimit(err) || upper != nil || lower.Cmp(big.NewRat(6, 1)) > 0 {
		t.Errorf("got %v, %v", answer.Expected[1], err)
	}
}

func TestMeansBesideRunsThatNeverEnd(t *testing.T) {
	path := deckFile(t, "cards:\n  Star: {}\n  Skull: {threat: instant, escape: 1/2, discard: true}\n")
	checkMeans(t, map[string]string{"endless": "1/2", "3 * skull - endless": "1", "count(Star)": "1", "cards + 1": "3", "cards given skull": "2"}, path, "--exact")
	answer := mustSolveDeck(t, path, "--mean", "count(Star)", "--mean", "cards given not skull", "--mean", "count(Star) given endless", "--by", "2 * endless")
	if !meanNamed(t, answer, "cards given not skull").IsInf() || answer.Queries[0].Kind != Unanswered ||
		!strings.Contains(strings.Join(answer.Warnings, "\n"), "expected count(Star): some runs never end") {
		t.Errorf("got %+v", answer)
	}
	agrees(t, "the endless row", answer.Distributions[0].Rows[1].Number, "1/2", "0")
	agrees(t, "the mean with it", answer.Distributions[0].Mean, "1", "0")
}

func TestADistributionOfADifference(t *testing.T) {
	// The lead is a walk that stops with chance 1/5, which ends at k with chance 2^-|k| / 3.
	d := mustSolveDeck(t, deckFile(t, "cards:\n  Sun: {weight: 2}\n  Ruin: {weight: 2}\n  Void: {ends: true}\n"),
		"--max-states", "2000", "--by", "count(Sun) - count(Ruin)").Distributions[0]
	for _, row := range d.Rows {
		agrees(t, fmt.Sprint(row.At), row.Number, big.NewRat(1, 3<<max(row.At, -row.At)).RatString(), "0")
	}
	if first, last := d.Rows[0].At, d.Rows[len(d.Rows)-1].At; first > -30 || first < -36 || last < 30 || !d.Mean.Cancels(10) {
		t.Errorf("the rows run from %d to %d, and the mean is %v", first, last, d.Mean)
	}
	if got := percentiles(d); got != "-3 -1 0 1 3" {
		t.Errorf("the percentiles are %s", got)
	}
}

func percentiles(d Distribution) string {
	var texts []string
	for _, p := range d.Percentiles {
		switch {
		case p.At == nil:
			texts = append(texts, "none")
		case p.Undecided:
			texts = append(texts, fmt.Sprint(*p.At, "?"))
		default:
			texts = append(texts, fmt.Sprint(*p.At))
		}
	}
	return strings.Join(texts, " ")
}

func TestPercentilesAtATie(t *testing.T) {
	const rising = "cards:\n  Gem: {intelligence: 1}\n  Void: {ends: true}\n"
	for _, c := range []struct{ deck, by, want string }{
		{coinDeck, "cards", "1 1 1 2 5"},
		{coinDeck, "cards given cards > 2", "3 3 3 4 7"},
		{rising, "intelligence", "10 10 10 11 14"},
		{"draws: 1\ncards:\n  A: {weight: 2}\n  B: {wishes: 1}\n  C: {wishes: 2, weight: 3}\n", "wishes", "0 0 1 2 2"},
		{"cards:\n  Star: {}\n  Skull: {threat: instant, escape: 1/3, discard: true}\n", "cards", "1 1 2 none none"},
	} {
		answer := mustSolveDeck(t, deckFile(t, c.deck), "--by", c.by)
		if got := percentiles(answer.Distributions[0]); got != c.want || len(answer.Warnings) > 0 {
			t.Errorf("%s of %q: got %s, %q; want %s", c.by, c.deck, got, answer.Warnings, c.want)
		}
	}
}

func TestAPercentileThatCannotBeDecidedWarns(t *testing.T) {
	// By symmetry just half of the runs have no more Suns than Gems and end in the Void, or have fewer. No part of the chain shows that.
	answer := mustSolveDeck(t, deckFile(t, fourCards), "--by", "(2 * count(Sun) + pit > 2 * count(Gem))")
	if got := percentiles(answer.Distributions[0]); got != "0 0 0? 1 1" || len(answer.Warnings) != 1 || !strings.Contains(answer.Warnings[0], "reach 50%") {
		t.Errorf("got %s, %q", got, answer.Warnings)
	}
}

func TestFaultsInAnEndingNameTheCause(t *testing.T) {
	path := deckFile(t, fourCards)
	for want, args := range map[string][]string{
		`"1 / min(count(Sun), 3) > 0": 1 / min(count(Sun), 3) divides by zero`: {"--query", "void and count(Sun) < 9", "--query", "1 / min(count(Sun), 3) > 0"},
		`pit / void divides by zero, in a run that ends as "pit"`:              {"--query", "pit / void = 0"},
		"cards // count(Gem) divides by zero":                                  {"--mean", "cards // count(Gem)"},
		"1/0 divides by zero":                                                  {"--mean", "cards + 1/0"},
		"round down with //":                                                   {"--by", "cards / 2"},
		"a row is past the limit":                                              {"--by", "1e12 * 1e12 * void"},
	} {
		if _, err := solveDeck(t, append([]string{path}, args...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v; want %s", args, err, want)
		}
	}
}
