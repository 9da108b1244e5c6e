package gametest

import (
	"slices"
	"strings"
)

// Shrink removes statements, and the heads of blocks, for as long as the game still fails.
func Shrink(text string, fails func(text string) bool) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for before := 0; before != len(lines); {
		before = len(lines)
		for i := len(lines) - 1; i >= 0; i-- {
			var body []string
			for _, line := range lines[i+1:] {
				if indentOf(line) <= indentOf(lines[i]) {
					break
				}
				body = append(body, strings.TrimPrefix(line, "  "))
			}
			for _, kept := range [][]string{nil, body} {
				if shorter := slices.Concat(lines[:i], kept, lines[i+1+len(body):]); fails(strings.Join(shorter, "\n") + "\n") {
					lines = shorter
					break
				}
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
