package compare

import (
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fates/internal/kind"
)

// sourceOf takes a preset, or the text of a deck or a game.
func sourceOf[Ability kind.Source](t *testing.T, model, settings string) Ability {
	t.Helper()
	if strings.Contains(model, "cards:") {
		path := filepath.Join(t.TempDir(), "deck.yaml")
		if err := os.WriteFile(path, []byte(model), 0o644); err != nil {
			t.Fatal(err)
		}
		model = path
	} else if strings.Contains(model, "\n") {
		model = gameFile(t, model)
	}
	variant, err := Load(model, Settings{Set: strings.Fields(settings)})
	if err != nil {
		t.Fatal(err)
	}
	return kind.Of(variant).Source.(Ability)
}

type atTable interface {
	kind.Source
	kind.Dealt
	kind.Prompting
	kind.Ruled
}

func faceOf(t *testing.T, source kind.Dealt, name string) kind.Face {
	t.Helper()
	for _, face := range source.Faces() {
		if face.Name == name {
			return face
		}
	}
	t.Fatalf("no %s among %v", name, source.Faces())
	return kind.Face{}
}

func TestCardsInPlainWords(t *testing.T) {
	for _, c := range []struct{ model, settings, card, want string }{
		{"challenge", "", "Moon", "You gain 1d3 wishes."},
		{"challenge", "", "Idiot", "You lose 1d4+1 Intelligence, and draw one more."},
		{"challenge", "", "Gem", "You gain 50,000 gold pieces in jewels."},
		{"challenge", "", "Fool", "You lose 10,000 XP, and draw one more. The card leaves the deck."},
		{"challenge", "", "Talons", "You lose all your magic items, and draw no more."},
		{"challenge", "", "Flames", "A devil becomes your enemy. You die 5 cards later, unless a wish or the Fates save you."},
		{"challenge", "cards.Moon=0 cards.Skull.escape=1/4", "Skull", "An avatar of death attacks you. You die, unless the Fates save you, or you escape (a chance of 1 in 4)."},
		{"challenge", "cards.Idiot.intelligence=-1d4-1 cards.Idiot.extra=0", "Idiot", "You lose 2 to 5 Intelligence (-1d4-1)."},
		{"challenge", "cards.Star.intelligence=1d4-2", "Star", "You add 1d4-2 to your Intelligence."},
		{"challenge", "cards.Gem.meaning=pearls", "Gem", "Pearls."},
		{"srd22", "", "Talons", "You lose all your magic items."},
		{"srd13", "", "Flames", "A devil becomes your enemy."},
		{"base: srd13\ncards:\n  Key: 2\n", "", "Key", "You gain a rare magic weapon."},
		{"cards:\n  Gem: 1\n", "", "Gem", "Nothing happens that changes the odds."},
		{"cards:\n  Kraken: {threat: instant, meaning: crushed}\n  Raft: {wishes: 1}\n", "", "Kraken", "Crushed, unless a wish saves you."},
		{"cards:\n  Abyss: {ends: true, wishes: 2, meaning: dragged below}\n", "", "Abyss", "Dragged below. You draw no more."},
		{"5e-2014", "size=13 cards.Moon=3", "Moon", "You gain 1d3 wishes."},
		{"CARDS = {\n\t'Purse': 1,  # d6 gold\n}\npick(CARDS)\n", "", "Purse", "d6 gold."},
	} {
		if got := faceOf(t, sourceOf[atTable](t, c.model, c.settings), c.card).Words; got != c.want {
			t.Errorf("%s %s: %q, want %q", c.model, c.settings, got, c.want)
		}
	}
}

