// Package tables holds the numbers of AD&D 2nd edition as Baldur's Gate II uses
// them. They are data files; docs/sheets.md names their sources.
package tables

import (
	"embed"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed data/*.csv
var files embed.FS

// row is one line of a table, by the headings of its columns.
type row map[string]string

var parsed sync.Map

// read panics on a fault in a file: they are part of the program, and tested.
func read(name string) []row {
	if rows, ok := parsed.Load(name); ok {
		return rows.([]row)
	}
	file, err := files.Open("data/" + name + ".csv")
	if err != nil {
		panic(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		panic(err)
	}
	rows := make([]row, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = row{}
		for column, heading := range lines[0] {
			rows[i][heading] = line[column]
		}
	}
	parsed.Store(name, rows)
	return rows
}

func each[T any](name string, convert func(row) T) []T {
	var all []T
	for _, r := range read(name) {
		all = append(all, convert(r))
	}
	return all
}

// band finds the last row that starts at or below the score.
func band(name string, score int) row {
	rows := read(name)
	for len(rows) > 1 && rows[1].number("from") <= score {
		rows = rows[1:]
	}
	return rows[0]
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

func (r row) number(column string) int { return number(r[column]) }

func (r row) numbers(column string) []int {
	var all []int
	for text := range strings.FieldsSeq(r[column]) {
		all = append(all, number(text))
	}
	return all
}

func (r row) list(column string) []string {
	return strings.FieldsFunc(r[column], func(letter rune) bool { return letter == ';' })
}

func (r row) has(trait string) bool { return slices.Contains(r.list("traits"), trait) }
