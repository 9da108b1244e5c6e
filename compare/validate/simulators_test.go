package validate_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"fates/compare"
)

// The simulators here are written from the rules, as a user might write them, and use nothing
// of ours. The zero value of each is honest, and its fields plant faults.

// A simulator plays one model.
type simulator interface {
	subject() subject
	// play returns the lines or rows of one run, and its outcome.
	play(r *rand.Rand) (steps []string, outcome string)
}

// A subject is a model, and the way in which its simulator writes runs.
type subject struct {
	// file is in examples/, unless text has its contents.
	file, text string
	constants  string
	// heading starts a table, and row formats a run's number and a step. A game has neither.
	heading, row string
}

func (s subject) load(t testing.TB) *compare.Variant {
	t.Helper()
	folder := os.DirFS("../../examples")
	if s.text != "" {
		folder = fstest.MapFS{s.file: {Data: []byte(s.text)}}
	}
	variant, err := compare.LoadFS(folder, s.file, compare.Settings{Constants: s.constants})
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

const csvRow = "%d,%s\n"

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x2545f4914f6cdd1d)) }

func printRuns(s simulator, seed uint64, runs int) string {
	r, format := seeded(seed), s.subject()
	var out strings.Builder
	out.WriteString(format.heading)
	for run := range runs {
		if again, ok := s.(restarted); ok && run%again.every == 0 {
			r = seeded(seed)
		}
		steps, _ := s.play(r)
		if format.row == "" {
			out.WriteString(strings.Join(steps, "\n") + "\n\n")
			continue
		}
		for _, step := range steps {
			fmt.Fprintf(&out, format.row, run+1, step)
		}
	}
	return out.String()
}

func printCounts(s simulator, seed uint64, runs int) string {
	r, counts := seeded(seed), map[string]int{}
	for range runs {
		_, outcome := s.play(r)
		counts[outcome]++
	}
	var out strings.Builder
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&out, "%s,%d\n", outcome, counts[outcome])
	}
	return out.String()
}

func die(r *rand.Rand, sides int) int { return 1 + r.IntN(sides) }

func twoD4(r *rand.Rand, flat bool) int {
	if flat {
		return 2 + r.IntN(7)
	}
	return die(r, 4) + die(r, 4)
}

// weighted returns an index, with chances in proportion to the weights.
func weighted(r *rand.Rand, weights ...int) (index int) {
	total := 0
	for _, weight := range weights {
		total += weight
	}
	for left := r.IntN(total); left >= weights[index]; index++ {
		left -= weights[index]
	}
	return index
}

// restarted has printRuns start the generator over after so many runs.
type restarted struct {
	simulator
	every int
}

// reseeded seeds each run from a clock that has only so many values.
type reseeded struct {
	simulator
	seeds uint64
}

func (s reseeded) play(r *rand.Rand) ([]string, string) {
	return s.simulator.play(seeded(r.Uint64N(s.seeds)))
}

// hasty leaves out the last step of one run in a hundred.
type hasty struct{ simulator }

func (s hasty) play(r *rand.Rand) ([]string, string) {
	steps, outcome := s.simulator.play(r)
	if r.IntN(100) == 0 && len(steps) > 1 {
		steps = steps[:len(steps)-1]
	}
	return steps, outcome
}

// untidy shouts, and pads its lines with spaces, neither of which is a fault.
type untidy struct{ simulator }

func (s untidy) play(r *rand.Rand) ([]string, string) {
	steps, outcome := s.simulator.play(r)
	for i, step := range steps {
		steps[i] = strings.ToUpper(strings.ReplaceAll(step, " ", "   "))
	}
	return steps, outcome
}

// risk plays a game that prints its whole state.
type risk struct{ tiesToAttacker bool }

func (risk) subject() subject {
	return subject{file: "risk.star", text: `# A battle in Risk, fought to the last army.
ATTACKERS = 10
DEFENDERS = 10

attackers = ATTACKERS
defenders = DEFENDERS
while attackers > 0 and defenders > 0:
    for a, d in zip(rolls("d6", min(attackers, 3)), rolls("d6", min(defenders, 2))):
        if a > d:
            defenders -= 1
        else:
            attackers -= 1
    print(attackers, defenders)
end("taken" if defenders == 0 else "held")
`}
}

