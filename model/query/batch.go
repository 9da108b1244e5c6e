package query

import (
	"errors"
	"slices"
	"strings"

	"fates/model"
)

// Batch is conditions that one chain answers. That of the first keeps all that the others need.
type Batch []*Question

// classSeparator joins the classes of an ending, one for each question of a batch.
const classSeparator = " "

// Batches groups the conditions about one game.
// The first of a batch may need less exploring than the others, where the chain has a frontier.
func Batches(conditions []*Question) (batches []Batch) {
	for _, q := range conditions {
		if at := slices.IndexFunc(batches, func(b Batch) bool { return b[0].covers(q) }); at >= 0 {
			batches[at] = append(batches[at], q)
			continue
		}
		led := Batch{q}
		batches = slices.DeleteFunc(batches, func(b Batch) bool {
			isCovered := q.covers(b[0])
			if isCovered {
				led = append(led, b...)
			}
			return isCovered
		})
		batches = append(batches, led)
	}
	return batches
}

// covers reports whether q's chain tells apart all endings that other does.
func (q *Question) covers(other *Question) bool {
	kept := 0
	for _, need := range q.needs {
		var wanted Need
		if at := other.place(need.Quantity); at >= 0 {
			wanted = other.needs[at]
			kept++
		}
		// A Decisive need cuts runs short, and one with a Rival keeps only a difference.
		if wanted.Ceiling > need.Ceiling || need.Decisive && !wanted.Decisive || need.Rival.Name != "" && wanted.Rival != need.Rival {
			return false
		}
	}
	return kept == len(other.needs) && q.UsesNumbers() == other.UsesNumbers()
}

func (q *Question) place(quantity Quantity) int {
	return slices.IndexFunc(q.needs, func(need Need) bool { return need.Quantity == quantity })
}

// Model returns the game with endings that Class can read. If no question UsesNumbers, those are the game's own.
func (b Batch) Model() (model.Model, error) {
	switch {
	case len(b) == 0:
		return nil, errors.New("the batch has no question")
	case !b[0].UsesNumbers():
		return b[0].game.Track(nil)
	}
	return b.model()
}

// Class says whether an outcome of the batch's model is Yes, No or Excluded for one of
// its questions. It is empty for an outcome that only stands for what is unexplored.
func (b Batch) Class(question int, outcome string) string {
	switch q := b[question]; {
	case outcome == model.Endless:
		return q.EndlessClass()
	case !q.UsesNumbers():
		class, _ := q.classify(outcome, nil) // what has no numbers has no fault
		return class
	}
	return strings.Split(outcome, classSeparator)[question]
}

// possibleClasses has an outcome for each class that each question may have, with the others' left blank.
// The solver gives it the chance of what is unexplored, so no class is taken to be impossible for not being met.
func (b Batch) possibleClasses() (outcomes []string) {
	for i, q := range b {
		for _, class := range q.endingClasses(nil) {
			if classes := make([]string, len(b)); class != valued {
				classes[i] = class
				outcomes = append(outcomes, strings.Join(classes, classSeparator))
			}
		}
	}
	return outcomes
}

// places finds each need of each question among those of the first.
func (b Batch) places() [][]int {
	places := make([][]int, len(b))
	for i, q := range b {
		for _, need := range q.needs {
			places[i] = append(places[i], b[0].place(need.Quantity))
		}
	}
	return places
}
