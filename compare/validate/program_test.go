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
	// reseedEvery starts the generator over after so many runs.
	reseedEvery int
	// enemyResets lets a second enemy start the countdown again.
	enemyResets bool

	cards  []string
	before string
}

const allCards = "Balance Comet Donjon Euryale Fates Flames Fool Gem Idiot Jester Key Knight Moon Rogue Ruin Skull Star Sun Talons Throne Vizier Void"

var extraDraws = map[string]int{"Idiot": 1, "Fool": 1, "Jester": 2}

func newProgram(seed uint64) *program {
	p := &program{random: rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)), expiry: 1.0 / 3}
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
	deck := strings.Fields(allCards)
	for i := range runs {
		if p.reseedEvery > 0 && i%p.reseedEvery == 0 {
			p.random = rand.New(rand.NewPCG(7, 7))
		}
		p.cards = append(p.cards[:0], deck...)
		out.WriteString(strings.Join(p.run(), ", ") + "\n")
	}
	return out.String()
}

func (p *program) run() (drawn []string) {
	intelligence, wishes, countdown, expired, fates := 10, 0, 0, false, false
	mark := func(format string, args ...any) { drawn[len(drawn)-1] += fmt.Sprintf(format, args...) }
	for {
		card := p.pick(p.cards, p.before)
		p.before, drawn = card, append(drawn, card)
		extra := extraDraws[card]
		switch card {
		case "Donjon", "Void", "Talons":
			return drawn
		case "Fool", "Jester":
			p.cards = slices.DeleteFunc(p.cards, func(other string) bool { return other == card })
		case "Star":
			intelligence += 2
			mark(" (%d)", intelligence)
		case "Idiot":
			intelligence = max(1, intelligence-p.d4()-1)
			if mark(" (%d)", intelligence); intelligence <= 3 {
				return drawn
			}
		case "Moon":
			wishes += p.d3()
			mark(" (%d)", wishes)
		case "Fates":
			fates = true
		}
		isEnemy := card == "Flames" || card == "Rogue"
		switch {
		case card != "Skull" && !isEnemy && countdown == 0:
		case fates:
			fates, countdown = false, 0
			mark(" (F)")
		case wishes > 0 && !expired:
			wishes, countdown, expired = wishes-1, 0, p.random.Float64() < p.expiry
			mark(" (%d%s)", wishes, map[bool]string{true: " C"}[expired])
		case card == "Skull":
			return drawn
		case countdown == 0 || (isEnemy && p.enemyResets):
			countdown = 5
		default:
			if countdown += extra - 1; countdown == 0 {
				return drawn
			}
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
