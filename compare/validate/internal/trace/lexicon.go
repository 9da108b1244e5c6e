package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fates/internal/marks"
	"fates/internal/option"
	"fates/internal/shown"
	"fates/model/deck"
	"fates/model/deck/cardname"
	"fates/model/input"
)

// MaxTokens is the most that a Lexicon holds.
const MaxTokens = 1 << 19

const (
	maxTokenSize = 1000
	maxSpellings = 1 << 15

	nothing = -1 // the number of a field with no card in it
)

// Token is a card with its marks.
type Token struct {
	Card int // its place in the rules
	deck.Token
}

// Lexicon numbers the distinct tokens, so that each is parsed only once.
type Lexicon struct {
	Tokens []Token
	// These say what the tokens so far have shown.
	HasNumber, HasPositive, HasPlus, HasExpiry bool

	names     *Names
	numbers   map[Token]int32
	spellings map[string]int32
}

// NewLexicon returns an empty Lexicon for cards with these names.
func NewLexicon(names *Names) *Lexicon {
	return &Lexicon{names: names, numbers: map[Token]int32{}, spellings: map[string]int32{}}
}

func (l *Lexicon) number(text []byte) (int32, error) {
	if number, known := l.spellings[string(text)]; known {
		return number, nil
	}
	number, err := l.learn(string(text))
	if err == nil && len(text) <= maxTokenSize {
		if len(l.spellings) == maxSpellings {
			clear(l.spellings)
		}
		l.spellings[string(text)] = number
	}
	return number, err
}

func (l *Lexicon) learn(text string) (int32, error) {
	token, isOdd := l.parseOdd(text)
	if !isOdd {
		if text = clean(text); text == "" {
			return nothing, nil
		}
		var err error
		if token, err = l.parse(text); err != nil {
			return 0, err
		}
	}
	number, known := l.numbers[token]
	if !known {
		if len(l.Tokens) == MaxTokens {
			return 0, fmt.Errorf("the runs are past the limit of %d different cards and marks", MaxTokens)
		}
		number = int32(len(l.Tokens))
		l.Tokens, l.numbers[token] = append(l.Tokens, token), number
		l.HasNumber = l.HasNumber || token.Count > 0
		l.HasPositive = l.HasPositive || slices.Max(token.Numbers[:]) > 0
		l.HasPlus = l.HasPlus || token.Plus
		l.HasExpiry = l.HasExpiry || token.Expired
	}
	return number, nil
}

// clean drops spaces, a terminal's colours, a spreadsheet's quotes, and the marks left where files were joined.
func clean(text string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(shown.Plain(text)), "\"\ufeff\u200b\x1a"))
}

// parseOdd reads a card whose name is in quotes or holds punctuation, which clean would spoil.
func (l *Lexicon) parseOdd(text string) (Token, bool) {
	card, end := l.names.spelt.Leading([]byte(text))
	if end == 0 || len(text)-end > maxTokenSize {
		return Token{}, false
	}
	marked, err := deck.ParseToken(cardname.Plain + clean(text[end:]))
	isCard := err == nil && marked.Name == cardname.Plain
	marked.Name = l.names.cards[card]
	return Token{Card: card, Token: marked}, isCard
}

func (l *Lexicon) parse(text string) (Token, error) {
	switch {
	case strings.ContainsRune(text, 0):
		return Token{}, errors.New("this is not a text file")
	case len(text) > maxTokenSize:
		return Token{}, fmt.Errorf("%.30q... is past the limit of %d bytes for a card and its marks", text, maxTokenSize)
	}
	if card, known := l.names.find(text); known { // its name may end in brackets
		return Token{Card: card, Token: deck.Token{Name: l.names.cards[card]}}, nil
	}
	marked, err := deck.ParseToken(text)
	card, known := l.names.find(marked.Name)
	if known {
		marked.Name = l.names.cards[card]
		return Token{Card: card, Token: marked}, nil
	}
	return Token{}, cmp.Or(
		cardname.CheckCommas(text, l.names.has),
		err,
		l.names.unknown(marked.Name))
}

func (n *Names) has(word string) bool {
	_, known := n.find(word)
	return known
}

func (n *Names) unknown(word string) error {
	hint := input.Hint(word, append(n.tokens[:len(n.tokens):len(n.tokens)], n.cards...))
	if len(n.tokens) == 0 && !strings.HasSuffix(hint, "?") {
		return option.Errorf("unknown card %.60q%s; %v maps other tokens to cards", word, hint, option.NamesFile)
	}
	return fmt.Errorf("unknown card %.60q%s", word, hint)
}

// Marks are those of the token.
func (t *Token) Marks() marks.Typed {
	return marks.Typed{Numbers: t.Numbers[:t.Count], Fates: t.Fates, Expired: t.Expired, Escaped: t.Escaped}
}

// String gives the token with its marks as the bundled simulator would print them.
func (t Token) String() string { return t.Name + t.Marks().Format(t.Plus) }
