package game

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/prose"
	"fates/model"
	"fates/model/input"
)

// reader looks into the moments of a program, for any goroutine.
type reader struct {
	program *machine.Program
	mutex   sync.Mutex
	walker  *machine.Walker
}

func newReader(p *machine.Program) *reader { return &reader{program: p, walker: p.NewWalker(nil)} }

// variables are those that matter at a moment, with their values as a game would write them. A dict goes entry by entry, if asked.
func (r *reader) variables(moment machine.Moment, byEntry bool) (variables []input.Setting) {
	const longest = 200
	r.mutex.Lock()
	defer r.mutex.Unlock()
	h, value := r.walker.Read(moment)
	for _, slot := range r.program.Slots(moment) {
		name, v := r.program.Names[slot.Register], value(slot.Register)
		switch h.Work = 0; {
		case name == "" || v == heap.Unbound || v == heap.Unknown || h.Kind(v) == heap.Function:
		case byEntry && h.Kind(v) == heap.Dict:
			for entry := range slices.Chunk(h.Contents(v), 2) {
				variables = append(variables, input.Setting{Key: name + "." + strings.Trim(h.Brief(entry[0], longest), `"`), Value: h.Brief(entry[1], longest)})
			}
		default:
			variables = append(variables, input.Setting{Key: name, Value: h.Brief(v, longest)})
		}
	}
	return variables
}

// paused goes on from the top of the file to where a run first stands still, and its variables have their values.
func (r *reader) paused(moment machine.Moment) machine.Moment {
	if machine.IsPause(r.program.Place(moment)) {
		return moment
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for move := range r.walker.Moves(moment) {
		if move.Err == nil {
			return slices.Clone(move.To)
		}
	}
	return moment
}

// item is the one that a for loop is at.
func (r *reader) item(moment machine.Moment, loop *code.Instruction) string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	h, value := r.walker.Read(moment)
	if round := value(loop.C).Int() - 1; round >= 0 && !h.IsVague(value(loop.B)) {
		item, _ := h.Next(value(loop.B), round)
		return h.Brief(item, 40)
	}
	return "none yet"
}

// name is as in "line 7: hp=3, hand=[2, 5]", or is the outcome.
func (r *reader) name(moment machine.Moment) string {
	in := r.program.Place(moment)
	if in.Op == code.Stop {
		return r.program.Text(r.program.Value(moment, in.Args[0]))
	}
	var parts []string
	for _, variable := range r.variables(moment, false) {
		parts = append(parts, variable.Key+"="+variable.Value)
	}
	return strings.TrimSuffix(fmt.Sprintf("line %d: %s", max(in.At.Line, 1), strings.Join(parts, ", ")), ": ")
}

// largest bounds the size of every number in a moment, and the mean size of a roll that is under way.
func (r *reader) largest(moment machine.Moment) float64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.walker.Largest(moment)
}

// growing names the variables that are larger in the later half of a chain's states than in any before. A list
// counts too if it is longer than in the first few, since each item more may multiply the states.
func (t *tracker) growing(part *model.Chain) string {
	p, h := t.program, heap.New(t.program.Table)
	halves := [2][]float64{make([]float64, len(p.Registers)), make([]float64, len(p.Registers))}
	early, late := make([]int, len(p.Registers)), make([]int, len(p.Registers))
	var moment machine.Moment
	var explodes bool
	for state := range part.States() {
		moment = p.Unpack(part.State(state), moment)
		bulks := halves[2*state/part.States()]
		for i, slot := range p.Slots(moment) {
			bulks[slot.Register] = max(bulks[slot.Register], h.Bulk(moment[1+i]))
			if late[slot.Register] = max(late[slot.Register], h.Length(moment[1+i])); state <= part.States()/128 {
				early[slot.Register] = late[slot.Register]
			}
		}
		explodes = explodes || !part.Explored(state) && p.IsExploding(moment)
	}
	var names []string
	for register, name := range p.Names {
		if grows := halves[1][register] > halves[0][register] || late[register] > early[register]; grows && name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if explodes && len(names) == 0 {
		return "a roll that explodes"
	}
	return prose.List(names, "and")
}
