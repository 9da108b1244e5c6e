package deck

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/internal/rulefile"
	"fates/model/input"
)

// Setting is one rule, with its Key and Value as [Rules.Set] takes them.
type Setting input.Setting

// Settings lists the rules: every setting, the copies of every card, and those
// other fields of a card that are not the default.
func (r *Rules) Settings() []Setting {
	var settings []Setting
	for _, field := range r.fields() {
		settings = append(settings, Setting{field.key, field.text()})
	}
	for i := range r.Cards {
		card := &r.Cards[i]
		for _, field := range card.stated("copies") {
			if field.key != "meaning" {
				settings = append(settings, Setting{cardKey(card, field.key), field.text()})
			}
		}
	}
	return settings
}

// SettingHelp says in a few words what a setting is for. It is empty for any other key.
func SettingHelp(key string) string {
	for _, field := range new(Rules).fields() {
		if field.key == key {
			return field.help
		}
	}
	return ""
}

// CardDefault is the value of a card's field when none is given.
func CardDefault(key string) string {
	blank := newCard("")
	for _, field := range blank.fields(nil) {
		if field.key == key {
			return field.text()
		}
	}
	return ""
}

// stated returns the fields that differ from the default, and those named.
func (c *Card) stated(always ...string) []field {
	blank := newCard(c.Name)
	defaults := blank.fields(nil)
	var fields []field
	for i, field := range c.fields(nil) {
		if field.text() != defaults[i].text() || slices.Contains(always, field.key) {
			fields = append(fields, field)
		}
	}
	return fields
}

// written returns the fields that a file must give. A file with no base may
// list a card that is out of the deck only if it says more about it.
func (c *Card) written() []field {
	fields := c.stated()
	if c.Copies == 0 && len(fields) == 1 {
		return c.stated("weight")
	}
	return fields
}

// File writes the rules as a commented deck file that reads back the same.
func (r *Rules) File() string {
	var out strings.Builder
	out.WriteString("# A deck file. Save it, change it, and run: fates solve FILE.yaml\n")
	fmt.Fprintf(&out, "name: %s\n\n", rulefile.Quote(r.Name))
	for _, field := range r.fields() {
		fmt.Fprintf(&out, "%-25s # %s\n", field.key+": "+field.text(), field.help)
	}
	out.WriteString("\n# The fields of a card, each with its default:\n")
	blank := newCard("")
	for _, field := range blank.fields(nil) {
		fmt.Fprintf(&out, "#   %-16s %s\n", field.key+": "+field.yaml(), field.help)
	}
	out.WriteString("cards:\n")
	for i := range r.Cards {
		out.WriteString(r.Cards[i].yaml())
	}
	return out.String()
}

// yaml gives a card one line if that fits, and else a line for each field.
func (c *Card) yaml() string {
	const width = 80
	var pairs []string
	for _, field := range c.written() {
		pairs = append(pairs, field.key+": "+field.yaml())
	}
	key := "  " + rulefile.Quote(c.Name) + ":"
	if line := key + " {" + strings.Join(pairs, ", ") + "}\n"; len(line) <= width || len(pairs) == 0 {
		return line
	}
	return key + "\n    " + strings.Join(pairs, "\n    ") + "\n"
}

func (f field) yaml() string {
	text := f.text()
	if f.key == "tags" || f.key != "meaning" && strings.Trim(text, "0123456789d+-/()") == "" {
		return text
	}
	return rulefile.Quote(text)
}

// MarshalJSON writes the rules as a deck file in JSON, in the order of [Rules.File].
func (r *Rules) MarshalJSON() ([]byte, error) {
	cards := make([]string, len(r.Cards))
	for i := range r.Cards {
		cards[i] = rulefile.QuoteJSON(r.Cards[i].Name) + ":{" + jsonPairs(r.Cards[i].written(), r.Cards[i].Tags) + "}"
	}
	settings := jsonPairs(r.fields(), nil)
	return fmt.Appendf(nil, `{"name":%s,%s,"cards":{%s}}`, rulefile.QuoteJSON(r.Name), settings, strings.Join(cards, ",")), nil
}

func jsonPairs(fields []field, tags []string) string {
	pairs := make([]string, len(fields))
	for i, field := range fields {
		text := field.text()
		_, notWhole := strconv.Atoi(text)
		switch {
		case field.key == "tags":
			quoted := make([]string, len(tags))
			for j, tag := range tags {
				quoted[j] = rulefile.QuoteJSON(tag)
			}
			text = "[" + strings.Join(quoted, ",") + "]"
		case field.key == "meaning" || notWhole != nil && text != "true" && text != "false":
			text = rulefile.QuoteJSON(text)
		}
		pairs[i] = rulefile.QuoteJSON(field.key) + ":" + text
	}
	return strings.Join(pairs, ",")
}
