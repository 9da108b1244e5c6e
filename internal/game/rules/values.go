package rules

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/model/input"
)

// A sort is what a rule holds, in the words of a message.
type sort string

const (
	aNumber  sort = "a number"
	aTruth   sort = "true or false"
	aString  sort = "text"
	aList    sort = "a list, such as [1, 2]"
	aDict    sort = `a dict, such as {"name": 1}`
	anything sort = "anything"
	// notData is the sort of a value that depends on chance, or has no literal.
	notData sort = "a number, true, false, None, a list, a dict or text in quotes"
)

func sortOf(value starlark.Value) sort {
	switch value.(type) {
	case starlark.Int, exact.Fraction:
		return aNumber
	case starlark.Bool:
		return aTruth
	case starlark.String:
		return aString
	case *starlark.List, starlark.Tuple:
		return aList
	case *starlark.Dict:
		return aDict
	case starlark.NoneType:
		return anything
	}
	return notData
}

// isData reports whether the value's String is code that makes it.
func isData(value starlark.Value) bool {
	var parts []starlark.Value
	switch value := value.(type) {
	case *starlark.Dict:
		for _, entry := range value.Items() {
			parts = append(parts, entry)
		}
	case *starlark.List, starlark.Tuple:
		for item := range starlark.Elements(value.(starlark.Iterable)) {
			parts = append(parts, item)
		}
	}
	for _, part := range parts {
		if !isData(part) {
			return false
		}
	}
	return sortOf(value) != notData
}

// spell writes a value as parseValue reads it.
func spell(value starlark.Value) string {
	if text, ok := starlark.AsString(value); ok && isBare(text) {
		return text
	}
	if sortOf(value) == aTruth {
		return strings.ToLower(value.String())
	}
	return value.String()
}

var truths = map[string]starlark.Bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// parseValue reads the text of a setting. Only the value's own String goes into the file, never the text.
func parseValue(text string, want sort) (starlark.Value, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("the text is not valid UTF-8")
	}
	text = strings.TrimSpace(text)
	truth, isTruth := truths[strings.ToLower(text)]
	switch {
	case text == "":
		return nil, errors.New(`the value is missing; write "" for empty text`)
	case text == "None", want != aString && strings.EqualFold(text, "none"):
		return starlark.None, nil
	case want == aString:
		return starlark.String(unquoted(text)), nil
	case want == aTruth && (text == "0" || text == "1"):
		return starlark.Bool(text == "1"), nil
	case isTruth:
		return truth, nil
	case strings.ContainsAny(text[:1], `[({"'`):
		return parseLiteral(text)
	}
	number, err := input.Number(text)
	switch {
	case err == nil:
		return fitting(number)
	case want == aNumber, !strings.HasSuffix(err.Error(), "is not a number"):
		return nil, err
	case want == notData:
		return nil, fmt.Errorf("write %s", notData)
	}
	return starlark.String(text), nil
}

func fitting(number *big.Rat) (starlark.Value, error) {
	if !exact.Fits(number) {
		return nil, exact.ErrTooLarge
	}
	return exact.Of(number), nil
}

// unquoted gives the content of a string literal, and any other text as it is.
func unquoted(text string) string {
	if strings.IndexAny(text, `"'`) == 0 && text[0] == text[len(text)-1] {
		if value, err := parseLiteral(text); err == nil && sortOf(value) == aString {
			return string(value.(starlark.String))
		}
	}
	return text
}

var errNotLiteral = errors.New(`write only values, with text in quotes, as in ["d4", 1/3] or {"name": True}`)

func parseLiteral(text string) (starlark.Value, error) {
	expr, err := new(syntax.FileOptions).ParseExpr("", text, 0)
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, errNotLiteral
	}
	return literal(expr)
}

func literal(expr syntax.Expr) (starlark.Value, error) {
	switch expr := expr.(type) {
	case *syntax.ParenExpr:
		return literal(expr.X)
	case *syntax.Ident:
		if truth, ok := truths[strings.ToLower(expr.Name)]; ok {
			return truth, nil
		} else if expr.Name == "None" {
			return starlark.None, nil
		}
	case *syntax.Literal:
		if expr.Token == syntax.STRING {
			return starlark.String(expr.Value.(string)), nil
		}
	case *syntax.TupleExpr:
		return literals(expr.List)
	case *syntax.ListExpr:
		items, err := literals(expr.List)
		return starlark.NewList(items), err
	case *syntax.DictExpr:
		return dictLiteral(expr)
	}
	number, err := input.Number(numberText(expr))
	if err != nil {
		return nil, errNotLiteral
	}
	return fitting(number)
}

// numberText gives back a number with its sign and its divisor, and nothing for other code.
func numberText(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.Literal:
		return expr.Raw
	case *syntax.UnaryExpr:
		return expr.Op.String() + numberText(expr.X)
	case *syntax.BinaryExpr:
		if _, isChain := expr.X.(*syntax.BinaryExpr); expr.Op == syntax.SLASH && !isChain {
			return numberText(expr.X) + "/" + numberText(expr.Y)
		}
	}
	return ""
}

func literals(exprs []syntax.Expr) (values starlark.Tuple, err error) {
	values = make(starlark.Tuple, len(exprs))
	for i := 0; i < len(exprs) && err == nil; i++ {
		values[i], err = literal(exprs[i])
	}
	return values, err
}

func dictLiteral(expr *syntax.DictExpr) (starlark.Value, error) {
	dict := new(starlark.Dict)
	for i, entry := range expr.List {
		entry := entry.(*syntax.DictEntry)
		pair, err := literals([]syntax.Expr{entry.Key, entry.Value})
		if err != nil {
			return nil, err
		}
		if dict.SetKey(pair[0], pair[1]) != nil {
			return nil, fmt.Errorf("a %s cannot be a key", pair[0].Type())
		}
		if dict.Len() == i {
			return nil, fmt.Errorf("the key %s is given twice", pair[0])
		}
	}
	return dict, nil
}
