// Package code compiles a game file to instructions for a register machine, and works out what a state must hold.
//
// Starlark has no recursion, so every call is inlined and every variable is one register. A moment of
// a run is then an instruction and the registers that are live before it.
package code

import (
	"go.starlark.net/syntax"

	"fates/internal/game/heap"
	"fates/internal/game/script"
)

// Register holds a variable, a constant or a part of an expression.
type Register int32

// NoRegister is an operand that is not there. It holds None.
const NoRegister Register = 0

// Op is what an Instruction does.
type Op uint8

// The ops. Each names the fields that it uses; A is the result.
const (
	Move     Op = iota // A = B
	Check              // B, the variable Name, has been assigned
	Binary             // A = B Operator C
	Update             // A = B Operator C, which changes B itself if that is a list or a dict
	Unary              // A = Operator B
	Index              // A = B[C]
	SetIndex           // Args[0][Args[1]] = Args[2]
	Call               // A = Builtin(Args)
	Unpack             // Results = B
	Jump               // to Target
	Branch             // to Target if the truth of B is When
	Iterate            // A = B, for a loop
	Next               // A = item C of B, and C grows by 1; or to Target
	Head               // a round of a loop begins
	Print              // Args, joined by B
	Earn               // the tally Name, which is the reward Target if that is not negative, has Operator B applied
	Try                // up to Target, a fault only makes A a Failure
	Stop               // the run has ended with Args: its outcome, and then what was asked
	Pause              // a run whose phase is A may have to wait for a turn, before the next instruction tests the counter B

	// The events give A from Args. A roll that explodes keeps in C how far it has come.
	Roll
	Rolls
	Chance
	Pick
	Draw
	Choose
)

// IsEvent reports whether the run can go several ways from an op.
func (op Op) IsEvent() bool { return op >= Roll }

// Instruction is one step of a Program.
type Instruction struct {
	Op       Op
	Operator syntax.Token
	When     bool
	// IsSpread says that the last of Args is a list of more of them.
	IsSpread bool
	// IsPrivate says that what it changes is held by no other register.
	IsPrivate bool
	// Site is the line of a Choose or, in a function, that of the outermost call.
	Site int32
	// IsApart asks that an Earn be all that its state earns.
	IsApart bool
	// isQuiet is for what only serves a print, and isLast for a Move from a register that is not read again.
	isQuiet, isLast bool
	// isWhile marks the Jump back of a while loop, and the Head of a loop that has an event.
	isWhile, hasEvent bool

	A, B, C Register
	Target  int32
	// Origin is its place before Analyse drops any, which does not depend on Watched, Prints or Heads.
	Origin  int32
	Builtin *heap.Builtin
	Args    []Register
	Results []Register
	// Loops are those that must not be going over what it changes.
	Loops []Loop
	// Idle is set on a Branch or a Next that decides nothing that matters.
	Idle *Region
	Name string
	At   syntax.Position
}

// Loop is a for loop under way. Its Alias holds what Source did when it began.
type Loop struct{ Alias, Source Register }

// Region is some instructions that can be passed over, if what they write is forgotten.
type Region struct {
	End    int32
	Writes []Register
	// IsQuiet says that it is passed over even where its test is known.
	IsQuiet bool
}

// Level says how much of a register matters to the rest of a run.
type Level uint8

// The levels, each of which includes those before.
const (
	Unused Level = iota
	// Used is read, but only on the way to values that do not matter. It may be forgotten.
	Used
	// Bound matters for whether it has been assigned.
	Bound
	// Shaped is a container whose keys or length matter, but not its items.
	Shaped
	Whole
)

// Use is the Level of a register.
type Use struct {
	Register Register
	Level    Level
}

// Request is what a Program must keep beside the outcome.
type Request struct {
	// Asked are expressions to work out when a run ends.
	Asked []string
	// Earned are the tallies that are rewards, in order. Those in Apart have a state for each amount.
	Earned, Apart []string
	// Ceilings stop some tallies that never fall.
	Ceilings map[string]int
	// Watched are variables that are live everywhere.
	Watched []string
	// Prints keeps each print, and Heads the Head of each loop with an event.
	Prints, Heads bool
	// Tallies are compiled alike whether or not they are Earned or have Ceilings. Programs
	// that list the same ones have the same registers and origins, up to what is Asked.
	Tallies []string
	// Weighed are those of the Tallies whose amounts stay live, as if they were Earned.
	Weighed []string
}

// Program is a compiled game.
type Program struct {
	Script  *script.Script
	Request Request
	Code    []Instruction
	// Registers has their first values, and Names the names of those that are variables.
	Registers []heap.Value
	Names     []string
	// Variables are those of the top level, in the order of the file.
	Variables []Register
	// Begin is where the preamble ends: the statements that are the same in every run.
	Begin int32
	// Endings are the outcomes that the file names. With HasComputedEnding it may have others.
	Endings           []string
	HasComputedEnding bool
	HasPrint          bool

	// The rest is set by Analyse.

	// Live has the uses before each instruction, in the order of their registers.
	Live [][]Use
	// Tallies has the facts about each of Request.Earned.
	Tallies []Tally
	// Counters are the variables that a while loop does arithmetic on.
	Counters []Register
	// Loops says that a while loop has an event, and Explodes that a roll may have no last total.
	Loops, Explodes bool
	// MayChoose is false if the rules keep every run from a choice.
	MayChoose bool
}

// Tally is what is known of a variable that is only added to.
type Tally struct {
	// IsRead says that its value matters somewhere, and IsNumber that it holds a number.
	IsRead, IsNumber bool
	// Rises says that no amount is negative, and Counts that each is 0 or 1.
	Rises, Counts bool
}

// Variable returns the register of a top-level variable, or NoRegister.
func (p *Program) Variable(name string) Register {
	for _, register := range p.Variables {
		if p.Names[register] == name {
			return register
		}
	}
	return NoRegister
}

// Has reports whether some instruction has this op.
func (p *Program) Has(op Op) bool {
	for i := range p.Code {
		if p.Code[i].Op == op {
			return true
		}
	}
	return false
}

// writes lists the registers that an instruction may assign.
func (in *Instruction) writes() []Register {
	switch {
	case in.Op == Unpack:
		return in.Results
	case in.Op == Next, in.Op.IsEvent() && in.C != NoRegister:
		return []Register{in.A, in.C}
	case in.A == NoRegister:
		return nil
	}
	return []Register{in.A}
}

// changes returns the register whose list or dict an instruction may change, or NoRegister.
func (in *Instruction) changes() Register {
	switch {
	case in.Op == Update:
		return in.B
	case in.Op == SetIndex, in.Op == Draw, in.Op == Call && in.Builtin.Mutates():
		return in.Args[0]
	}
	return NoRegister
}

func (in *Instruction) jumps() bool {
	return in.Op == Jump || in.Op == Branch || in.Op == Next || in.Op == Try
}