func TestFacesOfThePresets(t *testing.T) {
	for _, c := range []struct{ model, settings, void string }{
		{"challenge", "cards.Void.copies=2 cards.Void.weight=1/4", "1/43"}, {"srd13", "", "1/13"},
		{"5e-2014", "", "1/22"}, {"5e-2014", "play=best", "1/22"}, {"5e-2024", "size=13", "1/25"},
	} {
		source, total := sourceOf[atTable](t, c.model, c.settings), new(big.Rat)
		for _, face := range source.Faces() {
			if face.Chance == nil || face.Words == "" || strings.HasPrefix(face.Words, "Nothing") || (face.Chance.Sign() == 0) != (face.Copies == "0") {
				t.Fatalf("%s %s: %v", c.model, c.settings, face)
			}
			total.Add(total, face.Chance)
		}
		void := faceOf(t, source, "Void")
		if len(source.Faces()) != 22 || total.RatString() != "1" || void.Chance.RatString() != c.void {
			t.Errorf("%s %s: %v", c.model, c.settings, source.Faces())
		}
		if changed, err := source.With(void.Key, "7"); err != nil || faceOf(t, changed.(kind.Dealt), "Void").Copies != "7" {
			t.Errorf("%s: %s does not set the copies: %v", c.model, void.Key, err)
		}
	}
}

func TestAGamesCardHasAChanceOnlyIfItIsDrawnSo(t *testing.T) {
	for play, want := range map[string]string{
		"end(draw(dict(CARDS)))":                                         "1/4",
		"for _ in range(roll('d4')):\n\tprint(pick(CARDS))":              "1/4",
		"print(pick(['x', 'y']))\nend(pick(CARDS))":                      "1/4",
		"pile = dict(CARDS)\npile['b'] += 1\nend(draw(pile))":            "",
		"pile = dict(CARDS)\npile['c'] = 4\nend(draw(pile))":             "",
		"pile = dict(CARDS)\npile['b'] += roll('d2-1')\nend(draw(pile))": "",
		"end(pick(list(CARDS)))":                                         "",
		"end('never drawn')":                                             "",
		"end(pick({'a': 0}))":                                            "",
	} {
		got := faceOf(t, sourceOf[atTable](t, "CARDS = {'a': 1, 'b': 3}\n"+play+"\n", ""), "a").Chance
		if got == nil && want != "" || got != nil && got.RatString() != want {
			t.Errorf("%s: %v, want %q", play, got, want)
		}
	}
	if got := faceOf(t, sourceOf[atTable](t, "CARDS = {'a': 0}\nend('x')\n", ""), "a").Chance; got != nil {
		t.Errorf("a total of 0 gave %v", got)
	}
}

func aheadOf(t *testing.T, source kind.Prompting, run string) kind.Ahead {
	t.Helper()
	ahead, err := source.Ahead(strings.FieldsFunc(run, func(letter rune) bool { return letter == '|' }))
	if err != nil {
		t.Fatalf("%s: %v", run, err)
	}
	return ahead
}

func TestLinesAhead(t *testing.T) {
	const small = "size=13 cards.Euryale=0 cards.Flames=0 cards.Key=0 cards.Knight=0 cards.Rogue=0 cards.Ruin=0 cards.Star=0 cards.Sun=0 cards.Throne=0 "
	const escapable = "draws: 2\ncards:\n  Bear: {threat: instant, escape: 1/2}\n  'Sun, Black': {discard: true}\n  Pit: {ends: true}\n"
	for _, c := range []struct{ model, settings, run, want string }{
		{"5e-2014", small, "", "Jester|Moon|Skull|Void"},
		{"5e-2014", small, "Moon", "rolled 1|rolled 2|rolled 3"},
		{"5e-2014", small, "Jester", "Moon|Skull|Void"},
		{"5e-2014", small, "Void", ""},
		{"5e-2014", small + "draws=1", "Skull|won", ""},
		{"5e-2014", small + "play=best most-draws=2", "", "declares 0|declares 1|declares 2"},
		{"5e-2014", small + "play=best", "declares 0", ""},
		{"5e-2014", small + "play=best", "declares 3|Jester", "two more|Moon|Skull|Void"},
		{"5e-2014", small + "play=best", "declares 1|Jester", "two more"},
		{"print('margin', 6 - roll('d2') * roll('d3'))\n", "", "", "margin 0|margin 2|margin 3|margin 4|margin 5"},
		{"while roll('d6') < 6:\n\tpass\nprint('a, b\\nc')\nprint('d')\n", "", "", "a, b, c"},
		{"end(str(roll('d3')))\n", "", "", "1|2|3"},
		{escapable, "", "", `Bear|"Sun, Black"|Pit`},
		{escapable, "", `"Sun, Black"`, "Bear|Pit"},
		{escapable, "", "Bear", `Bear|"Sun, Black"|Pit`},
		{escapable, "", "Bear (E)|Bear", ""},
		{escapable, "", "Pit", ""},
	} {
		if got := strings.Join(aheadOf(t, sourceOf[atTable](t, c.model, c.settings), c.run).Lines, "|"); got != c.want {
			t.Errorf("%s %s after %q: %q, want %q", c.model, c.settings, c.run, got, c.want)
		}
	}
	for _, model := range []string{"challenge", "5e-2014"} {
		if _, err := sourceOf[atTable](t, model, "").Ahead([]string{"Void", "Gem"}); err == nil {
			t.Errorf("%s went on after its end", model)
		}
	}
}

