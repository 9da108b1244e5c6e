package script

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

var methodsOf = map[string]func() []string{
	"list":   new(starlark.List).AttrNames,
	"dict":   new(starlark.Dict).AttrNames,
	"string": starlark.String("").AttrNames,
}

// foreignMethods has the advice for a method of any type, or for type.method.
var foreignMethods = map[string]string{
	"sort":        "write things = sorted(things)",
	"reverse":     "write things = reversed(things)",
	"copy":        "write list(things) or dict(things)",
	"push":        "write things.append(x)",
	"add":         "write things.append(x)",
	"length":      "write len(things)",
	"size":        "write len(things)",
	"contains":    "write x in things",
	"has_key":     "write key in things",
	"shuffle":     "leave the pile in order, and take each card with draw(pile)",
	"list.copy":   "write list(things)",
	"dict.copy":   "write dict(things)",
	"list.count":  "write len([x for x in things if x == wanted])",
	"tuple.count": "write len([x for x in things if x == wanted])",
	"tuple.index": "write list(things).index(x)",
	"list.join":   `write ", ".join(things)`,
	"dict.remove": "write things.pop(key)",
	"dict.append": "write things[key] = value",
}

func isMethod(name string) bool {
	for _, methods := range methodsOf {
		if slices.Contains(methods(), name) {
			return true
		}
	}
	return false
}

// MethodHint ends a message about a method that a type lacks, such as "list" and "sort". It starts with "; ", or is empty.
func MethodHint(typeName, method string) string {
	if advice := cmp.Or(foreignMethods[typeName+"."+method], foreignMethods[method]); advice != "" {
		return "; " + advice
	}
	methods := methodsOf[typeName]
	switch {
	case typeName == "tuple":
		return "; a tuple never changes, so use a list in square brackets"
	case methods == nil:
		return ""
	case typeName == "dict":
		return cmp.Or(nearHint(method, methods()), `; an entry is written things["`+method+`"]`)
	}
	return cmp.Or(nearHint(method, methods()), "; it has "+strings.Join(methods(), ", "))
}
