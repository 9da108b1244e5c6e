package follow

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"fates/internal/shown"
	"fates/model"
)

// listed is a process whose states are numbered, from the empty one for 0.
type listed []shown.Step

func stateOf(number int) shown.State {
	return shown.State(strings.TrimPrefix(strconv.Itoa(number), "0"))
}

func (l listed) Step(from shown.State) (shown.Step, error) {
	number, _ := strconv.Atoi(string(from))
	return l[number], nil
}

func (l listed) Bytes() int64                   { return 0 }
func (l listed) Name(state shown.State) string  { return string(state) }
func (l listed) Place(state shown.State) string { return string(state) }

// randomProcess has no cycle, and so few lines that many paths look alike.
func randomProcess(random *rand.Rand, hasChoices bool) listed {
	const states = 9
	l := make(listed, states)
	l[states-1].Outcome, l[states-2].Outcome = "won", "lost"
	for from := range states - 2 {
		l[from].IsChoice = hasChoices && random.IntN(3) == 0
		left := 1.0
		for moves := 1 + random.IntN(3); moves > 0; moves-- {
			m := shown.Move{To: stateOf(from + 1 + random.IntN(min(3, states-1-from))), Chance: left}
			if moves > 1 {
				m.Chance *= 0.1 + 0.8*random.Float64()
			}
			m.Key = []string{"", "", "", "a", "b", "c", "d", "e"}[random.IntN(8)]
			m.Line, m.Events = m.Key, []shown.Event{{Place: "here", Result: strconv.Itoa(random.IntN(3))}}
			l[from].Moves, left = append(l[from].Moves, m), left-m.Chance
		}
	}
	return l
}

// traces gives the chance of each, where every choice has odds of its own after every path, so that the player sees all.
func (l listed) traces(random *rand.Rand) map[string]float64 {
	chances := map[string]float64{}
	var walk func(from shown.State, trace string, chance float64)
	walk = func(from shown.State, trace string, chance float64) {
		step, _ := l.Step(from)
		if len(step.Moves) == 0 {
			chances[trace] += chance
		}
		left := 1.0
		for i, m := range step.Moves {
			if step.IsChoice {
				if m.Chance = left; i < len(step.Moves)-1 {
					m.Chance *= []float64{0.01, 0.5, 0.99}[random.IntN(3)]
				}
			}
			left -= m.Chance
			walk(m.To, trace+m.Key, chance*m.Chance)
		}
	}
	walk("", "", 1)
	return chances
}

func isLegal(t *testing.T, f *Follower, trace string, forgets bool) bool {
	t.Helper()
	for _, line := range trace {
		if forgets {
			f.remembered = 2 * mostRemembered
		}
		if fits, err := f.Line(string(line)); err != nil {
			t.Fatal(err)
		} else if !fits {
			return false
		}
	}
	ending, _, err := f.End()
	if err != nil {
		t.Fatal(err)
	}
	return ending == Ended
}

func TestLegalityAndChancesAgainstAllPaths(t *testing.T) {
	for seed := range uint64(600) {
		random, hasChoices := rand.New(rand.NewPCG(seed, 0)), seed%3 > 0
		process := randomProcess(random, hasChoices)
		chances, f := process.traces(random), New(t.Context(), process, Cuts{MaxSteps: math.MaxInt}, nil)
		for trace, chance := range chances {
			f.Begin()
			legal := isLegal(t, f, trace, seed%2 == 0)
			if found := math.Exp(f.LogChance); !legal || found < chance*(1-1e-7) || !hasChoices && found > chance*(1+1e-7) {
				t.Fatalf("seed %d: %q is legal: %v, with chance %g, want %g", seed, trace, legal, found, chance)
			}
			for _, other := range []string{trace + "a", "b" + trace, trace[:len(trace)/2], strings.Replace(trace, "c", "d", 1)} {
				if f.Begin(); isLegal(t, f, other, false) != (chances[other] > 0) {
					t.Fatalf("seed %d: %q has the chance %g, and is judged otherwise", seed, other, chances[other])
				}
			}
		}
	}
}

