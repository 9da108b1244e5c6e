package script

import (
	"strings"

	"go.starlark.net/syntax"
)

// checkLayout refuses what the parser would misread in silence: it stops at a zero byte, and takes a tab for eight spaces.
func (s *Script) checkLayout(code string) error {
	if at := strings.IndexByte(s.Text, 0); at >= 0 {
		return s.errorAt(at, "the file holds a zero byte; save it as plain text")
	}
	offset, brackets, above, continued := 0, 0, "", false
	for line := range strings.Lines(code) {
		words := strings.TrimLeft(line, " \t")
		if indent := line[:len(line)-len(words)]; brackets <= 0 && !continued && strings.TrimSpace(words) != "" {
			if !strings.HasPrefix(indent, above) && !strings.HasPrefix(above, indent) {
				return s.errorAt(offset+len(indent), "tabs and spaces are mixed, so it is unclear which block this line is in; indent with spaces only")
			}
			above = indent
		}
		for _, letter := range words {
			switch letter {
			case '(', '[', '{':
				brackets++
			case ')', ']', '}':
				brackets--
			}
		}
		offset, continued = offset+len(line), strings.HasSuffix(line, "\\\n")
	}
	return nil
}

const tooDeep = "nesting is past the limit of %d levels (75 of brackets), and each operator of a chain is one; work out a part on a line of its own"

// checkDepth comes before anything else that recurses on the tree.
func (s *Script) checkDepth(tree *syntax.File) (err error) {
	type level struct {
		depth, branches int
		elsePos         syntax.Position // an elif is an if that stands where its parent's else does
	}
	path := []level{{depth: -1}}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if node == nil {
			path = path[:len(path)-1]
			return true
		}
		here := path[len(path)-1]
		if branch, ok := node.(*syntax.IfStmt); ok && branch.If == here.elsePos {
			here.branches++
		} else {
			here.depth++
		}
		if branch, ok := node.(*syntax.IfStmt); ok {
			here.elsePos = branch.ElsePos
		}
		switch {
		case err != nil:
		case here.depth > MaxDepth:
			err = s.Errorf(syntax.Start(node), tooDeep, MaxDepth)
		case here.branches > MaxBranches:
			err = s.Errorf(syntax.Start(node), "the chain of elifs is past the limit of %d; look the case up in a dict", MaxBranches)
		default:
			path = append(path, here)
		}
		return err == nil
	})
	return err
}
