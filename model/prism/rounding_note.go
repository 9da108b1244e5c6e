package prism

import (
	"fmt"
	"slices"
	"strings"

	"fates/model"
)

// roundingNote says which numbers of a chain stand in for irrational ones. It is empty if none do.
func roundingNote(chain *model.Chain) string {
	fractions := chain.Fractions()
	if fractions.Slack().Sign() == 0 {
		return ""
	}
	chances, names := 0, chain.Shape().Rewards
	isRounded := make([]bool, len(names))
	for state := range chain.States() {
		for _, edge := range chain.Row(state) {
			if fractions.IsRounded(edge.Chance) {
				chances++
			}
		}
		for reward := range names {
			isRounded[reward] = isRounded[reward] || fractions.IsRounded(chain.Reward(reward, state))
		}
		for choice := range chain.Choices(state) {
			for reward, amount := range choice.Rewards {
				isRounded[reward] = isRounded[reward] || fractions.IsRounded(amount)
			}
		}
	}
	var parts []string
	if chances > 0 {
		parts = []string{fmt.Sprintf("the probabilities of %d transitions", chances)}
	}
	for reward, name := range names {
		if isRounded[reward] {
			parts = append(parts, fmt.Sprintf("amounts of the reward %q", name))
		}
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("%s are irrational, and were rounded: by about %.0e of their size at most, and further where the file has decimals",
		strings.Join(slices.Compact(parts), " and "), fractions.Slack())
}
