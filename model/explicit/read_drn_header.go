package explicit

import (
	"slices"
	"strings"

	"fates/model/input"
	"fates/model/internal/lexicon"
)

func (d *drnReader) readHeader() error {
	known := []string{"@type", "@value_type", "@parameters", "@placeholders", "@reward_models", "@nr_states", "@nr_choices", "@model"}
	section := ""
	for section != "@model" {
		if !d.next() {
			return d.errorf("the file ends before @model; a .drn file starts with @type: DTMC or MDP")
		}
		value := d.text
		if strings.HasPrefix(value, "@") {
			section, value, _ = strings.Cut(value, ":")
			if section = strings.ToLower(strings.TrimSpace(section)); !slices.Contains(known, section) {
				return d.errorf("unknown section %q%s", clipped(section), input.Hint(section, known))
			}
		}
		if value = strings.TrimSpace(value); value != "" {
			if err := d.readSetting(section, value); err != nil {
				return err
			}
		}
	}
	if !d.isTyped || d.listing.States == 0 {
		return d.errorf("the header needs @type: DTMC or MDP, and @nr_states with at least one state")
	}
	return nil
}

func (d *drnReader) readSetting(section, value string) (err error) {
	switch section {
	case "@type":
		if d.isTyped, d.mdp = true, nil; strings.EqualFold(value, "MDP") {
			d.mdp = newDecisions()
		} else if !strings.EqualFold(value, "DTMC") {
			return d.errorf("this chain is of type %s, and only DTMCs and MDPs are supported", clipped(value))
		}
	case "@value_type":
		if strings.Contains(strings.ToLower(value), "interval") {
			return d.errorf("intervals (an IDTMC or IMDP) are not supported")
		}
	case "@parameters", "@placeholders":
		return d.errorf("parametric chains are not supported")
	case "@reward_models":
		d.namesLine, d.namesAt = d.raw, d.at
		if d.rewardNames = append(d.rewardNames, words(value)...); len(d.rewardNames) > lexicon.MaxRewards {
			return d.errorf("there are more than the limit of %d reward structures", lexicon.MaxRewards)
		}
	case "@nr_states":
		d.listing.States, err = d.count(value, "the number of states", maxStates)
	case "@nr_choices":
		d.promised, err = d.count(value, "the number of choices", maxStates)
	default:
		return d.unexpected("a section such as @type: DTMC")
	}
	return err
}

// words splits at spaces, except within double quotes.
func words(text string) (list []string) {
	for i, part := range strings.Split(text, `"`) {
		if i%2 == 0 {
			list = append(list, strings.Fields(part)...)
		} else if part != "" {
			list = append(list, part)
		}
	}
	return list
}

// placeNames finds which of so many structures have the names, if some have none. Each space
// ends a name, even an empty one, as Storm reads the line.
func (d *drnReader) placeNames(structures int) error {
	names := d.rewardNames
	if len(names) == 0 || len(names) >= structures {
		return nil
	}
	places := strings.Split(strings.ReplaceAll(d.namesLine, "\t", " "), " ")
	d.rewardNames = places[:min(len(places), structures)]
	if !slices.Equal(without(slices.Clone(d.rewardNames), []string{""}), names) {
		return d.namesAt.Errorf("line %d has %d rewards, and this line does not show which of them have its names; name them all", d.at.Line, structures)
	}
	if len(places) < structures {
		d.warn(d.namesAt, "line %d has %d rewards, and this line has fewer names; the last are taken to have none, as in Storm, "+
			"but if a space is lost from the start of this line, the first has none", d.at.Line, structures)
	}
	return nil
}
