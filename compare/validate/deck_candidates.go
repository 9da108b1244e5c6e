package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/model/deck"
)

// addWholes adds the numbers from least to most and those beside the present one, the nearest first.
func (l *changeList) addWholes(key string, present, least, most int) {
	numbers := []int{present - 1, present + 1}
	for n := least; n <= most; n++ {
		numbers = append(numbers, n)
	}
	distance := func(n int) int { return max(n-present, present-n) }
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b)) })
	for _, n := range slices.Compact(numbers) {
		if n != present && n >= least {
			l.add(key, strconv.Itoa(n))
		}
	}
}

func (l *changeList) addOptional(key string, present, least, most int, none string) {
	if present != deck.None {
		l.add(key, none)
	}
	l.addWholes(key, present, least, most)
}

func (l *changeList) addOther(key string, isFirst bool, first, second string) {
	if isFirst {
		first = second
	}
	l.add(key, first)
}

func (l *changeList) addSwitch(key string, present bool) { l.addOther(key, present, "true", "false") }

func (l *changeList) addSwitches(r *deck.Rules) {
	l.addSwitch("replacement", r.Replacement)
	l.addSwitch("countdown-bonus", r.CountdownBonus)
	l.addOther("rescue-order", r.WishFirst, "wish-first", "fates-first")
	l.addOther("late-wish", r.LateWishFree, "free", "checked")
}

func cardKey(card *deck.Card, field string) string { return "cards." + card.Name + "." + field }

// runChanges are the changes to try on runs. Rolls are many, so they are tried
// only on the cards that have them or that show a number out of place.
func runChanges(r *deck.Rules, showsNumbers func(card int) bool) changeList {
	var l changeList
	l.addSwitches(r)
	l.addWholes("countdown", r.Countdown, 1, 12)
	l.addOptional("draws", r.Draws, 1, 30, "unlimited")
	l.addWholes("intelligence", r.Intelligence, 1, 30)
	l.addOptional("intelligence-floor", r.IntelligenceFloor, 0, 9, "none")
	l.addOptional("intelligence-cap", r.IntelligenceCap, 10, 30, "none")
	l.addWholes("wishes", r.Wishes, 0, 5)
	l.addOptional("wish-cap", r.WishCap, 0, 10, "none")
	l.addWholes("fates", r.Fates, 0, 3)
	l.addOptional("fates-cap", r.FatesCap, 0, 4, "none")
	if r.WishExpiry.IsInt() { // any other chance is measured, and so is this one once runs are legal
		l.add("wish-expiry", "1/2")
	}
	for i := range r.Cards {
		card := &r.Cards[i]
		l.addCardFields(card)
		l.addWholes(cardKey(card, "extra"), card.Extra, 0, 3)
		l.addWholes(cardKey(card, "fates"), card.Fates, 0, 2)
		if card.Threat == deck.Instant && card.Escape.IsInt() {
			l.add(cardKey(card, "escape"), "1/2")
		}
		if card.Intelligence != nil || showsNumbers(i) {
			l.add(cardKey(card, "intelligence"), rolls(true)...)
		}
		if card.Wishes != nil || showsNumbers(i) {
			l.add(cardKey(card, "wishes"), rolls(false)...)
		}
	}
	return l
}

func (l *changeList) addCardFields(card *deck.Card) {
	l.addWholes(cardKey(card, "copies"), card.Copies, 0, 2)
	l.addSwitch(cardKey(card, "ends"), card.Ends)
	l.addSwitch(cardKey(card, "discard"), card.Discard)
	for _, threat := range []deck.Threat{deck.NoThreat, deck.Instant, deck.Delayed} {
		if threat != card.Threat {
			l.add(cardKey(card, "threat"), threat.String())
		}
	}
}

// rolls are those that a program is likely to have by mistake.
func rolls(mayLose bool) []string {
	gains := []string{"1", "2", "3", "4", "5", "6", "2d3", "2d4", "2d6"}
	for _, sides := range []int{2, 3, 4, 5, 6, 8, 10} {
		for _, plus := range []string{"", "+1", "-1", "+2"} {
			gains = append(gains, fmt.Sprintf("1d%d%s", sides, plus))
		}
	}
	all := append([]string{"0"}, gains...)
	if !mayLose {
		return all
	}
	for _, gain := range gains {
		if strings.ContainsAny(gain, "+-") {
			gain = "(" + gain + ")"
		}
		all = append(all, "-"+gain)
	}
	return all
}

// outcomeChanges are fewer, since each is tried by solving its chain, and
// counts cannot tell apart the cards that act alike.
func outcomeChanges(r *deck.Rules, survivors bool) changeList {
	var l changeList
	l.addSwitches(r)
	l.addWholes("countdown", r.Countdown, 2, 7)
	if survivors || r.Draws != deck.None {
		l.addOptional("draws", r.Draws, 1, 6, "unlimited")
	}
	l.addWholes("intelligence", r.Intelligence, 8, 12)
	l.addOptional("intelligence-floor", r.IntelligenceFloor, 1, 4, "none")
	l.addWholes("wishes", r.Wishes, 0, 1)
	l.addOptional("wish-cap", r.WishCap, 0, 3, "none")
	l.addWholes("fates", r.Fates, 0, 1)
	l.addOptional("fates-cap", r.FatesCap, 0, 2, "none")
	l.add("wish-expiry", "0", "1/6", "1/4", "1/3", "1/2", "2/3", "1")
	tried := map[string]bool{}
	for i := range r.Cards {
		card := &r.Cards[i]
		acts := fmt.Sprint(card.Copies, card.Weight, card.Intelligence, card.Wishes, card.Fates, card.Threat, card.Extra, card.Discard)
		if card.Ends || card.Threat == deck.Instant || !tried[acts] {
			l.addCardFields(card)
			tried[acts] = tried[acts] || !card.Ends
		}
	}
	return l
}
