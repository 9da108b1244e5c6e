package document

import "fates/compare"

type jsonAdvice struct {
	jsonAnswer
	Strategy []jsonDecision `json:"strategy"`
}

type jsonDecision struct {
	Line        int                `json:"line"`
	Rival       bool               `json:"rival"`
	Options     []string           `json:"options"`
	Positions   int                `json:"positions"`
	Unproven    int                `json:"unproven"`
	Rules       []jsonStrategyRule `json:"rules"`
	OnlyReached bool               `json:"only_reached"`
}

type jsonStrategyRule struct {
	Where  string `json:"where"`
	Choose string `json:"choose"`
}

func decisionData(d compare.Decision) jsonDecision {
	rules := each(d.Rules, func(rule struct{ Where, Choose string }) jsonStrategyRule { return jsonStrategyRule(rule) })
	return jsonDecision{d.Line, d.IsRival, d.Options, d.Positions, d.Unproven, rules, d.OnlyReached}
}
