package deck

import "math/big"

// Position is how things stand between draws, apart from the cards left.
type Position struct {
	Intelligence int
	// Wishes are those held, usable or not.
	Wishes  int
	Expired bool
	Fates   int
	// Countdown is 0 if none is running.
	Countdown int
	// Draws remain to be made, or are None.
	Draws int
}

// Start is the position before the first draw.
func (r *Rules) Start() Position {
	return Position{Intelligence: r.Intelligence, Wishes: r.Wishes, Fates: r.Fates, Draws: r.Draws}
}

// UsableWishes is 0 once wishes have expired.
func (p Position) UsableWishes() int {
	if p.Expired {
		return 0
	}
	return p.Wishes
}

// Rescue is what cancelled a threat.
type Rescue uint8

// The kinds of Rescue.
const (
	NoRescue Rescue = iota
	ByFates
	ByWish
	ByFreeWish // a late wish that skips the checks
)

// Luck is the result of the roll for expiry or for escape. A card needs at most one.
type Luck uint8

// The kinds of Luck.
const (
	NoRoll Luck = iota
	WishesLast
	WishesExpire
	Escapes
	FailsToEscape
	lucks
)

// Result is one way in which drawing a card can turn out.
type Result struct {
	// Position is that after the card.
	Position
	// Ending is the outcome of the run, or empty if it goes on.
	Ending string
	// IntelligenceFace and WishFace are places in the Faces of the card's
	// rolls, or -1 if that roll was not made.
	IntelligenceFace, WishFace int
	// WishesHeld is the wishes after the card's gain and before any rescue.
	WishesHeld int
	Rescue     Rescue
	Luck       Luck
}

// Referee applies the rules to one card at a time. Goroutines may share one.
type Referee struct {
	rules *Rules
	cards []refereeCard
}

type refereeCard struct {
	outcome string
	// odds is the chance of each Luck, and rough the same as floats.
	odds  [lucks]*big.Rat
	rough [lucks]float64
	can   [lucks]bool
}

// NewReferee returns a Referee for rules that will not be changed.
func NewReferee(rules *Rules) *Referee {
	referee := &Referee{rules: rules, cards: make([]refereeCard, len(rules.Cards))}
	one := big.NewRat(1, 1)
	lasts := new(big.Rat).Sub(one, rules.WishExpiry)
	for i := range rules.Cards {
		card, known := &rules.Cards[i], &referee.cards[i]
		known.outcome = card.Outcome()
		known.odds = [lucks]*big.Rat{one, lasts, rules.WishExpiry, card.Escape, new(big.Rat).Sub(one, card.Escape)}
		for luck, chance := range known.odds {
			known.rough[luck], _ = chance.Float64()
			known.can[luck] = chance.Sign() > 0
		}
	}
	return referee
}

// chance is that of a result, once its card has been drawn.
func (r *Referee) chance(card int, result *Result) *big.Rat {
	chance := new(big.Rat).Set(r.cards[card].odds[result.Luck])
	if result.IntelligenceFace >= 0 {
		chance.Mul(chance, r.rules.Cards[card].Intelligence.Faces[result.IntelligenceFace].Chance)
	}
	if result.WishFace >= 0 {
		chance.Mul(chance, r.rules.Cards[card].Wishes.Faces[result.WishFace].Chance)
	}
	return chance
}

// RoughChance is that of a result, once its card has been drawn, as a float. It does not allocate.
func (r *Referee) RoughChance(card int, result *Result) float64 {
	chance := r.cards[card].rough[result.Luck]
	if result.IntelligenceFace >= 0 {
		chance *= r.rules.Cards[card].Intelligence.Faces[result.IntelligenceFace].rough
	}
	if result.WishFace >= 0 {
		chance *= r.rules.Cards[card].Wishes.Faces[result.WishFace].rough
	}
	return chance
}

// Draw appends to results every way, with a chance above 0, in which drawing
// Cards[card] can turn out. The caller keeps the cards left, and says whether
// this draw empties the deck.
func (r *Referee) Draw(results []Result, from Position, card int, empties bool) []Result {
	return r.draw(results, &from, card, empties)
}

