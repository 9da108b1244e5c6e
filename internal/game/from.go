package game

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/machine"
	"fates/internal/game/play"
	"fates/internal/option"
	"fates/internal/prose"
	"fates/model"
)

// seeker looks for the one moment that fits some conditions. It takes a choice
// if one fits, else the start of a round of the outermost loop, else the first event.
type seeker struct {
	*walk
	conditions []condition
	// line, if set, is that of the moment.
	line   string
	reader *reader
	// verdicts remembers, for each condition, whether it holds of a plain value.
	verdicts []map[heap.Value]bool
	// fits are the states of the best rank so far, and best is the best that the program has.
	fits       []int
	rank, best int
	// settled is the state from which no other is expected to fit.
	settled int
}

// from finds where runs start in a program.
func (c *compiled) from(p *machine.Program, texts []string) (*beginning, error) {
	begun, err := c.seek(p, texts)
	if err != nil {
		return nil, option.Errorf("%v: %w", option.From, err)
	}
	return begun, nil
}

func (c *compiled) seek(p *machine.Program, texts []string) (*beginning, error) {
	conditions, err := c.conditions(texts)
	if err != nil {
		return nil, err
	}
	soFar := map[string]total{}
	line := ""
	conditions = slices.DeleteFunc(conditions, func(given condition) bool { // a tally changes no odds, so it can start anywhere
		if given.name == "" {
			line = given.value
			return true
		}
		if value := typedNumber(given.value); c.tally(given.name) != nil && value.Sign() != 0 {
			soFar[given.name] = total{Rat: value}
		}
		return c.tally(given.name) != nil
	})
	request := p.Request
	request.Heads = true
	s := &seeker{conditions: conditions, line: line, rank: math.MaxInt, best: math.MaxInt, settled: math.MaxInt}
	for _, condition := range conditions {
		request.Watched, s.verdicts = append(request.Watched, condition.name), append(s.verdicts, map[heap.Value]bool{})
	}
	watching, err := c.program(request)
	if err != nil {
		return nil, err
	}
	s.walk, s.reader = newWalk(watching, top(watching), c.tallyRegisters()), newReader(watching)
	s.findBest()
	var steered *routes
	chain, stopped := s.search(func(chain *model.Chain, state int) bool {
		if state == steerAfter && s.fits == nil {
			steered = s.steer(chain)
		}
		return steered == nil && s.visit(chain, state)
	})
	if stopped != nil && !model.IsLimit(stopped) || chain == nil {
		return nil, stopped
	}
	stateOf := chain.State
	if steered != nil {
		stateOf = steered.state
	}
	moment, err := s.only(stateOf, chain.States(), stopped)
	if err != nil {
		return nil, err
	}
	begun := &beginning{starts: []machine.Start{{Moment: watching.Translate(moment, p, c.talliesAt(soFar, p)), Weight: machine.Certain}}, soFar: soFar, setsTallies: true}
	switch {
	case s.pins(moment, false):
	case steered != nil:
		begun.warnings = []string{fmt.Sprintf("runs start in the only state that fits among the nearest %d; another may fit too", len(steered.parents))}
	case !chain.Complete():
		begun.warnings = []string{fmt.Sprintf("runs start in the only state that fits among the first %d; a later one may fit too", chain.States())}
	}
	if p == c.plain || c.MayChoose() {
		if steered == nil {
			steered = s.routes(chain)
		}
		_, steps := steered.to(s.fits[0])
		begun.openings, err = c.opening(steps, watching.Place(moment))
	}
	return begun, err
}

// talliesAt gives each tally's register its value so far, or 0, within a program's ceilings.
func (c *compiled) talliesAt(soFar map[string]total, p *machine.Program) map[code.Register]heap.Value {
	h, values := heap.New(p.Table), map[code.Register]heap.Value{}
	for _, name := range c.Tallies() {
		value := cmp.Or(soFar[name].Rat, new(big.Rat))
		if ceiling, has := p.Request.Ceilings[name]; has && value.Cmp(big.NewRat(int64(ceiling), 1)) > 0 {
			value = big.NewRat(int64(ceiling), 1)
		}
		values[p.Variable(name)] = h.Number(value)
	}
	return values
}

