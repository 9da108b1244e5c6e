package gametest

import (
	"strconv"
	"strings"
)

// The parts of a game with a countdown. N is about how many rounds it has, and BODY what one does. Some make the counter no countdown.
var (
	countdowns = patterns(`
left = N⏎while left > 0:⏎  left -= 1⏎  BODY ¦ left = N⏎while left > 0:⏎  left -= 1⏎  BODY ¦ left = N⏎while left:⏎  left = left - 1⏎  BODY ¦
left = N⏎while 1 <= left:⏎  left += -1⏎  BODY ¦ left = 2 * N⏎while not left <= 0:⏎  left -= 2⏎  BODY ¦ left = 0⏎while left < N:⏎  left = 1 + left⏎  BODY ¦
left = N⏎while True:⏎  left -= 1⏎  if left < 0:⏎    break⏎  BODY ¦ left = N⏎while left != 0 and left > -3:⏎  left -= 1⏎  BODY ¦
left = N + roll("d3") - 2⏎while left > 0:⏎  left -= 1⏎  BODY ¦ left = N⏎while left > spare:⏎  left -= 1⏎  BODY ¦
left = N⏎if chance(0.75):⏎  while left > 0:⏎    left -= 1⏎    BODY ¦ left = choose(1, N)⏎while left > 0:⏎  left -= 1⏎  BODY ¦
left = N⏎while left > 2:⏎  left -= 1⏎  BODY⏎while left > 0:⏎  left -= roll("d2") ¦ for _ in range(2):⏎  left = N // 2⏎  while left > 0:⏎    left -= 1⏎    BODY ¦
left = 0⏎for _ in range(N):⏎  BODY ¦ left = 0⏎for _ in range(N, 0, -1):⏎  BODY ¦ for left in range(N):⏎  BODY ¦
for left in range(N):⏎  items += left⏎  BODY ¦ left = 0⏎for _ in [0] * N:⏎  BODY ¦
left = 0⏎for _ in range(pick([0, N])):⏎  BODY ¦ left = 0⏎for _ in range(N // 2):⏎  for _ in range(2):⏎    BODY`)
	rounds = patterns(`
card = pick([0, 1, 1, 2])⏎print(card)⏎cards += 1 ¦ cards += 1⏎card = roll("d3") - 1⏎print(card)`)
	cards = patterns(`
if card == 0:⏎  end("out") ¦ if card == 0 and chance(0.5):⏎  end("out") ¦ if card == 2 and spare > 0:⏎  spare -= 1⏎  left += 2 ¦ if card == 2:⏎  left += 1 ¦
if card == 0:⏎  left -= 1 ¦ left -= card ¦ if card == 0:⏎  left -= 0.5 ¦ if card == 0:⏎  left = 0 ¦ if card == 2:⏎  left = min(left, 2) ¦ gold += left ¦
if left == 2:⏎  gold -= 7 ¦ if left < 2 and card == 1:⏎  end("late") ¦ if left % 2:⏎  items += 1 ¦ if card == 2:⏎  break ¦ if card == 1:⏎  continue ¦
if card == 0 and choose("stay", "go") == "go":⏎  break ¦ while chance(0.25):⏎  items += 1 ¦ $loop ¦ $loop ¦ $loop`)
	tallies = patterns(`
if card == 1:⏎  gold += 5⏎  purse += 5⏎elif card == 2:⏎  gold -= purse⏎  purse = 0 ¦ held = min(held + card, 3)⏎items += held ¦ items += card`)
	afterwards = patterns(`
pass ¦ pass ¦ gold += roll("d2") * purse ¦ if left > -1:⏎  end("even") ¦ end("left " + str(left)) ¦ cards += 1⏎if chance(1 / (2 + held)):⏎  end("lucky") ¦ $block`)
)

// GenerateCountdown returns a random game of about so many rounds, each of which prints a card from 0 to 2. It has
// the counter left, and the tallies cards, gold and items. Unlike those of [Generate], its runs may have no end.
func GenerateCountdown(seed uint64, count int) string {
	return generate(seed, func(g *generator, top scope) []string {
		round := []string{g.oneOf(rounds), g.oneOf(tallies), g.oneOf(tallies)}
		for range g.IntN(4) {
			round = append(round, g.oneOf(cards))
		}
		before, after, _ := strings.Cut(strings.ReplaceAll(g.oneOf(countdowns), "N", strconv.Itoa(count)), "BODY")
		line := strings.LastIndex(before, "\n") + 1
		top.indent = 1
		return []string{
			"cards = 0\ngold = 0\nitems = 0\npurse = 0\nheld = 0\nspare = 1",
			before[:line] + indented(g.fill(strings.Join(round, "\n"), top), before[line:]) + after,
			g.fill(g.oneOf(afterwards), top),
		}
	})
}