func TestEveryLineAheadCanBeExplained(t *testing.T) {
	for _, preset := range []string{"5e-2014", "5e-2024"} {
		source := sourceOf[atTable](t, preset, "play=best")
		for _, run := range []string{"declares 3|Fates|Skull", "declares 2|Jester", "declares 3|Fates|Ruin"} {
			lines := aheadOf(t, source, run).Lines
			if len(lines) < 3 {
				t.Errorf("%s after %s: %q", preset, run, lines)
			}
			for _, line := range lines[:min(len(lines), 4)] {
				if _, err := source.(kind.Printing).Stages(strings.ReplaceAll(run, "|", ",") + "," + line); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestReadingsOfTheLastCard(t *testing.T) {
	for _, c := range []struct{ settings, run, want, words string }{
		{"", "Gem", "", ""},
		{"", "Moon (2)", "", ""},
		{"", "Fates|Skull", "", ""},
		{"", "Moon", "Moon (1)|Moon (2)|Moon (3)", "1 wish held"},
		{"draws=1", "Moon", "Moon (1)|Moon (2)|Moon (3)", "1 wish held"},
		{"", "Star (+2)|Moon (+1)|Moon", "Moon (+1)|Moon (+2)|Moon (+3)", "1 wish gained"},
		{"", "Idiot (7)|Idiot", "Idiot (2)|Idiot (3)|Idiot (4)|Idiot (5)", "Intelligence 2; the run ends: Intelligence fell too low"},
		{"", "Moon (2)|Flames", "Flames (1)|Flames (1 C)", "saved by a wish, with 1 left"},
		{"wish-expiry=0", "Moon|Flames", "Flames (0)|Flames (1)|Flames (2)", "saved by a wish, with 0 left"},
		{"wish-cap=1", "Rogue|Moon", "Moon (1) (0)|Moon (1) (0 C)", "1 wish held; saved by a wish, with 0 left"},
		{"cards.Skull.escape=1/2", "Skull", "Skull (E)|Skull", "escaped"},
	} {
		source := sourceOf[atTable](t, "challenge", c.settings)
		readings, run := aheadOf(t, source, c.run).Readings, strings.Split(c.run, "|")
		var lines []string
		for _, reading := range readings {
			lines = append(lines, reading.Line)
			_, game := source.(kind.Replayed).Cards()
			moments, err := game.Replay(strings.Join(slices.Concat(run[:len(run)-1], []string{reading.Line}), ", "))
			if err != nil {
				t.Fatal(err)
			}
			if last := moments[len(moments)-1]; last.Game != nil && len(last.Game.Starts()) != 1 || len(last.Endings) > 1 {
				t.Errorf("%s: %s leaves a roll open", c.run, reading.Line)
			}
		}
		if got := strings.Join(lines, "|"); got != c.want || got != "" && readings[0].Words != c.words {
			t.Errorf("%s %s: %q", c.settings, c.run, readings)
		}
	}
}

func TestTheCommentAfterAnEndIsItsMeaning(t *testing.T) {
	source := sourceOf[kind.Source](t, `die = roll("d6")
if die == 1:  # not this
	end("lost")
if die == 2:
	end("lost")  # gone for good
if die == 3:
	end("lost")  # nor this
end("odd") if die == 5 else end("even")  # about which?
`, "")
	for outcome, want := range map[string]string{"lost": "gone for good", "odd": "", "even": "", "endless": "the game never ends"} {
		if got := source.Meaning(outcome); got != want {
			t.Errorf("%s means %q, want %q", outcome, got, want)
		}
	}
}
