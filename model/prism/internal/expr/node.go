// Package expr holds typed PRISM expressions. It folds their constants,
// compiles them to functions of a packed state, and bounds them over ranges.
package expr

import (
	"math/bits"
	"slices"

	"fates/internal/pack"
	"fates/model"
	"fates/model/prism/internal/syntax"
)

// maxSize limits an expression with its formulas written out, which can double
// at every formula.
const maxSize = 2_000_000

// Type is the type of an expression. PRISM's double is an exact Real here.
type Type uint8

// The types.
const (
	Bool Type = iota
	Int
	Real
)

func (t Type) String() string { return [...]string{"a bool", "an int", "a double"}[t] }

// Variable is a state variable and its place in a packed state, which holds its
// value less Low. A bool is 0 or 1.
type Variable struct {
	Name      string
	Type      Type
	Low, High int64
	Index     int // among the model's variables
	pack.Field
}

// Get reads the variable.
func (v *Variable) Get(state model.State) int64 { return int64(v.Field.Get(state)) + v.Low }

// Bits is the variable's width in a packed state.
func (v *Variable) Bits() uint { return uint(bits.Len64(v.Mask)) }

// Set writes a value that is within range.
func (v *Variable) Set(state model.State, value int64) {
	v.Clear(state)
	v.Add(state, int(value-v.Low))
}

// Mark sets all the variable's bits.
func (v *Variable) Mark(bits model.State) { bits[v.Word] |= v.Mask << v.Shift }

// Node is a typed expression. Nodes do not change, and may be shared.
type Node struct {
	Op   syntax.Op
	Type Type
	At   syntax.Pos
	Args []*Node

	size, depth int32
	readsState  bool
	value       Number                  // of a syntax.Number; a bool is 0 or 1
	variable    *Variable               // of a syntax.Name
	external    func(model.State) int64 // of a syntax.Quoted
}

// Constant returns a value of the given type.
func Constant(at syntax.Pos, kind Type, value Number) *Node {
	return &Node{Op: syntax.Number, Type: kind, At: at, value: value, size: 1}
}

// Truth returns true or false.
func Truth(at syntax.Pos, holds bool) *Node { return Constant(at, Bool, Whole(Bit(holds))) }

