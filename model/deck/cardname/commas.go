package cardname

import (
	"fmt"
	"strings"
	"unicode"
)

// CheckCommas explains text that is no card because it is several, as in
// "Throne -> Star (12) -> Void". For any other text it returns nil.
func CheckCommas(text string, isCard func(word string) bool) error {
	const enough = 200 // keeps the search cheap on junk
	cards := 0
	for word := range strings.FieldsFuncSeq(text[:min(len(text), enough)], isGap) {
		if isCard(word) {
			cards++
		}
	}
	if cards < 2 || strings.Contains(text, ",") {
		return nil
	}
	return fmt.Errorf("%.60q is not one card; put commas between the cards", text)
}

func isGap(letter rune) bool {
	return unicode.IsSpace(letter) || strings.ContainsRune("->→|/;", letter)
}