func (r *Referee) draw(results []Result, from *Position, card int, empties bool) []Result {
	var turn turn // a literal would be built aside and copied, which shows in a profile
	turn.Referee, turn.card, turn.known, turn.from, turn.empties = r, &r.rules.Cards[card], &r.cards[card], from, empties
	if turn.card.Ends {
		results, result := turn.begin(results, from.Intelligence, -1)
		result.Ending = turn.known.outcome
		return results
	}
	if turn.card.Intelligence == nil {
		return turn.gain(results, from.Intelligence, -1)
	}
	for i := range turn.card.Intelligence.Faces {
		score := max(1, capped(from.Intelligence+turn.card.Intelligence.Faces[i].Value, r.rules.IntelligenceCap))
		if score > r.rules.IntelligenceFloor {
			results = turn.gain(results, score, i)
			continue
		}
		var result *Result
		results, result = turn.begin(results, score, i)
		result.Ending = Witless
	}
	return results
}

func capped(value, most int) int {
	if most == None {
		return value
	}
	return min(value, most)
}

// turn is one draw on its way through the rules. Its steps work on the last of
// the results, and may add more.
type turn struct {
	*Referee
	card    *Card
	known   *refereeCard
	from    *Position
	empties bool
}

// begin adds a result in which only the Intelligence has changed. It fills the
// result in where it lies: copying them was a third of the cost of a chain.
func (t *turn) begin(results []Result, score, face int) ([]Result, *Result) {
	results = append(results, Result{})
	result := &results[len(results)-1]
	result.Position = *t.from
	result.Intelligence, result.IntelligenceFace = score, face
	result.WishesHeld, result.WishFace = t.from.Wishes, -1
	return results, result
}

func (t *turn) gain(results []Result, score, scoreFace int) []Result {
	faces := t.card.Wishes.faces()
	for i := range faces {
		var result *Result
		results, result = t.begin(results, score, scoreFace)
		result.Fates = capped(t.from.Fates+t.card.Fates, t.rules.FatesCap)
		if t.card.Wishes != nil {
			result.Wishes = capped(t.from.Wishes+faces[i].Value, t.rules.WishCap)
			result.WishFace, result.WishesHeld = i, result.Wishes
		}
		if t.card.Threat == NoThreat && t.from.Countdown == 0 {
			t.spendDraw(result)
		} else {
			results = t.meetThreats(results, faces[i].Value > 0)
		}
	}
	return results
}

func (t *turn) meetThreats(results []Result, grantedWishes bool) []Result {
	result := &results[len(results)-1]
	canWish := result.Wishes > 0 && !result.Expired
	switch {
	case t.rules.LateWishFree && grantedWishes && result.Countdown > 0 && result.Wishes > 0:
		result.Rescue = ByFreeWish
		result.Wishes--
	case canWish && (t.rules.WishFirst || result.Fates == 0):
		result.Rescue = ByWish
		result.Wishes--
		return t.roll(results, WishesLast, WishesExpire)
	case result.Fates > 0:
		result.Rescue = ByFates
		result.Fates--
	case t.card.Threat == Instant:
		return t.roll(results, Escapes, FailsToEscape)
	}
	t.finish(result)
	return results
}

// roll replaces the last result by one for each luck that can happen.
func (t *turn) roll(results []Result, good, bad Luck) []Result {
	first := len(results) - 1
	if t.known.can[good] && t.known.can[bad] {
		results = append(results, results[first])
	}
	if t.known.can[good] {
		results[first].Luck = good
		t.finish(&results[first])
	}
	if last := &results[len(results)-1]; t.known.can[bad] {
		last.Luck, last.Expired = bad, last.Expired || bad == WishesExpire
		t.finish(last)
	}
	return results
}

// finish moves the countdown and the draws on.
func (t *turn) finish(result *Result) {
	switch {
	case result.Luck == FailsToEscape:
		result.Ending = t.known.outcome
		return
	case result.Rescue != NoRescue:
		result.Countdown = 0
	case result.Countdown > 0:
		result.Countdown--
		if t.rules.CountdownBonus {
			result.Countdown += t.card.Extra
		}
		if result.Countdown == 0 {
			result.Ending = Slain
			return
		}
	case t.card.Threat == Delayed:
		result.Countdown = t.rules.Countdown
	}
	t.spendDraw(result)
}

func (t *turn) spendDraw(result *Result) {
	if result.Draws != None {
		result.Draws += t.card.Extra - 1
	}
	if result.Draws == 0 || t.empties {
		result.Ending = result.lastEnding()
	}
}

// lastEnding is that of a run which has no more to draw.
func (p *Position) lastEnding() string {
	if p.Countdown > 0 {
		return Hunted
	}
	return Safe
}
