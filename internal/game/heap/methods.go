package heap

import (
	"slices"

	"go.starlark.net/starlark"

	"fates/internal/game/script"
)

// method is what lists and dicts do by one name. Strings have their own from starlark-go.
type method struct {
	least, most int
	roles       string
	gives       []Kind
	list, dict  func(h *Heap, args []Value) Value
}

var methods = map[string]method{
	"append":     {2, 2, "ms", nil, func(h *Heap, args []Value) Value { h.Append(args[0], args[1]); return None }, nil},
	"clear":      {1, 1, "m", nil, (*Heap).clear, (*Heap).clear},
	"extend":     {2, 2, "mr", nil, func(h *Heap, args []Value) Value { h.Append(args[0], h.Items(args[1])...); return None }, nil},
	"get":        {2, 3, "rrs", nil, nil, (*Heap).get},
	"index":      {2, 4, "c", aNumber, (*Heap).indexOf, nil},
	"insert":     {3, 3, "mrs", nil, (*Heap).insertAt, nil},
	"items":      {1, 1, "r", aList, nil, (*Heap).pairs},
	"keys":       {1, 1, "r", aList, nil, func(h *Heap, args []Value) Value { return h.Make(List, h.Items(args[0])) }},
	"pop":        {1, 3, "Mcs", nil, (*Heap).popItem, (*Heap).popKey},
	"popitem":    {1, 1, "M", aTuple, nil, (*Heap).popFirst},
	"remove":     {2, 2, "Mc", nil, func(h *Heap, args []Value) Value { h.Remove(args[0], args[1]); return None }, nil},
	"setdefault": {2, 3, "Mrs", nil, nil, (*Heap).setDefault},
	"update":     {1, 2, "mr", nil, nil, (*Heap).updateWith},
	"values":     {1, 1, "r", aList, nil, (*Heap).values},
}

// Method returns the method of this name for any receiver. The keywords are those of its last arguments, for a string.
func Method(name string, keywords []string) *Builtin {
	m, isOfContainers := methods[name]
	if !isOfContainers {
		m = method{least: 1, most: Many, roles: "r"}
	}
	ofString, _ := starlark.String("").Attr(name)
	return &Builtin{
		Name: name, Least: m.least, Most: m.most, Roles: m.roles, Gives: m.gives, IsSlow: ofString != nil,
		IsFresh: !isOfContainers || slices.Equal(m.gives, aList),
		Run: func(h *Heap, args []Value) Value {
			switch kind := h.Kind(args[0]); {
			case kind == List && m.list != nil && keywords == nil:
				return m.list(h, args)
			case kind == Dict && m.dict != nil && keywords == nil:
				return m.dict(h, args)
			case kind == String && ofString != nil:
				return h.borrowed(checked(starlark.String(h.Text(args[0])).Attr(name)), args[0], args[1:], keywords)
			case kind == List && m.list != nil, kind == Dict && m.dict != nil:
				Fail(".%s() takes no argument by name", name)
			}
			Fail("%s has no method .%s()%s", h.Describe(args[0]), name, script.MethodHint(h.Kind(args[0]).String(), name))
			return None
		},
	}
}

func (h *Heap) clear(args []Value) Value {
	h.cut(args[0], 0, len(h.Contents(args[0])))
	return None
}

func (h *Heap) get(args []Value) Value {
	items := h.Contents(args[0])
	if at := h.find(items, h.Key(args[1])); at >= 0 {
		return items[at+1]
	}
	return optional(args, 2, None)
}

func (h *Heap) indexOf(args []Value) Value {
	items := h.Contents(args[0])
	from := h.end(optional(args, 2, None), len(items), 0, 0, len(items))
	at := h.position(items[from:h.end(optional(args, 3, None), len(items), len(items), from, len(items))], args[1])
	if at < 0 {
		Fail("%s is not in the list", h.Repr(args[1]))
	}
	return Small(from + at)
}

func (h *Heap) insertAt(args []Value) Value {
	length := h.Len(args[0])
	h.integer(args[1], "an index")
	h.insert(args[0], h.end(args[1], length, 0, 0, length), args[2])
	return None
}

func (h *Heap) pairs(args []Value) Value {
	pairs := h.room(h.Len(args[0]))
	for entry := range slices.Chunk(h.Contents(args[0]), 2) {
		pairs = append(pairs, h.Make(Tuple, entry))
	}
	return h.adopt(List, pairs)
}

func (h *Heap) values(args []Value) Value {
	items := h.Contents(args[0])
	return h.Make(List, strided(items, 1, len(items), 2))
}

func (h *Heap) popItem(args []Value) Value {
	if len(args) > 2 {
		Fail("pop() is given too many arguments")
	}
	if h.Len(args[0]) == 0 {
		Fail("the list is empty, so there is nothing to pop")
	}
	at := h.place(args[0], optional(args, 1, Small(-1)))
	item := h.Contents(args[0])[at]
	h.cut(args[0], at, at+1)
	return item
}

func (h *Heap) popKey(args []Value) Value {
	if len(args) < 2 {
		Fail("pop() needs the key to take out of the dict")
	}
	at := h.find(h.Contents(args[0]), h.Key(args[1]))
	if at < 0 && len(args) == 3 {
		return args[2]
	}
	item := h.Index(args[0], args[1])
	h.cut(args[0], at, at+2)
	return item
}

func (h *Heap) popFirst(args []Value) Value {
	if h.Len(args[0]) == 0 {
		Fail("the dict is empty, so there is nothing to pop")
	}
	pair := h.Make(Tuple, h.Contents(args[0])[:2])
	h.cut(args[0], 0, 2)
	return pair
}

func (h *Heap) setDefault(args []Value) Value {
	if h.find(h.Contents(args[0]), h.Key(args[1])) < 0 {
		h.SetIndex(args[0], args[1], optional(args, 2, None))
	}
	return h.Index(args[0], args[1])
}

func (h *Heap) updateWith(args []Value) Value {
	for _, source := range args[1:] {
		h.update(args[0], source)
	}
	return None
}