func (s risk) play(r *rand.Rand) (lines []string, outcome string) {
	throw := func(n int) (dice []int) {
		for range n {
			dice = append(dice, die(r, 6))
		}
		slices.Sort(dice)
		slices.Reverse(dice)
		return dice
	}
	attackers, defenders := 10, 10
	for attackers > 0 && defenders > 0 {
		red, white := throw(min(attackers, 3)), throw(min(defenders, 2))
		for i := range min(len(red), len(white)) {
			if red[i] > white[i] || (s.tiesToAttacker && red[i] == white[i]) {
				defenders--
			} else {
				attackers--
			}
		}
		lines = append(lines, fmt.Sprint(attackers, defenders))
	}
	if defenders == 0 {
		return lines, "taken"
	}
	return lines, "held"
}

// pig plays a game with no print, and chooses by a habit that is not the best play.
type pig struct {
	// holdAt is the points at which it holds. If it is 0, it holds on a whim.
	holdAt   int
	extraD8s int
	// stickyDie shows the face of the roll before, one time in five.
	stickyDie bool
	// holdsAtNothing now and then holds before the first roll, where there is no choice.
	holdsAtNothing bool
}

func (pig) subject() subject {
	return subject{file: "pig.star", text: `# One turn of Pig, with a die from a bag.
BAG = {"d4": 1, "d6": 2, "d8": 1}
GOAL = 30
MAXIMIZE = "held * points"

die = pick(BAG)
points = 0
while points < GOAL:
    if points > 0 and choose("roll", "hold") == "hold":
        break
    face = roll(die)
    if face == 1:
        end("bust")
    points += face
end("held")
`}
}

func (s pig) play(r *rand.Rand) (lines []string, outcome string) {
	sides := 4 + 2*weighted(r, 1, 2, 1+s.extraD8s)
	lines = append(lines, fmt.Sprint("d", sides))
	if s.holdsAtNothing && r.IntN(50) == 0 {
		return append(lines, "hold"), "held"
	}
	for points, face := 0, 0; points < 30; points += face {
		if points > 0 {
			if (s.holdAt > 0 && points >= s.holdAt) || (s.holdAt == 0 && r.IntN(4) == 0) {
				return append(lines, "hold"), "held"
			}
			lines = append(lines, "roll")
		}
		if face == 0 || !s.stickyDie || r.IntN(5) > 0 {
			face = die(r, sides)
		}
		if lines = append(lines, fmt.Sprint(face)); face == 1 {
			return lines, "bust"
		}
	}
	return lines, "held"
}

// gauntlet plays a game that hides its rolls, and prints only hit points.
type gauntlet struct {
	flatDamage bool
	hit        float64
}

func (gauntlet) subject() subject {
	return subject{file: "gauntlet.star", text: `# Run past six guards, each of whom strikes once.
HIT = 0.6
DAMAGE = "2d4"

hp = 20
for guard in range(6):
    if chance(HIT):
        hp = max(0, hp - roll(DAMAGE))
    print("HP", hp)
    if hp == 0:
        end("fallen")
end("through")
`}
}

func (s gauntlet) play(r *rand.Rand) (lines []string, outcome string) {
	hp := 20
	for range 6 {
		if r.Float64() < cmp.Or(s.hit, 0.6) {
			hp = max(0, hp-twoD4(r, s.flatDamage))
		}
		if lines = append(lines, fmt.Sprint("HP ", hp)); hp == 0 {
			return lines, "fallen"
		}
	}
	return lines, "through"
}

// challengeRun plays the deck program on the given dice, with a slip if there is one.
func challengeRun(r *rand.Rand, plant func(*program)) []turn {
	p := newProgram(0)
	if p.random = r; plant != nil {
		plant(p)
	}
	return p.run()
}

// statusDeck plays the challenge, and prints Intelligence and usable wishes after every card.
type statusDeck struct{ plant func(*program) }

func (statusDeck) subject() subject { return subject{file: "challenge-status.star"} }

