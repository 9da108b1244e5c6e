package deck

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fates/internal/option"
	"fates/internal/pack"
	"fates/model"
	"fates/model/query"
)

// chain is a game as a model. It is a query.Tracker.
type chain struct {
	reduced
	layout
	referee *Referee
	needs   []query.Need
	// outcomes are those of the game; endings are those that a state can hold.
	outcomes, endings []string
	// earned has the need behind each reward. The counter of such a count says only whether the last card counted.
	earned []int
	steps  stepBound
	// anywhere bounds the expected cards from any state at all.
	anywhere float64
	// rivals are pairs of needs whose counters keep only their difference.
	rivals [][2]int
	// growths says how the number behind each need can rise.
	growths []growth
	// threatening lists the cards that may yet bring an ending. It is used only
	// if canStall: that is, if all of them can leave the deck and some other cannot.
	threatening []int
	canStall    bool
	// untilStall bounds the expected cards until a run has ended or never can.
	untilStall float64
	// turnCard is the card whose draws end turns, or None.
	turnCard int
}

// growth is the most that a number rises with one card, and the most it can be.
type growth struct{ step, most int }

func newChain(game *Game, needs []query.Need) *chain {
	return chainOf(reduce(game, needs), game.outcomes, needs)
}

func chainOf(game reduced, outcomes []string, needs []query.Need) *chain {
	c := &chain{reduced: game, needs: needs, outcomes: outcomes}
	c.referee, c.steps, c.anywhere = NewReferee(c.rules), c.stepBound(), c.stepsAnywhere()
	c.endings = append([]string{Safe, Hunted, Slain, Witless, model.Endless, decided}, c.rules.Outcomes()...) // the commonest first
	for i, need := range needs {
		if need.Earned {
			c.earned = append(c.earned, i)
		}
		if j := slices.IndexFunc(needs, func(other query.Need) bool { return other.Quantity == need.Rival }); j > i {
			c.rivals = append(c.rivals, [2]int{i, j})
		}
	}
	c.findStall()
	c.layOut()
	return c
}

func (c *chain) findStall() {
	c.canStall = !c.canEmpty()
	total := 0.0
	for _, card := range c.cards {
		total += float64(card.allWeight())
	}
	for i, card := range c.cards {
		if c.harmful(card.Card) {
			c.threatening = append(c.threatening, i)
			c.canStall = c.canStall && !card.lasts
			c.untilStall += float64(card.Copies) * total / float64(card.weight) // the mean wait for each copy, at most
		}
	}
	if !c.canStall || c.mostCountdown() > 0 {
		c.untilStall = math.Inf(1)
	}
}

func (c *chain) layOut() {
	c.ending = c.Field(len(c.endings))
	c.intelligence = c.growing(c.mostIntelligence(), c.mostAtStart(intelligenceOf), c.largest(rise))
	c.wishes = c.growing(c.mostWishes(), c.mostAtStart(Position.UsableWishes), c.largest(wishGain))
	c.expired = c.Field(1)
	c.fates = c.growing(c.mostFates(), c.mostAtStart(fatesOf), c.largest(fatesGain))
	c.countdown = c.growing(c.mostCountdown(), max(c.mostAtStart(countdownOf), c.rules.Countdown), c.largest(surplus))
	c.draws = c.growing(c.mostDraws(), max(c.declared, 0), c.largest(surplus))
	if c.turnCard = c.commonest(); c.repeatsDraws() || c.turnCard != None {
		c.byTurns = c.Field(paused)
	}
	c.left = make([]pack.Field, len(c.cards))
	for i, card := range c.cards {
		if !card.lasts {
			c.left[i] = c.Field(card.Copies)
		}
	}
	c.counters = make([]pack.Field, len(c.needs))
	for i := range c.needs {
		c.counters[i] = c.growing(c.mostCounted(i), 0, 1)
		c.growths = append(c.growths, c.growth(i))
	}
}

func (c *chain) growth(need int) growth {
	switch c.needs[need].Name {
	case intelligenceTerm:
		return growth{c.largest(rise), c.mostIntelligence()}
	case wishesTerm:
		return growth{c.largest(wishGain), c.mostWishes()}
	}
	return growth{1, c.mostCounted(need)}
}

// ceiling is the value at which a need's counter stops.
func (c *chain) ceiling(need int) int {
	switch {
	case c.needs[need].Earned && c.needs[need].Name == countTerm:
		return 1
	case c.needs[need].Earned:
		return 0
	}
	return c.needs[need].Ceiling
}

// mostCounted is the most that a need's counter can hold; 0 if it has none.
func (c *chain) mostCounted(need int) int {
	counted := map[*Card]bool{}
	for i, card := range c.cards {
		if slices.Contains(c.counts[i], need) {
			counted[card.Card] = true
		}
	}
	if len(counted) == 0 {
		return 0
	}
	return min(c.ceiling(need), plus(c.mostCards(func(card *Card) bool { return counted[card] }, nil), 1))
}

