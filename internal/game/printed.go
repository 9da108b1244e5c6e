package game

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/shown"
)

// printed is a game as its lines show it. A state is the length of a moment, the moment, and then the lines that
// one print has yet to show. An alias has in their place a line end and the number of a move from that moment.
type printed struct {
	*reader
	starts []machine.Start
	places map[*code.Instruction]string
}

// Printed returns the game as a process that shows the lines of its trace. Its choices stay open.
func (g *Game) Printed() (shown.Process, error) {
	p, err := g.program(code.Request{Prints: true})
	if err != nil {
		return nil, err
	}
	begun, err := g.beginIn(p)
	if err != nil {
		return nil, err
	}
	r := newReader(p)
	r.walker.Describes, r.walker.Glances = true, true
	return &printed{r, begun.starts, map[*code.Instruction]string{}}, nil
}

func stateOf(moment machine.Moment, unshown string) shown.State {
	state := binary.AppendUvarint(make([]byte, 0, 64), uint64(len(moment)))
	for _, v := range moment {
		state = binary.LittleEndian.AppendUint32(state, uint32(v))
	}
	return shown.State(append(state, unshown...))
}

func momentOf(state shown.State) (moment machine.Moment, unshown string) {
	data := []byte(state)
	length, at := binary.Uvarint(data)
	moment = make(machine.Moment, length)
	for i := range moment {
		moment[i], at = heap.Value(binary.LittleEndian.Uint32(data[at:])), at+4
	}
	return moment, string(state[at:])
}

// A branch is a move whose moment is not yet packed.
type branch struct {
	shown.Move
	moment machine.Moment
	text   string // that it prints, in any number of lines
	// number is that of a move from the moment, if only its line is known yet.
	number int
}

func (p *printed) Step(from shown.State) (step shown.Step, err error) {
	var branches []branch
	if from == "" {
		branches = p.opening()
	} else if moment, unshown := momentOf(from); strings.HasPrefix(unshown, "\n") {
		number, _ := strconv.Atoi(unshown[1:]) // as toNextEvent wrote it
		whole, err := p.wholeMove(branch{moment: moment, number: number})
		return shown.Step{Moves: []shown.Move{{To: whole.To, Chance: 1}}}, err
	} else if unshown != "" {
		branches = []branch{{Move: shown.Move{Chance: 1}, moment: moment, text: unshown}}
	} else if in := p.program.Place(moment); in.Op == code.Stop {
		return shown.Step{Outcome: p.program.Text(p.program.Value(moment, in.Args[0]))}, nil
	} else {
		step.IsChoice = in.Op == code.Choose
		if branches, err = p.branches(moment, 1); err != nil {
			return step, err
		}
	}
	step.Moves = make([]shown.Move, len(branches))
	for i := 0; i < len(branches) && err == nil; i++ {
		step.Moves[i], err = p.toNextEvent(branches[i])
	}
	return step, err
}

func (p *printed) opening() (branches []branch) {
	total := new(big.Rat)
	for _, start := range p.starts {
		total.Add(total, start.Weight.Rat())
	}
	for _, start := range p.starts {
		chance, _ := new(big.Rat).Quo(start.Weight.Rat(), total).Float64()
		branches = append(branches, branch{Move: shown.Move{Chance: chance}, moment: start.Moment})
	}
	return branches
}

// branches takes all the stages of a roll that explodes as one, until no run will ever see the next.
func (p *printed) branches(from machine.Moment, chance float64) (branches []branch, err error) {
	const neverSeen = 1e-20
	in := p.program.Place(from)
	var exploding branch
	var number int
	for move := range p.walker.Moves(from) {
		if number++; move.Err != nil {
			return nil, move.Err
		}
		b := branch{Move: shown.Move{Chance: chance * move.Chance.Float64()}, moment: slices.Clone(move.To)}
		if move.HasLine {
			b.text = move.Line
		}
		if move.To == nil {
			b.moment, b.number = from, number
		}
		if move.Event != "" && !move.IsFree {
			b.Events = []shown.Event{{Place: p.placeOf(in), Result: verbs[in.Op] + " gave " + move.Event}}
		}
		if move.Event == "" && in.Op.IsEvent() && move.To != nil && p.program.IsExploding(move.To) {
			exploding = b
		} else {
			branches = append(branches, b)
		}
	}
	if exploding.Chance > neverSeen {
		later, err := p.branches(exploding.moment, exploding.Chance)
		return append(branches, later...), err
	}
	return branches, nil
}

var verbs = [...]string{code.Roll: "roll", code.Rolls: "rolls", code.Chance: "chance", code.Pick: "pick", code.Draw: "draw"}

// toNextEvent goes on while nothing is random and no line is printed, which saves states.
func (p *printed) toNextEvent(b branch) (shown.Move, error) {
	const mostSteps = 64
	for steps := 0; ; steps++ {
		for b.Key == "" && b.text != "" {
			b.Line, b.text, _ = strings.Cut(strings.ReplaceAll(b.text, "\r", "\n"), "\n")
			b.Key = shown.Key(b.Line)
		}
		if b.number > 0 && b.Key == "" {
			return p.wholeMove(b)
		} else if b.number > 0 {
			b.To, b.IsAlias = stateOf(b.moment, "\n"+strconv.Itoa(b.number)), true
			return b.Move, nil
		}
		if op := p.program.Place(b.moment).Op; b.Key != "" || op.IsEvent() || op == code.Stop || steps == mostSteps {
			break
		}
		next, err := p.branches(b.moment, 1)
		if err != nil {
			return b.Move, err
		}
		b.moment, b.text = next[0].moment, next[0].text
	}
	b.To = stateOf(b.moment, strings.TrimLeft(b.text, "\n"))
	return b.Move, nil
}

// wholeMove makes a move that was only glanced at.
func (p *printed) wholeMove(b branch) (shown.Move, error) {
	p.walker.Glances, p.walker.Only = false, b.number
	defer func() { p.walker.Glances, p.walker.Only = true, 0 }()
	whole, err := p.branches(b.moment, 1)
	if err != nil {
		return b.Move, err
	}
	b.moment, b.text, b.number = whole[0].moment, whole[0].text, 0
	return p.toNextEvent(b)
}

func (p *printed) Bytes() int64 { return p.program.Bytes() }

func (p *printed) placeOf(in *code.Instruction) string {
	if p.places[in] == "" {
		p.places[in] = fmt.Sprintf("line %d", max(in.At.Line, 1))
	}
	return p.places[in]
}

func (p *printed) Name(state shown.State) string {
	if state == "" {
		return "the start"
	}
	moment, _ := momentOf(state)
	if p.program.Place(moment).Op == code.Stop {
		return "the end"
	}
	return p.name(moment)
}

func (p *printed) Place(state shown.State) string {
	if state == "" {
		if start, err := p.Step(state); err == nil {
			state = start.Moves[0].To
		}
	}
	place, _, _ := strings.Cut(p.Name(state), ":")
	return place
}
