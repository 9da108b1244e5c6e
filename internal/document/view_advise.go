package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fates/compare"
	"fates/internal/option"
	"fates/solver"
)

// Advice shows what to do, what that is worth, the strategy, and the odds under it.
func Advice(advice *compare.Advice, p Precision, names option.Spellings) *Document {
	if advice == nil || advice.Answer == nil || advice.Best == nil {
		return &Document{err: errUnsolved}
	}
	d := &Document{
		title: "Best play in " + advice.Model, precision: p, records: answerRecords(advice.Answer),
		payload: func() any { return jsonAdvice{p.answer(advice.Answer), each(advice.Decisions, decisionData)} },
	}
	d.add(worthSection(advice.Best))
	maps := 0
	for _, decision := range advice.Decisions {
		const mostMaps = 6
		if advice.Best.IsInf() || decision.IsAtHand && decision.Positions+decision.Unproven == 1 {
			continue
		}
		s := decisionSection(decision, names)
		if decision.Map != nil && maps < mostMaps {
			s.chart, maps = heatMap(decision), maps+1
		}
		d.add(s)
	}
	odds := answerSections(advice.Answer, p)
	if len(odds) > 1 && advice.Best.HasChoices && !advice.Best.IsInf() {
		odds[0].title = "Under best play"
	}
	if odds[0].chart != nil && len(d.Charts()) > 0 {
		odds[0].chart.pageOnly = true
	}
	d.add(odds...)
	d.Warn(advice.Warnings...)
	return d
}

func worthSection(best *compare.Best) section {
	goal := fmt.Sprintf("The goal is to %s %s", aimOf(best), best.Goal)
	if best.IsChance {
		goal = fmt.Sprintf("The goal is to %s the chance of %s", aimOf(best), best.Goal)
	}
	if best.HasRival {
		goal += ", against a rival who plays best too"
	}
	if best.Options == nil {
		s := bestSections(best)[0]
		if best.HasChoices && !best.IsInf() {
			s.text = []string{"Best play is worth " + worthText(best, best.Number, 0) + ". " + goal + "."}
		}
		return s
	}
	s := optionSection(best)
	if s.text = []string{playsBest(best)}; !best.IsInf() {
		s.text = []string{counsel(best), goal + "."}
	}
	return s
}

func optionSection(best *compare.Best) (s section) {
	const mostShown = 30
	shown := ranked(best)
	if len(shown) > mostShown {
		s.notes, shown = []string{fmt.Sprintf("These are the best %d of %s; CSV and JSON have them all.", mostShown, counted(len(shown), "option"))}, shown[:mostShown]
	}
	s.role, s.table = optionsRole, newTable("Option", "Worth", "")
	s.chart = &Chart{Kind: BarChart, Title: "What each option is worth", XLabel: "Option", YLabel: "Worth", Chances: best.IsChance, Series: make([]Series, 1)}
	for _, i := range slices.Sorted(slices.Values(shown)) {
		weighed, verdict := best.Options[i], ""
		switch {
		case best.IsInf():
		case i == best.Chosen:
			verdict = "best"
		case weighed.Tied:
			verdict = "tied"
		case weighed.Worth.IsInf():
			verdict = "may never end"
		}
		s.table.add(valueCell(weighed.Name), numberCell(weighed.Worth), textCell(verdict))
		s.chart.addBar(weighed.Name, weighed.Worth)
	}
	if slices.ContainsFunc(best.Options[:best.Chosen], func(earlier solver.Option) bool { return earlier.Tied }) && !best.IsInf() {
		s.notes = append(s.notes, "A tied option that is listed before the best one may lead round in a circle, or be worse by less than the digits show.")
	}
	return s
}

// ranked lists the places of the options: the chosen one, and then the others from the best down.
func ranked(best *compare.Best) []int {
	sign, worths, places := -1, make([]float64, len(best.Options)), []int{best.Chosen}
	if (best.Aim == solver.Minimize) != best.IsRivalsTurn {
		sign = 1
	}
	for i, weighed := range best.Options {
		if worths[i] = weighed.Worth.Float64(); i != best.Chosen {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places[1:], func(a, b int) int { return sign * cmp.Compare(worths[a], worths[b]) })
	return places
}

// counsel is as in "Declare 7 cards. That is worth 8,515; 6 is worth 8,449."
func counsel(best *compare.Best) string {
	chosen := best.Options[best.Chosen]
	text := instruction(best.Prompt, chosen.Name)
	if best.IsRivalsTurn {
		text = "It is the rival's choice, and " + chosen.Name + " is their best."
	}
	if others := ties(best); others != nil && !chosen.Worth.Holds(1) && !chosen.Worth.Cancels(1) {
		return "The best choice is not proven: the bounds cannot tell " + chosen.Name + " from " + listed(others) + "."
	} else if others != nil {
		text += " It is tied with " + listed(others) + "."
	} else if isHighestNumber(best) {
		text = strings.TrimSuffix(text, ".") + ", the most allowed."
	}
	worse := slices.DeleteFunc(ranked(best)[1:], func(i int) bool { return best.Options[i].Tied })
	if len(worse) == 0 {
		return text + " That is worth " + worthText(best, chosen.Worth, 0) + "."
	}
	next := best.Options[worse[0]]
	if next.Worth.IsInf() {
		return fmt.Sprintf("%s That is worth %s; with %s the game may never end.", text, worthText(best, chosen.Worth, 0), next.Name)
	}
	for places := range solver.DefaultDigits {
		if own, other := worthText(best, chosen.Worth, places), worthText(best, next.Worth, places); own != other {
			return fmt.Sprintf("%s That is worth %s; %s is worth %s.", text, own, next.Name, other)
		}
	}
	return fmt.Sprintf("%s That is worth %s; %s is very slightly worse.", text, worthText(best, chosen.Worth, 0), next.Name)
}

// isHighestNumber reports whether the options count upward, and the last is chosen.
func isHighestNumber(best *compare.Best) bool {
	first, err := strconv.Atoi(best.Options[0].Name)
	return err == nil && best.Prompt != "" && best.Chosen > 1 && best.Chosen == len(best.Options)-1 && best.Options[best.Chosen].Name == strconv.Itoa(first+best.Chosen)
}

// placeholder is the N of a prompt such as "Declare N cards", with the word that it counts.
var placeholder = regexp.MustCompile(`\bN\b( \pL+?s\b)?`)

func instruction(prompt, name string) string {
	if !placeholder.MatchString(prompt) {
		return "Choose " + name + "."
	}
	return strings.TrimSuffix(placeholder.ReplaceAllStringFunc(prompt, func(found string) string {
		if name == "1" {
			found = strings.TrimSuffix(found, "s")
		}
		return name + found[1:]
	}), ".") + "."
}

// worthText has four digits or so, and more places if they are asked for and proven.
func worthText(best *compare.Best, worth solver.Number, more int) string {
	places, unit := briefPlaces, ""
	if best.IsChance {
		worth, unit = hundredfold(worth), "%"
	}
	size := worth.Abs().Float64()
	if size >= 1000 {
		places = 0
	}
	if !worth.IsInf() && !isBottomless(worth) && size >= 0.1 && size < 1e15 {
		if text, isProven := fixed(worth, places+more); isProven {
			whole, decimals, _ := strings.Cut(text, ".")
			return strings.TrimSuffix(withCommas(whole)+"."+decimals, ".") + unit
		}
	}
	return briefWith(worth, briefDigits+more, unit)
}