func (s statusDeck) play(r *rand.Rand) (lines []string, outcome string) {
	for _, t := range challengeRun(r, s.plant) {
		if t.expired {
			t.wishes = 0
		}
		lines, outcome = append(lines, fmt.Sprintf("%s: INT %d WISHES %d", t.card, t.intelligence, t.wishes)), t.ending
	}
	return lines, outcome
}

// storyDeck plays the challenge, and tells it in sentences with no numbers.
type storyDeck struct{ plant func(*program) }

func (storyDeck) subject() subject { return subject{file: "challenge-story.star"} }

// sentences are for cards, rescuers and endings.
var sentences = map[string]string{
	"Fool":    "The card vanishes.",
	"Jester":  "The card vanishes.",
	"Star":    "Your mind sharpens.",
	"Idiot":   "Your mind dulls.",
	"Moon":    "You are granted wishes.",
	"fates":   "The Fates save you.",
	"wish":    "A wish saves you.",
	"donjon":  "The end: you are imprisoned.",
	"talons":  "The end: you are robbed of the deck.",
	"void":    "The end: you are without a soul.",
	"skull":   "The end: you are killed by the avatar of death.",
	"slain":   "The end: you are slain by your enemy.",
	"witless": "The end: you are witless.",
}

func (s storyDeck) play(r *rand.Rand) (lines []string, outcome string) {
	hunted := false
	for _, t := range challengeRun(r, s.plant) {
		lines = append(lines, "You draw the "+t.card+".")
		for _, event := range []string{t.card, t.rescuer, t.ending} {
			if sentence, ok := sentences[event]; ok {
				lines = append(lines, sentence)
			}
		}
		if t.countdown > 0 && !hunted {
			lines = append(lines, "An enemy hunts you.")
		}
		hunted, outcome = t.countdown > 0, t.ending
	}
	return lines, outcome
}

// gnollFight plays a duel, with a row for the start and one after each round.
type gnollFight struct {
	flatDamage, fighterFirst, simultaneous bool
}

func (gnollFight) subject() subject {
	return subject{file: "fighter-gnoll.yaml", heading: "run,hp(Fighter),hp(Gnoll)\n", row: csvRow}
}

func (s gnollFight) play(r *rand.Rand) (rows []string, outcome string) {
	fighter, gnoll := 12, die(r, 8)+die(r, 8)
	rows = append(rows, fmt.Sprintf("%d,%d", fighter, gnoll))
	for round := 1; fighter > 0 && gnoll > 0; round++ {
		dealt, taken := 0, 0
		for range 2 - round%2 {
			if die(r, 20) >= 16-5 {
				dealt += die(r, 8) + 2
			}
		}
		if die(r, 20) >= 19-4 {
			taken = twoD4(r, s.flatDamage)
		}
		// A side that falls to the first blow does not strike back.
		switch fighterFirst := s.fighterFirst || r.IntN(2) == 0; {
		case s.simultaneous:
		case fighterFirst && dealt >= gnoll:
			taken = 0
		case !fighterFirst && taken >= fighter:
			dealt = 0
		}
		fighter, gnoll = max(0, fighter-taken), max(0, gnoll-dealt)
		rows = append(rows, fmt.Sprintf("%d,%d", fighter, gnoll))
	}
	switch {
	case fighter > 0:
		return rows, "fighter"
	case gnoll > 0:
		return rows, "gnoll"
	}
	return rows, "both-fall"
}

// weather walks a matrix that never ends, for 50 days.
type weather struct {
	// memory lets clouds carry on the change that brought them. In the long run 15 cloudy spells
	// follow sun for 14 that follow rain, so the two shifts cancel and each row's frequencies stay right.
	memory bool
	// cloudsLinger keeps six cloudy days in ten cloudy.
	cloudsLinger bool
}

func (weather) subject() subject {
	return subject{file: "chains/weather.csv", heading: "run,state\n", row: csvRow}
}

