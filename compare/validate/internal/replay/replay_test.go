package replay

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"fates/compare/validate/internal/trace"
	"fates/model/deck"
)

func replayed(t *testing.T, settings, run string, style Style) (*Machine, []int32) {
	t.Helper()
	rules, err := deck.Load("challenge", strings.Fields(settings)...)
	if err != nil {
		t.Fatal(err)
	}
	var tokens []int32
	reader := trace.Reader{Lexicon: trace.NewLexicon(trace.NewNames(rules.Names())), Layout: trace.RunPerLine, Each: func(run *trace.Run) error {
		tokens = append(tokens, run.Tokens...)
		return nil
	}}
	if err := reader.Read("", strings.NewReader(run)); err != nil {
		t.Fatal(err)
	}
	return NewTallying(rules, reader.Lexicon, style), tokens
}

func judged(t *testing.T, settings, run string, style Style) string {
	t.Helper()
	machine, tokens := replayed(t, settings, run, style)
	verdict := machine.Replay(tokens)
	if verdict.Fault == NoFault {
		return verdict.Ending
	}
	at, reason := machine.Explain(tokens, verdict)
	return fmt.Sprintf("%d: %s", at+1, reason)
}

func TestReasons(t *testing.T) {
	for _, c := range [][3]string{
		{"", "Idiot (5), Idiot (0)", "witless"},
		{"", "Flames, Moon (3) (2 C), Skull", "skull"},
		{"draws=2", "Rogue, Sun", "hunted"},
		{"", "Star (13), Void", "1: Star (13) must show 12, since Intelligence was 10"},
		{"", "Idiot, Void", "1: Idiot must show 5 to 8, since Intelligence was 10"},
		{"intelligence=2 intelligence-floor=none", "Idiot (-1), Void", "1: Idiot (-1) must show 1, since Intelligence was 2"},
		{"", "Moon (1), Moon (1), Void", "2: Moon (1) must show 2 to 4, since 1 wish was held"},
		{"", "Moon (3), Skull (1), Void", "2: Skull (1) must end in 2, since one of 3 wishes is spent"},
		{"", "Moon (3), Rogue, Void", "2: Rogue shows no rescue, but 3 wishes were left and had not expired"},
		{"", "Moon (3), Sun (2), Void", "2: Sun (2) shows a number, but nothing changes it here and there is no threat"},
		{"", "Skull (0), Void", "1: Skull (0) spends a wish, but none was held"},
		{"", "Moon (2), Fates, Skull (1), Void", "3: Skull (1) spends a wish, but the Fates rescue first"},
		{"", "Moon (2), Skull (1 C), Skull (0), Void", "3: Skull (0) spends a wish, but wishes had expired"},
		{"", "Fates, Fates, Skull (F), Skull (F), Void", "4: Skull (F) uses the Fates, but no use of them was held"},
		{"", "Fates (F), Void", "1: Fates (F) uses the Fates, but there was no threat"},
		{"", "Fates, Void (F)", "2: Void (F) uses the Fates, but nothing rescues from this ending"},
		{"rescue-order=wish-first", "Fates, Moon (1), Skull (F)", "3: Skull (F) uses the Fates, but a wish rescues first"},
		{"wish-expiry=0", "Moon (1), Skull (0 C), Void", "2: Skull (0 C) shows expiry, but wishes never expire"},
		{"wish-expiry=1", "Moon (1), Skull (0), Void", "2: Skull (0) shows no expiry, but every wish is the last"},
		{"late-wish=free", "Rogue, Moon (1) (0 C), Void", "2: Moon (1) (0 C) shows expiry, but a wish gained in a countdown makes no roll for it"},
		{"", "Skull (E), Void", "1: Skull (E) shows an escape, but it cannot be escaped"},
		{"", "Fool, Fool, Void", "2: Fool is drawn, but it had left the deck"},
		{"cards.Void.copies=0", "Void", "1: Void is drawn, but it is not in this deck"},
		{"", "Sun", "1: the run ends at Sun, but Sun does not end a run, and draws are unlimited"},
		{"draws=1", "Jester", "1: the run ends at Jester, but 2 draws were left"},
		{"", "Idiot (5)", "1: the run ends at Idiot, but Intelligence 5 is above the floor of 3"},
		{"", "Rogue, Sun", "2: the run ends at Sun, but the countdown had 4 cards to go"},
		{"", "Fates, Skull", "2: the run ends at Skull, but the Fates were held, and they rescue"},
		{"", "Void, Sun", "2: Sun is drawn after the run has ended: Void ends it"},
		{"", "Skull, Sun", "2: Sun is drawn after the run has ended: Skull kills, and there was no rescue"},
		{"countdown=1", "Rogue, Key, Sun", "3: Sun is drawn after the run has ended: the countdown ran out at Key"},
		{"", "Idiot (5), Idiot (3), Sun", "3: Sun is drawn after the run has ended: Idiot left Intelligence at or below the floor of 3"},
		{"draws=1", "Key, Sun", "2: Sun is drawn after the run has ended: Key was the last draw"},
	} {
		if got := judged(t, c[0], c[1], Style{}); got != c[2] {
			t.Errorf("%s %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestHiddenStateIsInferred(t *testing.T) {
	hidden, changes, ignored := Style{HiddenExpiry: true}, Style{Marks: Changes}, Style{Marks: Ignored}
	for _, c := range []struct {
		style     Style
		run, want string
	}{
		{hidden, "Moon (3), Skull (2), Skull", "skull"},
		{hidden, "Moon (3), Skull", "2: the run ends at Skull, but 3 wishes were left and had not expired"},
		{hidden, "Moon (3), Skull (2), Rogue, Sun (1), Void", "4: Sun (1) spends a wish, but wishes had expired"},
		{changes, "Idiot (-5), Idiot (-5)", "witless"},
		{changes, "Idiot (-5), Idiot (-4)", "witless"},
		{changes, "Star (+3), Void", "1: Star (+3) must show +2, since Intelligence was 10"},
		{ignored, "Moon, Skull, Skull, Skull, Void", "void"},
		{ignored, "Moon, Skull, Skull, Skull, Skull, Void", "6: Void is drawn after the run has ended: Skull kills, and there was no rescue"},
	} {
		if got := judged(t, "", c.run, c.style); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.run, got, c.want)
		}
	}
}

func TestChancesOfARun(t *testing.T) {
	machine, tokens := replayed(t, "", "Fool, Moon (3), Skull (2), Skull", Style{HiddenExpiry: true})
	const want = 1.0 / 22 * (1.0 / 21 / 3) * (1.0 / 21) * (1.0 / 21 / 3)
	if got := math.Exp(machine.Replay(tokens).LogChance); math.Abs(got/want-1) > 1e-12 {
		t.Errorf("the chance is %g, want %g", got, want)
	}
	tallies := machine.Tallies()
	if skull := tallies.Cards[machine.rules.Find("Skull")]; skull.Trials != 4 || skull.Hits != 2 || math.Abs(skull.Expected-(1.0/22+3.0/21)) > 1e-12 {
		t.Errorf("Skull: %+v", skull)
	}
	if fool := tallies.Cards[machine.rules.Find("Fool")]; fool.Trials != 1 || fool.Hits != 1 {
		t.Errorf("Fool: %+v", fool)
	}
	if expiry := tallies.Expiry; expiry.Trials != 1 || expiry.Hits != 1 || math.Abs(expiry.Expected-1.0/3) > 1e-12 {
		t.Errorf("expiry: %+v", expiry)
	}
}

func TestFacesThatLookAlikeAreNotTallied(t *testing.T) {
	machine, tokens := replayed(t, "intelligence=4", "Idiot (1)", Style{})
	machine.Replay(tokens)
	var trials []int64
	for _, face := range machine.Tallies().Intelligence[machine.rules.Find("Idiot")] {
		trials = append(trials, face.Trials)
	}
	if !reflect.DeepEqual(trials, []int64{0, 0, 0, 1}) {
		t.Errorf("from 4, only -2 can be told from -5, -4 and -3; the trials are %v", trials)
	}
}

func TestMemoryIsBoundedInALongRun(t *testing.T) {
	const stars = 200_000
	var run strings.Builder
	for i := range stars {
		fmt.Fprintf(&run, "Star (%d), ", 12+2*i)
	}
	machine, tokens := replayed(t, "", "Fool, "+run.String()+"Fool", Style{})
	verdict := machine.Replay(tokens)
	if star := machine.Tallies().Cards[machine.rules.Find("Star")]; verdict.Fault != NotInDeck || star.Hits != stars || star.Trials != stars+1 {
		t.Errorf("%v, with %+v", verdict.Fault, star)
	}
	if len(machine.moves) > stars/2 {
		t.Errorf("%d moves are remembered", len(machine.moves))
	}
}