// Shape implements model.Model.
func (c *chain) Shape() model.Shape {
	frontier := &model.Frontier{Remedy: c.whyInfinite(), RewardLeft: c.cardsLeft}
	if frontier.Remedy != nil {
		frontier.Infinite = frontier.Remedy.Error()
	}
	rewards := []string{cardsTerm}
	for reward, need := range c.earned {
		rewards = append(rewards[:reward], c.needs[need].String())
	}
	variables := c.variables()
	name := func(state model.State) string {
		if ending := c.ending.Get(state); ending != 0 {
			return c.endings[ending-1]
		} else if len(variables) == 0 {
			return "drawing"
		}
		return ""
	}
	return model.Shape{Words: c.Words(), Outcomes: c.outcomes, Rewards: rewards, Variables: variables, Name: name, Frontier: frontier}
}

// isCount reports whether a reward counts only some cards.
func (c *chain) isCount(reward int) bool {
	return len(c.earned) > 0 && c.needs[c.earned[reward]].Name == countTerm
}

func (c *chain) cardsLeft(from model.State, reward int) float64 {
	if c.isCount(reward) {
		return 1 + min(c.stepsFrom(from), c.untilStall) // a stalled run counts nothing
	}
	return c.stepsFrom(from)
}

func (c *chain) stepsFrom(state model.State) float64 {
	if _, ended := c.outcome(state); ended {
		return 0
	}
	if c.ending.Get(state) != 0 && c.byTurns.Get(state) != paused {
		return math.Inf(1) // a stalled run never ends
	}
	position := c.position(state, c.declared != None)
	if c.byTurns.Get(state) != 0 && c.declared != None {
		position.Draws += c.declared // no more turns than that are to come
	}
	return c.steps.from(position)
}

// whyInfinite says what would make the chain finite, or is nil if it is.
func (c *chain) whyInfinite() error {
	var caps, remedies []error
	for _, number := range []struct {
		most int
		cap  string
	}{
		{c.mostIntelligence(), "intelligence-cap"}, {c.mostWishes(), "wish-cap"}, {c.mostFates(), "fates-cap"},
	} {
		if number.most == unbounded {
			caps = append(caps, option.Errorf("%v %s=N", option.Set, number.cap))
		}
	}
	if len(caps) > 0 {
		remedies = append(remedies, option.Errorf("add %w", option.Join(caps, " and ")))
	}
	if c.mostDraws() == unbounded || c.mostCountdown() == unbounded {
		remedies = append(remedies, errors.New(`give "discard: true" to each card with two or more extra draws`))
	}
	for i, need := range c.needs {
		if c.mostCounted(i) == unbounded {
			remedies = append(remedies, fmt.Errorf("compare %s only with a fixed number", need))
		}
	}
	return option.Join(remedies, "; ")
}

// outcome is false for a run that goes on, even if it does so for ever.
func (c *chain) outcome(state model.State) (string, bool) {
	ending := c.ending.Get(state)
	if ending == 0 || c.endings[ending-1] == model.Endless || c.byTurns.Get(state) == paused {
		return "", false
	}
	return c.endings[ending-1], true
}

// Ending implements query.Tracker.
func (c *chain) Ending(state model.State, values []int) (outcome string, ended bool) {
	if outcome, ended = c.outcome(state); ended {
		for i := range c.needs {
			values[i] = c.fieldOf(i).Get(state)
		}
	}
	return outcome, ended
}

func (c *chain) fieldOf(need int) pack.Field {
	switch c.needs[need].Name {
	case intelligenceTerm:
		return c.intelligence
	case wishesTerm:
		return c.wishes
	}
	return c.counters[need]
}

// MeanAtMost implements query.Tracker.
func (c *chain) MeanAtMost(state model.State, need int) float64 {
	return c.MomentAtMost(state, need, 1)
}

// MomentAtMost bounds the mean of a power of a final number, which rises by only so much with each card.
func (c *chain) MomentAtMost(state model.State, need, power int) float64 {
	step, most := c.growths[need].step, c.growths[need].most
	if c.needs[need].Earned { // its counter holds only the last card
		step, most = 1, unbounded
	}
	bound := float64(c.fieldOf(need).Get(state))
	if step > 0 {
		cards := min(c.stepsFrom(state), c.untilStall)
		if power > 1 && cards > 0 {
			// If no state expects more than M cards, the mean of their p-th power is at most p! M^p, and so (pM)^p.
			cards = float64(power) * min(c.anywhere, c.untilStall)
		}
		bound += float64(step) * cards
	}
	if most != unbounded {
		bound = min(bound, float64(most))
	}
	return math.Pow(bound*(1+1e-9), float64(power)) // the factor covers the rounding
}
