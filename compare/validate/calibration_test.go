package validate_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"fates/compare"
	"fates/compare/validate"
	"fates/internal/binomial"
)

var calibrate = flag.Bool("calibrate", false, "measure the rates of false alarms and of detection in full (some minutes)")

// failures counts the seeds whose runs fail.
func failures(t *testing.T, variant *compare.Variant, seeds int, alpha float64, runs func(seed uint64) string) (count int) {
	t.Helper()
	for seed := range uint64(seeds) {
		passes, err := validate.Passes(t.Context(), variant, strings.NewReader(runs(1000+seed)), validate.Options{Alpha: alpha})
		if err != nil {
			t.Fatal(err)
		}
		if !passes {
			count++
		}
	}
	return count
}

// checkFalseAlarms judges an honest simulator with a few seeds, or with -calibrate a thousand.
func checkFalseAlarms(t *testing.T, name string, model func(testing.TB) *compare.Variant, seeds, most int, runs func(seed uint64, size int) string) {
	t.Helper()
	const alpha = 0.05
	sizes := []int{500}
	if *calibrate {
		seeds, sizes = 1000, []int{50, most}
	}
	for _, size := range sizes {
		t.Run(fmt.Sprintf("%d runs, %s", size, name), func(t *testing.T) {
			t.Parallel()
			alarms := failures(t, model(t), seeds, alpha, func(seed uint64) string { return runs(seed, size) })
			t.Logf("%d false alarms in %d seeds", alarms, seeds)
			if binomial.AtLeast(int64(alarms), int64(seeds), alpha) < 0.01 {
				t.Errorf("that is more than a rate of %g allows", alpha)
			}
		})
	}
}

func TestFalseAlarmsStayWithinAlpha(t *testing.T) {
	challenge := func(t testing.TB) *compare.Variant { return load(t, "challenge") }
	for _, expiry := range []string{" C)", ")"} {
		checkFalseAlarms(t, fmt.Sprintf("expiry as %q", expiry), challenge, 25, 5000, func(seed uint64, size int) string {
			return strings.ReplaceAll(newProgram(seed).print(size), " C)", expiry)
		})
	}
}

func TestRatesOfDetection(t *testing.T) {
	if !*calibrate {
		t.Skip("needs -calibrate")
	}
	const seeds = 30
	rates := map[string]func(*program){"Sun 5% too likely": func(p *program) { p.favour("Sun", 1.05) }}
	for _, slip := range slips[:subtleSlips] {
		rates[slip.name] = slip.plant
	}
	for name, plant := range rates {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			caught := failures(t, load(t, "challenge"), seeds, validate.DefaultAlpha, func(seed uint64) string {
				p := newProgram(seed)
				plant(p)
				return p.print(plantedRuns)
			})
			if t.Logf("caught with %d of %d seeds", caught, seeds); caught < seeds/3 {
				t.Error("that is fewer than a third")
			}
		})
	}
}

// The size of fault that a pass admits to must really be caught.
func TestSensitivityIsHonest(t *testing.T) {
	t.Parallel()
	const runs, seeds = 2000, 10
	report := judged(t, load(t, "challenge"), newProgram(1).print(runs), validate.Options{})
	card := report.Sensitivity[1]
	if card.What != "a card" || !card.Relative || card.Size < 0.2 || card.Size > 0.5 {
		t.Fatalf("%+v", report.Sensitivity)
	}
	caught := func(size float64) int {
		return failures(t, load(t, "challenge"), seeds, validate.DefaultAlpha, func(seed uint64) string {
			p := newProgram(seed)
			p.favour("Sun", (1+size)*21/(21-size))
			return p.print(runs)
		})
	}
	if atSize, atHalf := caught(card.Size), caught(card.Size/2); atSize < 7 || atHalf > 5 {
		t.Errorf("of %d, caught %d at the stated size and %d at half of it", seeds, atSize, atHalf)
	}
}