// lineWord stands, in a condition, for the line at which runs start.
const lineWord = "line"

func lineOf(in *code.Instruction) string { return fmt.Sprint(cmp.Or(in.Site, in.At.Line)) }

// rankOf is low for a good place to start, and MaxInt for none.
func rankOf(in *code.Instruction) int {
	switch {
	case in.Op == code.Choose:
		return 0
	case in.Op == code.Head:
		return 1 + int(in.Origin)
	case in.Op.IsEvent():
		return math.MaxInt32/2 + int(in.Origin)
	}
	return math.MaxInt
}

func (s *seeker) findBest() {
	for pc := range s.program.Code {
		if in := &s.program.Code[pc]; (s.line == "" || s.line == lineOf(in)) && (in.Op != code.Choose || s.program.MayChoose) {
			s.best = min(s.best, rankOf(in))
		}
	}
}

func (s *seeker) visit(chain *model.Chain, state int) (more bool) {
	const mostFits = 200
	rank := rankOf(s.program.PlaceOf(chain.State(state)))
	if rank > s.rank || rank == math.MaxInt || markOf(chain.State(state)) != 0 {
		return state < s.settled
	}
	moment := s.program.Unpack(chain.State(state), nil)
	if !s.isFit(moment) {
		return state < s.settled
	}
	if rank < s.rank {
		s.fits, s.rank, s.settled = nil, rank, math.MaxInt
	}
	// Once the answer is clear but for a rare second way to the same variables, a little more is enough.
	if s.fits = append(s.fits, state); rank == s.best && (len(s.fits) > 1 || s.pins(moment, false)) {
		s.settled = min(s.settled, state+state/2+10_000)
	} else if s.pins(moment, true) {
		s.settled = min(s.settled, 2*state+200_000)
	}
	return state < s.settled && (rank > s.best || len(s.fits) < mostFits)
}

func (s *seeker) isFit(moment machine.Moment) bool {
	return (s.line == "" || s.line == lineOf(s.program.Place(moment))) && !s.program.IsExploding(moment) && s.allHold(moment)
}

func (s *seeker) allHold(moment machine.Moment) bool {
	var deep []*condition
	for i := range s.conditions {
		condition := &s.conditions[i]
		v := s.program.Value(moment, condition.register)
		holds, known := s.verdicts[i][v]
		if !known && v.IsPlain() {
			h, _ := s.reader.walker.Read(moment)
			holds = condition.holds(h, v)
			s.verdicts[i][v] = holds
		}
		if !v.IsPlain() {
			deep = append(deep, condition)
		} else if !holds {
			return false
		}
	}
	h, value := s.reader.walker.Read(moment)
	return !slices.ContainsFunc(deep, func(c *condition) bool { return !c.holds(h, value(c.register)) })
}

// pins reports whether the conditions name all that a moment holds, but for the arguments of its event. They may name some items of a variable, if inPart.
func (s *seeker) pins(moment machine.Moment, inPart bool) bool {
	return s.unpinned(moment, inPart) == nil
}

func (s *seeker) unpinned(moment machine.Moment, inPart bool) (registers []code.Register) {
	for _, slot := range s.program.Slots(moment) {
		isArgument := s.program.Names[slot.Register] == "" && slices.Contains(s.program.Place(moment).Args, slot.Register)
		if !isArgument && !slices.Contains(s.zeros, slot.Register) &&
			!slices.ContainsFunc(s.conditions, func(c condition) bool { return c.register == slot.Register && (inPart || len(c.keys) == 0) }) {
			registers = append(registers, slot.Register)
		}
	}
	return registers
}

