package rulefile

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"fates/model/input"
)

// Setting reads the value of --set key=value as a node. A value in brackets or
// braces is YAML; any other is one Scalar, commas and all.
func Setting(key, value string) (*Node, error) {
	reader := reader{file: "--set " + key + "=" + value}
	if !utf8.ValidString(key) || !utf8.ValidString(value) {
		return nil, reader.at(0).Errorf("the text is not valid UTF-8")
	}
	value = strings.TrimSpace(value)
	if strings.IndexAny(value, `[{"'`) == 0 {
		return reader.parse(value)
	}
	return &Node{Kind: Scalar, At: reader.at(0), Text: unquote(value)}, nil
}

// Set returns a copy of the tree in which the dotted key, such as sides.Mage.ac,
// has this value. Missing keys are made, and list items are numbered from 1.
func (n *Node) Set(key, value string) (*Node, error) {
	leaf, err := Setting(key, value)
	if err != nil {
		return nil, err
	}
	return n.With(strings.Split(key, "."), leaf)
}

// With returns a copy of the tree with leaf at the end of the path.
func (n *Node) With(path []string, leaf *Node) (*Node, error) {
	if len(path) == 0 {
		placed := *leaf
		placed.Key = n.Key
		return &placed, nil
	}
	if len(path) > maxDepth {
		return nil, leaf.At.Errorf("nesting is past the limit of %d levels", maxDepth)
	}
	changed := *n
	changed.Items = slices.Clone(n.Items)
	index, used := n.find(path)
	if index < 0 {
		switch {
		case n.Kind == List:
			return nil, leaf.At.Errorf("%s is a list; choose an item by its number, from 1 to %d", n.Key, len(n.Items))
		case n.Kind == Scalar:
			return nil, leaf.At.Errorf("%s is a single value, and has no %q", n.Key, path[0])
		case input.Fold(path[0]) == "":
			return nil, leaf.At.Errorf("a part of the key is missing")
		}
		index, used = len(n.Items), 1
		changed.Kind = Map
		changed.Items = append(changed.Items, &Node{Key: strings.TrimSpace(path[0]), At: leaf.At})
	}
	var err error
	changed.Items[index], err = changed.Items[index].With(path[used:], leaf)
	return &changed, err
}

// find returns the item that the path starts with, and how many of the path's
// parts name it: more than one if its name has a dot. The index is -1 for none.
func (n *Node) find(path []string) (index, used int) {
	if n.Kind == List {
		if number, err := strconv.Atoi(path[0]); err == nil && number >= 1 && number <= len(n.Items) {
			return number - 1, 1
		}
		return -1, 0
	}
	for used = 1; used <= len(path); used++ {
		if entry := n.Get(strings.Join(path[:used], ".")); entry != nil {
			return slices.Index(n.Items, entry), used
		}
	}
	return -1, 0
}