// The guarantee on false alarms rests on this: whatever the player does, a tally's hits have the mean that it expects.
func TestNoPlayerCanBiasATally(t *testing.T) {
	var sharp, wide int
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		process := randomProcess(random, true)
		off, slack := map[string]float64{}, map[string]float64{}
		for trace, chance := range process.traces(random) {
			f := New(t.Context(), process, Cuts{MaxSteps: math.MaxInt}, NewTallies())
			isLegal(t, f, trace, seed%2 == 0)
			for name, tests := range map[string]func(func(Test)){"place": f.ByPlace, "state": f.ByState, "before": f.ByStepBefore} {
				var shares float64
				tests(func(test Test) {
					what := name + ": " + test.What()
					off[what], slack[what] = off[what]+chance*(float64(test.Hits)-test.Expected), slack[what]+chance*test.Slack
					shares += test.Share
				})
				if shares > 1 {
					t.Fatalf("seed %d: the shares of %s sum to %g", seed, name, shares)
				}
			}
		}
		for what := range off {
			if math.Abs(off[what]) > slack[what]+1e-12 {
				t.Fatalf("seed %d: %s is off by %g, with a slack of %g", seed, what, off[what], slack[what])
			}
			if slack[what] > 1e-6 {
				wide++
			} else {
				sharp++
			}
		}
	}
	if wide < 1000 || sharp < 1000 {
		t.Errorf("only %d tallies were sharp, and %d wide", sharp, wide)
	}
}

func TestAHiddenLoopIsFollowedToItsEnd(t *testing.T) {
	const goal, start, won = 40, 10, 0.25 // a fair walk
	process := listed{{Moves: []shown.Move{{To: stateOf(start), Chance: 1}}}}
	for coins := 1; coins < goal; coins++ {
		process = append(process, shown.Step{Moves: []shown.Move{{To: stateOf(coins - 1), Chance: 0.5}, {To: stateOf(coins + 1), Chance: 0.5}}})
	}
	process = append(process, shown.Step{Outcome: "over"})
	process[1].Moves[0] = shown.Move{To: stateOf(goal), Chance: 0.5, Line: "l", Key: "l"}
	process[goal-1].Moves[1] = shown.Move{To: stateOf(goal), Chance: 0.5, Line: "w", Key: "w"}
	if f := New(t.Context(), process, Cuts{MaxSteps: math.MaxInt}, nil); !isLegal(t, f, "w", false) || math.Abs(math.Exp(f.LogChance)/won-1) > 1e-8 {
		t.Errorf("the chance is %g", math.Exp(f.LogChance))
	}
}

func TestASilentEndlessLoopMeetsALimit(t *testing.T) {
	for _, isChoice := range []bool{false, true} {
		process := listed{{IsChoice: isChoice, Moves: []shown.Move{{To: "1", Chance: 1}}}, {Moves: []shown.Move{{To: "", Chance: 1}}}}
		f := New(t.Context(), process, Cuts{MaxSteps: math.MaxInt}, nil)
		f.MostWork = 1_000_000
		if _, err := f.Line("a"); !model.IsLimit(err) {
			t.Errorf("with choices: %v, got %v", isChoice, err)
		}
	}
}

func TestLengthsAgainstAllPaths(t *testing.T) {
	var tested int
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		process, want := randomProcess(random, false), make([]float64, 9)
		for trace, chance := range process.traces(random) {
			want[len(trace)] += chance
		}
		next, got := New(t.Context(), process, Cuts{MaxSteps: math.MaxInt}, nil).Lengths(1e-20, 1_000_000), make([]float64, len(want))
		for length := 1; length < len(want); length++ {
			got[length], _ = next()
		}
		if want[0] == 0 {
			if tested++; fmt.Sprintf("%.9f", got) != fmt.Sprintf("%.9f", want) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
		}
	}
	if tested < 50 {
		t.Errorf("only %d processes always show a line", tested)
	}
}