// only returns the moment that fits, if there is just one.
func (s *seeker) only(stateOf func(int) model.State, searched int, stopped error) (machine.Moment, error) {
	var moments []machine.Moment
	for _, state := range s.fits {
		moments = append(moments, s.program.Unpack(stateOf(state), nil))
	}
	var texts []string
	for _, condition := range s.conditions {
		texts = append(texts, condition.text)
	}
	if s.line != "" {
		texts = append(texts, lineWord+"="+s.line)
	}
	switch asked := cmp.Or(prose.List(texts, "and"), "those tallies"); {
	case len(moments) == 1:
		return moments[0], nil
	case len(moments) > 1:
		return nil, fmt.Errorf("several states have %s; they differ in %s", asked, prose.List(s.differences(moments), "and"))
	case stopped != nil:
		return nil, &model.LimitError{Cause: fmt.Sprintf("none of the first %d states has %s, and the search goes no further", searched, asked)}
	default:
		return nil, errors.New("no run comes to a roll, a choice or a round of a loop with " + asked)
	}
}

// differences names what tells some moments apart, with a few of its values.
func (s *seeker) differences(moments []machine.Moment) (differences []string) {
	const most = 4
	var names []string
	values := map[string][]string{}
	note := func(name, value string) {
		if values[name] == nil {
			names = append(names, name)
		}
		if len(values[name]) <= most && !slices.Contains(values[name], value) {
			values[name] = append(values[name], value)
		}
	}
	for _, moment := range moments {
		note(lineWord, lineOf(s.program.Place(moment)))
		for _, variable := range s.reader.variables(moment, true) {
			note(variable.Key, variable.Value)
		}
		for _, in := range s.program.Code {
			if in.Op == code.Next && s.program.Value(moment, in.C).IsSmall() && s.program.Value(moment, in.A) == heap.Unknown {
				note(fmt.Sprintf("%s of the loop at line %d", cmp.Or(s.program.Names[in.A], "the item"), in.At.Line), s.reader.item(moment, &in))
			}
		}
	}
	for _, name := range names {
		if shown := values[name]; len(shown) > 1 {
			if len(shown) > most {
				shown[most] = "..."
			}
			differences = append(differences, name+" ("+strings.Join(shown, ", ")+")")
		}
	}
	if count := len(differences); count > 2*most {
		differences = append(differences[:2*most], fmt.Sprintf("%d more", count-2*most))
	}
	if differences == nil {
		return []string{"the part of a line that is already worked out"}
	}
	return differences
}

// opening takes the same events again with the prints kept, to count the lines that come before the start.
func (c *compiled) opening(steps []step, start *code.Instruction) ([]play.Opening, error) {
	p, err := c.program(code.Request{Earned: c.Tallies(), Prints: true, Heads: true})
	if err != nil {
		return nil, err
	}
	opening, events, rounds := play.Opening{Weight: big.NewRat(1, 1)}, []string{}, 0
	for _, step := range steps {
		if step.Event != "" {
			events, rounds = append(events, step.Event), 0
		} else if step.from.Origin == start.Origin {
			rounds++ // of a loop, with no event in them
		}
	}
	walker := p.NewWalker(nil)
	walker.Describes = true
	for moment := p.First; moment != nil; {
		if len(opening.Events) == len(events) && p.Place(moment).Origin == start.Origin {
			if rounds--; rounds < 0 {
				break
			}
		}
		for move := range walker.Moves(moment) { // of which only the last may have no event
			if move.Event == "" || move.Event == events[len(opening.Events)] {
				opening, moment = extended(opening, move), slices.Clone(move.To)
				break
			}
		}
	}
	opening.Events = events // even if a print is at fault, which the simulator will meet
	return []play.Opening{opening}, nil
}

func extended(opening play.Opening, move *machine.Move) play.Opening {
	if move.Event != "" {
		opening.Events = append(slices.Clip(opening.Events), move.Event)
	}
	if move.HasLine {
		opening.Lines++
	}
	return opening
}
