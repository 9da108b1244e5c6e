package rules

import (
	"math/big"
	"strings"
	"testing"

	"fates/internal/game/gametest"
)

func enumerate(t *testing.T, preset, settings string) *gametest.Odds {
	t.Helper()
	r, err := set(read(t, Preset(preset)), strings.Fields(settings)...)
	if err != nil || len(r.Script().Warnings) > 0 {
		t.Fatalf("%s %s: %v, %v", preset, settings, r, err)
	}
	odds, err := gametest.Enumerate(r.Script(), 100_000)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

// The figures come from a separate enumeration, written from the decks' tables.
func TestPresetOdds(t *testing.T) {
	for _, c := range []struct {
		preset, settings string
		want             map[string]string
	}{
		{"5e-2014", "draws=2", map[string]string{
			"safe": "919/1176", "donjon": "257/2940", "slain": "257/5880", "xp": "11483750/2541",
			"gold": "642500/147", "wishes": "113/630", "boons": "113/315",
		}},
		{"5e-2014", "size=13 draws=3", map[string]string{
			"safe": "97069/140608", "void": "14513/70304", "xp": "53668125/4394", "items": "14513/35152",
			"enemies": "14513/35152",
		}},
		{"5e-2024", "draws=2 starting-gold=100 starting-items=2", map[string]string{
			"safe": "84667/104832", "void": "4033/52416", "gold": "413975/84", "items": "854879/419328",
			"curses": "1843/23296",
		}},
		{"5e-2024", "size=13 draws=1 jester-cards=yes beat-avatar=25%", map[string]string{
			"safe": "2337/2645", "slain": "924/13225", "wishes": "2464/13225", "cards": "662/575",
		}},
	} {
		odds := enumerate(t, c.preset, c.settings)
		outcomes := odds.Outcomes()
		for name, want := range c.want {
			got := outcomes[name]
			if got == nil {
				got = odds.Mean(name)
			}
			if exact, _ := new(big.Rat).SetString(want); got == nil || got.Cmp(exact) != 0 {
				t.Errorf("%s %s: %s is %v, want %s", c.preset, c.settings, name, got, want)
			}
		}
	}
}

func TestPresetsRefuseSenselessRules(t *testing.T) {
	for _, preset := range Presets() {
		for setting, want := range map[string]string{"size=14": "22 or 13", "play=bets": `"habit" or "best"`, "draws=1.5": "whole number"} {
			if faults := enumerate(t, preset, setting).Faults; len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
				t.Errorf("%s %s gave %v", preset, setting, faults)
			}
		}
	}
}

func TestPresetsHaveHelpAndCardsAtBothSizes(t *testing.T) {
	for _, preset := range Presets() {
		r := read(t, Preset(preset))
		for _, rule := range r.rules {
			if r.Help(rule.key()) == "" {
				t.Errorf("%s: %s has no help", preset, rule.key())
			}
		}
		for settings, want := range map[string]int{"size=22": 22, "size=13": 13, "cards.Void=0 size=13": 12} {
			changed, err := set(r, strings.Fields(settings)...)
			if err != nil || len(changed.Parts()) != want {
				t.Fatalf("%s %s: %v", preset, settings, err)
			}
			for _, part := range changed.Parts() {
				if part.Meaning == "" {
					t.Errorf("%s: %s has no help", preset, part.Name)
				}
			}
		}
	}
}
