package heap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/script"
)

// Work on text is left to starlark-go, on copies of the values.

// exporter copies values for starlark-go, and adds up the length of their text.
type exporter struct {
	*Heap
	size int
}

func (e *exporter) export(v Value, depth int) starlark.Value {
	checkDepth(depth)
	e.Spend(1)
	kind, items := e.open(v)
	copies := make([]starlark.Value, len(items))
	for i, item := range items {
		copies[i] = e.export(item, depth+1)
	}
	if e.size++; !v.IsSmall() && v.IsPlain() {
		e.size += len(e.Text(v))
	}
	checkLength(String, e.size/2)
	switch kind {
	case Nothing:
		return starlark.None
	case Truth:
		return starlark.Bool(v == True)
	case Whole, Fraction:
		return exact.Of(e.Rat(v))
	case String:
		return starlark.String(e.Text(v))
	case List:
		return starlark.NewList(copies)
	case Tuple:
		return starlark.Tuple(copies)
	case Range:
		return checked(starlark.Call(&starlark.Thread{}, starlark.Universe["range"], copies, nil))
	case Dict:
		dict := starlark.NewDict(len(copies) / 2)
		for entry := range slices.Chunk(copies, 2) {
			checked(nil, dict.SetKey(entry[0], entry[1]))
		}
		return dict
	case Function:
		return functionCopy(copies)
	}
	return starlark.String("?")
}

// functionCopy is only for printing. The parts are its label and then, for a method, what it belongs to.
func functionCopy(parts []starlark.Value) starlark.Value {
	label, _ := starlark.AsString(parts[0])
	_, name, _ := strings.Cut(label, " ")
	switch function := starlark.NewBuiltin(name, nil); {
	case strings.HasPrefix(name, "<"):
		return defined{function}
	case len(parts) > 1:
		return function.BindReceiver(parts[1])
	default:
		return function
	}
}

// defined is a function of the game's own.
type defined struct{ *starlark.Builtin }

func (d defined) String() string { return d.Name() }

func checked(v starlark.Value, err error) starlark.Value {
	if err != nil {
		Fail("%v", err)
	}
	return v
}

// imported copies a result of starlark-go, which shares nothing with the game's values.
func (h *Heap) imported(result starlark.Value, err error) Value {
	switch result := checked(result, err).(type) {
	case starlark.Bool:
		return Bool(bool(result))
	case starlark.String:
		return h.Str(string(result))
	case starlark.Int, exact.Fraction:
		return h.Number(exact.Rat(result))
	case starlark.Iterable:
		var items []Value
		for item := range starlark.Elements(result) {
			items = append(items, h.imported(item, nil))
		}
		if _, isList := result.(*starlark.List); isList {
			return h.Make(List, items)
		}
		return h.Make(Tuple, items)
	}
	return None
}

// Repr is v as it is written in a game.
func (h *Heap) Repr(v Value) string {
	if v.IsSmall() {
		return strconv.Itoa(v.Int())
	}
	return (&exporter{Heap: h}).export(v, 0).String()
}

// String is v as print shows it.
func (h *Heap) String(v Value) string {
	if h.Kind(v) == String {
		return h.Text(v)
	}
	return h.Repr(v)
}

// Brief is Repr, cut to so many bytes. It is never at fault.
func (h *Heap) Brief(v Value, longest int) (text string) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case Fault:
			text = "..."
		default:
			panic(fault)
		}
	}()
	if text = h.Repr(v); len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

// Describe names a value in a message.
func (h *Heap) Describe(v Value) string {
	kind := h.Kind(v)
	if kind == Function || kind == Vague {
		return "a " + kind.String()
	}
	text := h.Brief(v, 40)
	if kind == Nothing || kind == Truth || kind == Range {
		return text
	}
	if kind.IsNumber() {
		return "the number " + text
	}
	return fmt.Sprintf("the %v %s", kind, text)
}

// exportBeside copies the arguments of an operation that may put them all at each place of a text.
func (h *Heap) exportBeside(text Value, args []Value) starlark.Tuple {
	e := exporter{Heap: h}
	copies := make(starlark.Tuple, len(args))
	for i, arg := range args {
		copies[i] = e.export(arg, 0)
	}
	if e.size*len(h.Text(text)) > script.MaxItems*script.MaxDepth {
		Fail("a string may pass the limit of %d bytes", script.MaxItems)
	}
	h.Spend(len(h.Text(text)))
	return copies
}

func (h *Heap) format(text, args Value) Value {
	return h.imported(starlark.Binary(syntax.PERCENT, starlark.String(h.Text(text)), h.exportBeside(text, []Value{args})[0]))
}

// borrowed calls a function of starlark-go. The last arguments go by the given keywords.
func (h *Heap) borrowed(function starlark.Value, text Value, args []Value, keywords []string) Value {
	copies := h.exportBeside(text, args)
	positional := len(copies) - len(keywords)
	var named []starlark.Tuple
	for i, keyword := range keywords {
		named = append(named, starlark.Tuple{starlark.String(keyword), copies[positional+i]})
	}
	return h.imported(starlark.Call(&starlark.Thread{}, function, copies[:positional], named))
}
