package duel

import "fates/model"

// IsBetweenRounds reports whether a round has yet to begin, or the fight is over.
func (c *chain) IsBetweenRounds(state model.State) bool {
	now := phase(c.phase.Get(state))
	return now == roundBegins || now == over
}
