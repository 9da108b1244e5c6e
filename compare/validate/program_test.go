package validate_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fates/compare"
	"fates/compare/sim"
	"fates/compare/validate"
)

// A program is a simulator of the challenge as a user might write it, with a
// place for each kind of slip. It uses nothing of ours.
type program struct {
	random *rand.Rand
	pick   func(cards []string, before string) string
	d4, d3 func() int
	expiry float64
	// countdown is how many cards an enemy takes to kill.
	countdown int
	// reseedEvery starts the generator over after so many runs.
	reseedEvery int
	// enemyResets lets a second enemy start the countdown again.
	enemyResets bool

	cards  []string
	before string
}

const allCards = "Balance Comet Donjon Euryale Fates Flames Fool Gem Idiot Jester Key Knight Moon Rogue Ruin Skull Star Sun Talons Throne Vizier Void"

var (
	fullDeck   = strings.Fields(allCards)
	extraDraws = map[string]int{"Idiot": 1, "Fool": 1, "Jester": 2}
)

func newProgram(seed uint64) *program {
	p := &program{random: rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)), expiry: 1.0 / 3, countdown: 5}
	p.pick = func(cards []string, _ string) string { return cards[p.random.IntN(len(cards))] }
	p.d4 = func() int { return 1 + p.random.IntN(4) }
	p.d3 = func() int { return 1 + p.random.IntN(3) }
	return p
}

// favour makes one card so many times as likely as any other.
func (p *program) favour(card string, weight float64) {
	p.pick = func(cards []string, _ string) string {
		if at := int(p.random.Float64() * (float64(len(cards)-1) + weight)); at < len(cards) {
			return cards[at]
		}
		return card
	}
}

func (p *program) print(runs int) string {
	var out strings.Builder
	for i := range runs {
		if p.reseedEvery > 0 && i%p.reseedEvery == 0 {
			p.random = rand.New(rand.NewPCG(7, 7))
		}
		var drawn []string
		for _, turn := range p.run() {
			drawn = append(drawn, turn.card+turn.marks)
		}
		out.WriteString(strings.Join(drawn, ", ") + "\n")
	}
	return out.String()
}

type character struct {
	intelligence, wishes, countdown int
	expired, fates                  bool
}

// A turn is a card, what came of it, and the character afterwards.
type turn struct {
	card, marks, rescuer, ending string
	character
}

func (p *program) run() (turns []turn) {
	p.cards = append(p.cards[:0], fullDeck...)
	last := turn{character: character{intelligence: 10}}
	for last.ending == "" {
		p.before = p.pick(p.cards, p.before)
		last = turn{card: p.before, character: last.character}
		if p.takeEffect(&last); last.ending == "" {
			p.faceThreats(&last)
		}
		turns = append(turns, last)
	}
	return turns
}

func (p *program) takeEffect(t *turn) {
	switch t.card {
	case "Donjon", "Void", "Talons":
		t.ending = strings.ToLower(t.card)
	case "Fool", "Jester":
		p.cards = slices.DeleteFunc(p.cards, func(other string) bool { return other == t.card })
	case "Star":
		t.intelligence += 2
		t.marks = fmt.Sprintf(" (%d)", t.intelligence)
	case "Idiot":
		t.intelligence = max(1, t.intelligence-p.d4()-1)
		if t.marks = fmt.Sprintf(" (%d)", t.intelligence); t.intelligence <= 3 {
			t.ending = "witless"
		}
	case "Moon":
		t.wishes += p.d3()
		t.marks = fmt.Sprintf(" (%d)", t.wishes)
	case "Fates":
		t.fates = true
	}
}

func (p *program) faceThreats(t *turn) {
	isEnemy := t.card == "Flames" || t.card == "Rogue"
	switch {
	case t.card != "Skull" && !isEnemy && t.countdown == 0:
	case t.fates:
		t.rescuer, t.fates, t.countdown = "fates", false, 0
		t.marks += " (F)"
	case t.wishes > 0 && !t.expired:
		t.rescuer, t.wishes, t.countdown, t.expired = "wish", t.wishes-1, 0, p.random.Float64() < p.expiry
		t.marks += fmt.Sprintf(" (%d%s)", t.wishes, map[bool]string{true: " C"}[t.expired])
	case t.card == "Skull":
		t.ending = "skull"
	case t.countdown == 0 || (isEnemy && p.enemyResets):
		t.countdown = p.countdown
	default:
		if t.countdown += extraDraws[t.card] - 1; t.countdown == 0 {
			t.ending = "slain"
		}
	}
}

func load(t testing.TB, name string, settings ...string) *compare.Variant {
	t.Helper()
	variant, err := compare.Load(name, compare.Settings{Set: settings})
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

// played returns the runs of the bundled simulator.
func played(t testing.TB, variant *compare.Variant, runs int64) string {
	t.Helper()
	var out bytes.Buffer
	if _, err := sim.Run(t.Context(), variant, sim.Options{Runs: runs, Seed: 1, Trace: &out}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func judged(t testing.TB, variant *compare.Variant, runs string, options validate.Options) *validate.Report {
	t.Helper()
	report, err := validate.Traces(t.Context(), variant, "runs.txt", strings.NewReader(runs), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func best(report *validate.Report) string {
	if len(report.Explanations) == 0 {
		return ""
	}
	return strings.Join(report.Explanations[0].Set, " ")
}

func failed(report *validate.Report) (names []string) {
	for _, check := range report.Checks {
		if !check.Pass {
			names = append(names, check.Name)
		}
	}
	return names
}

func warns(report *validate.Report, of string) bool {
	return slices.ContainsFunc(report.Warnings, func(warning string) bool { return strings.Contains(warning, of) })
}
