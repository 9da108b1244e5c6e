package document

import (
	"fmt"

	"fates/compare"
	"fates/internal/prose"
	"fates/solver"
)

// This file is what any result says of best play.

const firstChoice = "first choice"

// playsBest says whose figures these are.
func playsBest(best *compare.Best) string {
	switch {
	case !best.HasChoices:
		return "No run comes to a choice. The goal is " + best.Goal + "."
	case best.IsInf():
		return fmt.Sprintf("There is no limit to %s, so no strategy is best. These figures are for one that merely ends the game.", best.Goal)
	}
	text := fmt.Sprintf("Every choice is the best one to %s %s", aimOf(best), best.Goal)
	if best.HasRival {
		return text + ", and the rival's are the best against that."
	}
	return text + "."
}

func aimOf(best *compare.Best) string {
	return [...]string{solver.Maximize: "maximize", solver.Minimize: "minimize"}[best.Aim]
}

// bestName heads the value of best play, with the goal if that is short.
func bestName(best *compare.Best) string {
	const longest = 24
	if len(best.Goal) > longest {
		return "best value"
	}
	return "best " + best.Goal
}

func valueName(best *compare.Best) string {
	if best.HasChoices {
		return "Best value"
	}
	return "Value"
}

func bestSections(best *compare.Best) []section {
	if best == nil {
		return nil
	}
	t := newTable("", "")
	t.add(textCell(valueName(best)), numberCell(best.Number))
	return []section{{role: worthRole, text: []string{playsBest(best)}, table: t}}
}

// ties are the options that are as good as the chosen one.
func ties(best *compare.Best) (names []string) {
	for i, option := range best.Options {
		if option.Tied && i != best.Chosen && best.Options[best.Chosen].Tied {
			names = append(names, option.Name)
		}
	}
	return names
}

func tiedChoices(best *compare.Best) string {
	if best.IsInf() {
		return "none is best"
	}
	if others := ties(best); len(others) > 2 {
		return fmt.Sprintf("%s or %d others", best.Options[best.Chosen].Name, len(others))
	}
	return prose.List(append([]string{best.Options[best.Chosen].Name}, ties(best)...), "or")
}

func bestRecords(a *compare.Answer) (records []record) {
	if a.Best == nil {
		return nil
	}
	records = append(records, record{variant: a.Model, name: "best " + a.Best.Goal, number: a.Best.Number})
	for _, option := range a.Best.Options {
		records = append(records, record{variant: a.Model, name: "option " + option.Name, number: option.Worth})
	}
	if a.Best.Options != nil {
		records = append(records, record{variant: a.Model, name: firstChoice, text: a.Best.Options[a.Best.Chosen].Name})
	}
	return records
}

type jsonBestPlay struct {
	Best    jsonBest     `json:"best"`
	Options []jsonOption `json:"options"`
}

type jsonBest struct {
	jsonNamed
	Aim string `json:"aim"`
}

type jsonOption struct {
	jsonNamed
	Chosen bool `json:"chosen"`
	Tied   bool `json:"tied"`
}

func (p Precision) bestPlay(best *compare.Best) *jsonBestPlay {
	if best == nil {
		return nil
	}
	out := &jsonBestPlay{jsonBest{jsonNamed{best.Goal, p.number(best.Number)}, aimOf(best)}, []jsonOption{}}
	for i, option := range best.Options {
		out.Options = append(out.Options, jsonOption{jsonNamed{option.Name, p.number(option.Worth)}, i == best.Chosen, option.Tied && ties(best) != nil})
	}
	return out
}