func (s weather) play(r *rand.Rand) (rows []string, outcome string) {
	const sunny, cloudy, rainy = 0, 1, 2
	names := []string{"Sunny", "Cloudy", "Rainy"}
	yesterday, today := sunny, sunny
	rows = append(rows, names[today])
	for range 50 {
		percent := [][3]int{{70, 20, 10}, {30, 40, 30}, {20, 35, 45}}[today]
		switch {
		case s.memory && today == cloudy && yesterday == sunny:
			percent = [3]int{30 - 14, 40, 30 + 14}
		case s.memory && today == cloudy && yesterday == rainy:
			percent = [3]int{30 + 15, 40, 30 - 15}
		case s.cloudsLinger && today == cloudy:
			percent = [3]int{20, 60, 20}
		}
		yesterday, today = today, weighted(r, percent[:]...)
		rows = append(rows, names[today])
	}
	return rows, "endless"
}

// tennis walks an absorbing matrix: a game from deuce.
type tennis struct {
	// nerves makes the server win only half of the points when behind.
	nerves bool
	// suddenDeath lets the point at deuce decide the game.
	suddenDeath bool
}

func (tennis) subject() subject {
	return subject{file: "tennis.csv", heading: "run,state\n", row: csvRow, text: `,Deuce,Ahead,Behind,Won,Lost
Deuce,0,0.6,0.4,0,0
Ahead,0.4,0,0,0.6,0
Behind,0.6,0,0,0,0.4
Won,0,0,0,1,0
Lost,0,0,0,0,1
`}
}

func (s tennis) play(r *rand.Rand) (rows []string, outcome string) {
	names := map[int]string{-2: "Lost", -1: "Behind", 0: "Deuce", 1: "Ahead", 2: "Won"}
	lead := 0
	for rows = append(rows, names[lead]); lead > -2 && lead < 2; rows = append(rows, names[lead]) {
		win := 0.6
		if s.nerves && lead < 0 {
			win = 0.5
		}
		if lead--; r.Float64() < win {
			lead += 2
		}
		if s.suddenDeath {
			lead *= 2
		}
	}
	return rows, names[lead]
}

// ruin plays a PRISM model, and writes JSON Lines.
type ruin struct {
	p    float64
	goal int
	// luckySeven wins six rounds in ten when it holds seven coins.
	luckySeven bool
}

func (ruin) subject() subject {
	return subject{file: "chains/ruin.pm", constants: "GOAL=10,p=0.4", row: `{"run":%d,"coins":%s}` + "\n"}
}

func (s ruin) play(r *rand.Rand) (rows []string, outcome string) {
	goal := cmp.Or(s.goal, 10)
	coins := goal / 2
	for rows = append(rows, fmt.Sprint(coins)); coins > 0 && coins < goal; rows = append(rows, fmt.Sprint(coins)) {
		win := cmp.Or(s.p, 0.4)
		if s.luckySeven && coins == 7 {
			win = 0.6
		}
		if coins--; r.Float64() < win {
			coins += 2
		}
	}
	if coins == 0 {
		return rows, "broke"
	}
	return rows, "rich"
}

// streaks plays a PRISM model with two variables, and shows only one.
type streaks struct{ turn float64 }

func (streaks) subject() subject {
	return subject{file: "streaks.pm", constants: "turn=0.1", heading: "run,coins\n", row: csvRow, text: `dtmc
const double turn; // the chance that luck turns after a round
formula win = hot ? 0.8 : 0.3;
module gambler
  coins : [0..10] init 5;
  hot : bool init false;
  [] coins>0 & coins<10 ->
      win*(1-turn) : (coins'=coins+1) + (1-win)*(1-turn) : (coins'=coins-1)
    + win*turn : (coins'=coins+1) & (hot'=!hot) + (1-win)*turn : (coins'=coins-1) & (hot'=!hot);
endmodule
label "broke" = coins=0;
label "rich" = coins=10;
`}
}

func (s streaks) play(r *rand.Rand) (rows []string, outcome string) {
	coins, hot := 5, false
	for rows = append(rows, fmt.Sprint(coins)); coins > 0 && coins < 10; rows = append(rows, fmt.Sprint(coins)) {
		win := 0.3
		if hot {
			win = 0.8
		}
		if coins--; r.Float64() < win {
			coins += 2
		}
		if r.Float64() < cmp.Or(s.turn, 0.1) {
			hot = !hot
		}
	}
	if coins == 0 {
		return rows, "broke"
	}
	return rows, "rich"
}
