package compare

import (
	"strings"
	"testing"

	"fates/internal/kind"
)

func TestOnlyRulesThatPlayAPartAreTold(t *testing.T) {
	const walk = "GOAL = 3  # steps to go\nUNUSED = 1\nSPARE = 'd6'  # a roll that never comes\nBONUS = {'a': 1, 'b': 2}\nat = 0\n" +
		"while at < GOAL:\n\tat += roll('d2') * BONUS['a']\n\tif chance(1 / 9):\n\t\tend('fell')\nif at < 0:\n\tend(str(roll(SPARE)))\n"
	for _, c := range []struct{ model, settings, told, untold string }{
		{"challenge", "", "countdown of 5|1 in 3|At 3 or less|at most 1 use|Fates, or else a wish", "rise above|always works|start with"},
		{"reference", "rescue-order=wish-first wishes=2", "always works|wish, or else a use|start with 2 wishes", "countdown of 5"},
		{"challenge", "cards.Flames=0 cards.Rogue=0", "1 in 3", "countdown|enemy"},
		{"challenge", "cards.Moon=0", "countdown", "wish"},
		{"challenge", "cards.Idiot=0 replacement=false", "starts at 10|stays out", "witless"},
		{"srd22", "", "declare 1 draw|above 24", "wish|Fates|countdown|witless"},
		{"5e-2014", "", "declare 3|fight 1 in 2|Fates Donjon, Void and Skull|XP? no", "worth|cost in|most cards|22|habit|below 1"},
		{"5e-2014", "cards.Skull=0 draws=30", "Fates Donjon and Void", "fight|worth|most cards"},
		{"5e-2014", "idiot-card=yes", "most cards ever taken from the Idiot 2", "worth"},
		{"5e-2024", "size=13", "Jester", "Fates|Puzzle"},
		{"5e-2024", "play=best", "may declare 5|magic item 10000|fight", "Jester|spend the Fates|number of cards"},
		{walk, "", "steps to go 3|bonus a → 1", "unused|never comes|b →"},
		// A chain with no end proves nothing of a rule that is read.
		{"DEEP = 50000\nat = 0\nwhile chance(1 / 2):\n\tat += roll('d2')\nend('deep' if at > DEEP else 'shallow')\n", "", "deep 50000", "shallow"},
	} {
		var all string
		for _, rule := range sourceOf[kind.Source](t, c.model, c.settings).(kind.Told).Telling(t.Context()).Rules {
			all += rule.Words + " " + rule.Value + "\n"
		}
		for words := range strings.SplitSeq(c.told, "|") {
			if !strings.Contains(all, words) {
				t.Errorf("%s %s does not tell of %q:\n%s", c.model, c.settings, words, all)
			}
		}
		for words := range strings.SplitSeq(c.untold, "|") {
			if strings.Contains(all, words) {
				t.Errorf("%s %s tells of %q:\n%s", c.model, c.settings, words, all)
			}
		}
	}
}
