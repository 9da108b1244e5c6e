package runtable

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"fates/internal/files"
	"fates/internal/shown"
)

// records gives the cells of one line after another, and io.EOF after the last.
type records func() ([]string, error)

// findTable passes over any titles, up to the headings or the first object.
func (f *Form) findTable(lines *files.Lines) (*layout, records, error) {
	const mostTitles = 20
	first := lines.At
	for titles := 0; titles < mostTitles; {
		line, more := lines.Next()
		if !more {
			break
		}
		text := strings.TrimSpace(shown.Plain(string(line)))
		if text == "" {
			continue
		}
		if titles++; first.Line == 0 {
			first = lines.At
		}
		l, next, err := f.tableAt(text, lines)
		if err != nil {
			return nil, nil, lines.At.Errorf("%v", err)
		} else if l != nil {
			return l, next, nil
		}
	}
	if err := lines.Err(); err != nil || first.Line == 0 {
		return nil, nil, err
	}
	return nil, nil, first.Errorf("%v", f.lacksHeadings())
}

// tableAt returns no layout if the line begins no table.
func (f *Form) tableAt(line string, lines *files.Lines) (best *layout, next records, err error) {
	switch {
	case line[0] == '{':
		return f.objectsFrom([]byte(line), lines)
	case line == "[" || strings.HasPrefix(line, "[{"):
		return nil, nil, errors.New("this is one JSON list; write JSON Lines, with one object on each line and no commas between them")
	}
	for _, separator := range ",;\t| " {
		headings, _ := cellsOf(strings.NewReader(line), separator)() // a line that is not empty has cells
		l, err := f.layoutOf(headings)
		if err != nil {
			return nil, nil, err
		}
		if isTitle := l != nil && l.run < 0 && (separator == ' ' || line[0] == '#'); l != nil && !isTitle && (best == nil || l.run >= 0 && best.run < 0) {
			best, next = l, cellsOf(lines, separator)
		}
	}
	return best, next, nil
}

func cellsOf(text io.Reader, separator rune) records {
	reader := csv.NewReader(text)
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	reader.FieldsPerRecord, reader.LazyQuotes, reader.ReuseRecord = -1, true, true
	return func() ([]string, error) {
		cells, err := reader.Read()
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(shown.Plain(cell))
		}
		return cells, err
	}
}

// objectsFrom takes the keys of the first object for the headings.
func (f *Form) objectsFrom(first []byte, lines *files.Lines) (*layout, records, error) {
	object, err := parseObject(first)
	if err != nil {
		return nil, nil, err
	}
	l, err := f.layoutOf(slices.Sorted(maps.Keys(object)))
	if l == nil && err == nil {
		err = fmt.Errorf(`no key is "state" or a variable of the model; write the keys %s`, strings.TrimSpace(f.Heading()))
	}
	return l, func() (cells []string, err error) {
		for object == nil {
			line, more := lines.Next()
			if !more {
				return nil, io.EOF
			}
			if line = bytes.Trim(line, " \t\ufeff\x1a"); len(line) > 0 && line[0] != '#' {
				if object, err = parseObject(line); err != nil {
					return nil, err
				}
			}
		}
		for key := range object {
			if !slices.Contains(l.headings, key) && len(f.columnsHeaded(key)) > 0 {
				return nil, fmt.Errorf("the key %q is not in the first object; show the same variables in every row", key)
			}
		}
		for _, heading := range l.headings {
			cell := string(object[heading])
			if strings.HasPrefix(cell, `"`) {
				_ = json.Unmarshal(object[heading], &cell) // it was checked with its object
			}
			cells = append(cells, strings.TrimSpace(cell))
		}
		object = nil
		return cells, nil
	}, err
}

func parseObject(line []byte) (object map[string]json.RawMessage, err error) {
	if err := json.Unmarshal(line, &object); err != nil || object == nil {
		return nil, errors.New(`this line is not one JSON object, such as {"run": 1, "state": 5}`)
	}
	return object, nil
}
