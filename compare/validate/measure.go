package validate

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"

	"fates/internal/kind"
	"fates/model/input"
)

// A likelihood gives the logarithm of the chance of the evidence under some rules, or -Inf.
type likelihood func(kind.Source) float64

// measureEach returns the hypotheses that set one of the keys to what the evidence shows, for the few that gain most.
func measureEach(ctx context.Context, parent *hypothesis, keys []string, logChance likelihood) (children []*hypothesis) {
	const most, byLuck = 3, 4
	present := logChance(parent.rules)
	if math.IsInf(present, -1) {
		return nil
	}
	var curves []*curve
	for i, key := range keys {
		if c := newCurve(parent.rules, key, logChance); c != nil && !slices.Contains(keys[:i], key) {
			curves = append(curves, c)
		}
	}
	onAllCores(ctx, len(curves), func(i int) { curves[i].begin(present) })
	curves = slices.DeleteFunc(curves, func(c *curve) bool { return !(c.gain > byLuck) })
	slices.SortStableFunc(curves, func(a, b *curve) int { return cmp.Compare(b.gain, a.gain) })
	children = make([]*hypothesis, min(len(curves), most))
	onAllCores(ctx, len(children), func(i int) {
		if measured, ok := curves[i].measure(); ok {
			if children[i] = parent.with(measured); children[i] != nil {
				children[i].promising, children[i].score.logChance = true, curves[i].height
			}
		}
	})
	children = slices.DeleteFunc(children, func(child *hypothesis) bool { return child == nil })
	slices.SortStableFunc(children, func(a, b *hypothesis) int { return a.score.compare(b.score) })
	return children
}

// remeasured measures each earlier chance again, now that the later changes are in place.
func remeasured(h *hypothesis, logChance likelihood) *hypothesis {
	for _, earlier := range h.changes {
		if c := newCurve(h.rules, earlier.key, logChance); c != nil && earlier.estimate != nil && len(h.changes) > 1 {
			c.begin(logChance(h.rules))
			if measured, ok := c.measure(); ok {
				h = cmp.Or(h.with(measured), h)
			}
		}
	}
	return h
}

// A curve is the likelihood as one rule varies. It goes by the logarithm of a chance's
// odds, or of a weight, in which it is close to a parabola and has no end to fall off.
type curve struct {
	rules     kind.Source
	present   input.Setting
	isChance  bool
	logChance likelihood
	// The parabola is fitted over width on each side of at. Its top is a step away, and higher by gain.
	at, height, width float64
	step, gain, sigma float64
}

// newCurve returns nil for a rule that is not a positive number.
func newCurve(rules kind.Source, key string, logChance likelihood) *curve {
	c := &curve{rules: rules, present: input.Setting{Key: key}, logChance: logChance, width: 0.1}
	for _, rule := range rules.(kind.Ruled).Rules() {
		if rule.Key == key {
			c.present = rule
		}
	}
	if defaulted, has := rules.(kind.Defaulted); has && c.present.Value == "" {
		c.present.Value, _ = defaulted.Unstated(key)
	}
	number, err := input.Number(c.present.Value)
	if err != nil || number.Sign() <= 0 {
		return nil
	}
	value := rough(number)
	if c.isChance = isChance(number); c.isChance {
		value /= 1 - value
	}
	c.at = math.Log(value)
	return c
}

func (c *curve) valueAt(x float64) float64 {
	if c.isChance {
		return 1 / (1 + math.Exp(-x))
	}
	return math.Exp(x)
}

func (c *curve) heightAt(x float64) float64 {
	rules, err := c.rules.(kind.Ruled).With(c.present.Key, strconv.FormatFloat(c.valueAt(x), 'f', 12, 64))
	if err != nil {
		return math.Inf(-1)
	}
	return c.logChance(rules)
}

// begin fits a parabola here, where the curve has this height. The gain is NaN if it cannot.
func (c *curve) begin(height float64) {
	const longestStep = 1.5
	below, above := c.heightAt(c.at-c.width), c.heightAt(c.at+c.width)
	slope, bend := (above-below)/(2*c.width), (2*height-above-below)/(c.width*c.width)
	c.height, c.sigma, c.step = height, 1/math.Sqrt(bend), math.Copysign(longestStep, slope)
	if bend > math.Abs(slope)/longestStep {
		c.step = slope / bend
	}
	if c.gain = slope*c.step - max(bend, 0)*c.step*c.step/2; math.IsInf(below+above+height, 0) {
		c.gain = math.NaN()
	}
}

// measure climbs to the top by Newton's method, and sets the simplest value in the likelihood-ratio interval.
func (c *curve) measure() (measured change, ok bool) {
	const mostRounds, settled = 14, 0.02 // standard deviations
	for round := 0; !(math.Abs(c.step) < settled*c.sigma && c.width <= 2*c.sigma); round++ {
		height := c.heightAt(c.at + c.step)
		for halvings := 0; height < c.height-1 && halvings < 4; halvings++ {
			c.step /= 2
			height = c.heightAt(c.at + c.step)
		}
		if round == mostRounds || math.IsNaN(c.gain) {
			return change{}, false
		}
		if c.at += c.step; c.sigma < c.width {
			c.width = c.sigma
		}
		c.begin(height)
	}
	low, hasLow := c.edge(-1)
	high, hasHigh := c.edge(1)
	e := &Estimate{Key: c.present.Key, Value: c.valueAt(c.at + c.step), Low: c.valueAt(low), High: c.valueAt(high)}
	if !hasLow || !hasHigh {
		return change{}, false
	}
	return change{key: e.Key, value: c.spell(simplest(e)), estimate: e}, true
}

// edge finds where the curve has fallen as far as the interval allows, or just beyond.
func (c *curve) edge(side float64) (x float64, found bool) {
	const mostRounds, beyond = 8, 1.01
	z := distuv.UnitNormal.Quantile((1 + EstimateLevel) / 2)
	distance := beyond * z * c.sigma
	for range mostRounds {
		ratio := math.Sqrt(2*(c.height-c.heightAt(c.at+side*distance))) / z
		if 1 <= ratio && ratio <= beyond*beyond*beyond {
			return c.at + side*distance, true
		}
		if !(ratio > 0.5) {
			ratio = 0.5
		}
		distance *= beyond / min(ratio, 2)
	}
	return 0, false
}

// simplest tries denominators in the order in which people use them.
func simplest(e *Estimate) *big.Rat {
	for _, below := range []float64{1, 2, 3, 4, 5, 6, 10, 8, 20, 12, 25, 50, 100, 200, 1e3, 1e4, 1e5, 1e6} {
		if above := math.Round(e.Value * below); e.Low <= above/below && above/below <= e.High && (above > 0 || e.Value == 0) {
			return big.NewRat(int64(above), int64(below))
		}
	}
	const finest = 1e9
	return big.NewRat(int64(math.Round(e.Value*finest)), finest)
}

// spell writes a decimal where that is exact, but for a deck, whose chances are written as fractions.
func (c *curve) spell(value *big.Rat) string {
	_, isDeck := c.rules.(kind.Replayed)
	if places, isExact := value.FloatPrec(); isExact && !isDeck {
		return value.FloatString(places)
	}
	return value.RatString()
}