// Bit is 1 for true and 0 for false.
func Bit(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// Read returns the value of a variable.
func Read(at syntax.Pos, variable *Variable) *Node {
	return &Node{Op: syntax.Name, Type: variable.Type, At: at, variable: variable, size: 1, readsState: true}
}

// External returns a bool or an int that is computed elsewhere.
func External(kind Type, value func(model.State) int64) *Node {
	return &Node{Op: syntax.Quoted, Type: kind, external: value, size: 1, readsState: true}
}

// AsReal gives an int expression the type of a double.
func AsReal(n *Node) *Node {
	if n.Type == Real {
		return n
	}
	return Apply(syntax.Multiply, n.At, n, Constant(n.At, Real, Whole(1)))
}

// IsConstant reports whether the node has been folded to a value.
func (n *Node) IsConstant() bool { return n.Op == syntax.Number }

// Is reports whether the node is the given truth value.
func (n *Node) Is(holds bool) bool { return n.IsConstant() && n.value.is(0) != holds }

// ReadsState reports whether the value depends on the state.
func (n *Node) ReadsState() bool { return n.readsState }

// Size counts the node's operators and leaves, with formulas written out.
func (n *Node) Size() int { return int(n.size) }

// Cost is what making the node took, in units of an operand.
func (n *Node) Cost() int {
	const operator, failedFold = 3, 200
	switch {
	case n.readsState:
		return operator
	case !n.IsConstant() || n.value.IsFormula():
		return failedFold
	case n.value.large == nil:
		return 0
	}
	words := bitsOf(n.value.Rat()) / 64
	return words + words*words/16 // reducing a fraction is quadratic
}

// Variables yields each variable that the node reads, as often as it does.
func (n *Node) Variables(yield func(*Variable) bool) { n.eachVariable(yield) }

func (n *Node) eachVariable(yield func(*Variable) bool) bool {
	if n.variable != nil {
		return yield(n.variable)
	}
	for _, arg := range n.Args {
		if arg.readsState && !arg.eachVariable(yield) {
			return false
		}
	}
	return true
}

// OnlyVariable returns the variable that the node reads, if it reads just one.
func (n *Node) OnlyVariable() *Variable {
	var only *Variable
	for variable := range n.Variables {
		if only != nil && only != variable {
			return nil
		}
		only = variable
	}
	return only
}

// Conjuncts lists the parts of a condition that must all hold.
func (n *Node) Conjuncts() []*Node {
	if n.Op != syntax.And {
		return []*Node{n}
	}
	var parts []*Node
	for _, arg := range n.Args {
		parts = append(parts, arg.Conjuncts()...)
	}
	return parts
}

// Equality recognises variable = constant, in either order.
func (n *Node) Equality() (variable *Variable, value int64, ok bool) {
	if n.Op != syntax.Equal {
		return nil, 0, false
	}
	left, right := n.Args[0], n.Args[1]
	if left.IsConstant() {
		left, right = right, left
	}
	if left.variable == nil || !right.IsConstant() || right.Type == Real {
		return nil, 0, false
	}
	value, _ = right.value.floor()
	return left.variable, value, true
}

// SameAs reports whether two nodes are written alike, once their constants are folded.
func (n *Node) SameAs(other *Node) bool {
	if n.IsConstant() && other.IsConstant() {
		same := false
		return syntax.Attempt(func() { same = n.value.Cmp(other.value, &n.At) == 0 }) && same
	}
	return n == other || n.Op == other.Op && len(n.Args) > 0 && slices.EqualFunc(n.Args, other.Args, (*Node).SameAs)
}

// CheckSize refuses an expression of too many parts.
func CheckSize(at syntax.Pos, parts int) {
	if parts > maxSize {
		at.Failf("with its formulas written out, this expression is past the limit of %d parts", maxSize)
	}
}

// Apply checks the types of an operator or function, and folds what is constant.
func Apply(op syntax.Op, at syntax.Pos, args ...*Node) *Node {
	types := make([]Type, 0, 4)
	node := &Node{Op: op, At: at, Args: args, size: 1}
	for _, arg := range args {
		types = append(types, arg.Type)
		node.readsState = node.readsState || arg.readsState
		node.depth = max(node.depth, arg.depth+1)
		node.size += arg.size
		CheckSize(at, node.Size())
	}
	if node.depth > syntax.MaxDepth {
		at.Failf("with its formulas written out, this expression is nested deeper than the limit of %d", syntax.MaxDepth)
	}
	node.Type = ResultType(op, at, types)
	return node.folded()
}

// folded leaves a constant that cannot be computed, such as 1/0, as it is: it is
// an error only if a run comes to need it.
func (n *Node) folded() *Node {
	switch {
	case n.Op == syntax.And || n.Op == syntax.Or:
		return n.foldedJunction()
	case n.Op == syntax.Implies && n.Args[0].Is(false):
		return Truth(n.At, true)
	case n.Op == syntax.Choose && n.Args[0].IsConstant():
		chosen := n.Args[2-Bit(n.Args[0].Is(true))]
		if n.Type == Real {
			return AsReal(chosen)
		}
		return chosen
	}
	var value Number
	if slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.IsConstant() }) ||
		!syntax.Attempt(func() { value = n.Real()(nil) }) {
		return n
	}
	constant := Constant(n.At, n.Type, value)
	if value.IsFormula() { // which is as large as what it was folded from
		constant.size, constant.depth = n.size, n.depth
	}
	return constant
}

func (n *Node) foldedJunction() *Node {
	decisive := n.Op == syntax.Or
	var open []*Node
	for _, arg := range n.Args {
		if arg.Is(decisive) {
			return arg
		}
		if !arg.IsConstant() {
			open = append(open, arg)
		}
	}
	switch len(open) {
	case 0:
		return Truth(n.At, !decisive)
	case 1:
		return open[0]
	}
	n.Args = open
	return n
}
