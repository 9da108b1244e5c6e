// Package syntax scans and parses PRISM models and properties. It knows the
// grammar only: names and types are the resolver's business.
package syntax

// Op says what an expression is.
type Op uint8

// The operators and functions, then the leaves, then what only properties have.
const (
	Not Op = iota
	And
	Or
	Iff
	Implies
	Choose // a ? b : c
	Equal
	Unequal
	Less
	AtMost
	Greater
	AtLeast
	Negate
	Add
	Subtract
	Multiply
	Divide
	Pow
	Min
	Max
	Floor
	Ceil
	Round
	Mod
	Log

	Number // Text is the literal
	Truth  // Text is "true" or "false"
	Name   // Text is a constant, formula or variable
	Quoted // Text is a label, or the name of a property

	Measured // a P, R or T operator: see Query
	Filter   // Text is the operator; Args are the property and the states
	Refused  // valid PRISM that we lack; Text says what
)

var spellings = [...]string{
	"!", "&", "|", "<=>", "=>", "? :", "=", "!=", "<", "<=", ">", ">=", "-", "+", "-", "*", "/",
	"pow", "min", "max", "floor", "ceil", "round", "mod", "log",
}

// String spells an operator or function.
func (op Op) String() string {
	if int(op) < len(spellings) {
		return spellings[op]
	}
	return "value"
}

// Expr is an expression. And, Or, Min and Max take any number of Args.
// The call of a function has its name as Text, which tells pow from ^.
type Expr struct {
	Op    Op
	At    Pos
	Text  string
	Args  []*Expr
	Query *Query
}

// Query is the inside of a P, R or T operator.
type Query struct {
	Operator  byte   // 'P', 'R', 'S' or 'T'
	Extreme   string // "min" or "max", if it has one
	Structure *Expr  // R{...}; nil for the first
	Relation  Op     // with Threshold
	Threshold *Expr  // nil for =?
	Path      Path
}

// Path is one temporal operator with its operands and step bounds.
type Path struct {
	At          Pos
	Operator    byte // one of F G X U W R, C or I in a reward, or S for the long run
	Left, Right *Expr
	From, To    Bound
	Negated     bool
}

// Bound is one end of a span of steps. Steps is nil if there is none.
type Bound struct {
	Steps  *Expr
	Strict bool
}

// Ident is a name where it was written.
type Ident struct {
	Name string
	At   Pos
}

// ModelType is the keyword that a model has.
type ModelType uint8

// A model that is Untyped is an MDP too.
const (
	Untyped ModelType = iota
	DTMC
	MDP
)

// File is a model or a property file.
type File struct {
	Type       ModelType
	Constants  []Constant
	Formulas   []Definition
	Labels     []Definition
	Globals    []Variable
	Modules    []*Module
	Rewards    []Rewards
	Systems    []System
	Init       *Expr
	InitAt     Pos
	Properties []Property
}

// Constant is a const declaration. Value is nil if it is open.
type Constant struct {
	Ident
	Type  string // "int", "double" or "bool"
	Value *Expr
}

// Definition is a formula or a label.
type Definition struct {
	Ident
	Value *Expr
}

// Variable is a declaration. Low and High are nil for a bool and a plain int.
type Variable struct {
	Ident
	IsBool          bool
	Low, High, Init *Expr
}

// Module has either a body, or a Base and its Renamings.
type Module struct {
	Ident
	Variables []Variable
	Commands  []Command
	Base      Ident
	Renamings [][2]Ident
}

// Command is a guarded command. Action is empty for [].
type Command struct {
	At Pos
	// Line is that of At, and Before counts the commands that start earlier on it.
	Line, Before int32
	Action       string
	Guard        *Expr
	Branches     []Branch
}

// Branch is one update. Chance is nil where it is the only one.
type Branch struct {
	Chance      *Expr
	Assignments []Definition
}

// Rewards is a reward structure, whose Name may be empty.
type Rewards struct {
	Ident
	Items []RewardItem
}

// RewardItem is a state reward, or if OnAction a transition reward.
type RewardItem struct {
	OnAction      bool
	Action        Ident
	Guard, Amount *Expr
}

// Property is one property, with its name if it has one and its text as typed.
type Property struct {
	Definition
	Text string
}
