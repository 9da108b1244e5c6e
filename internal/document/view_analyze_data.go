package document

// The data of an analysis may have millions of numbers, so each is made as it is written.

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"fates/internal/analysis"
	"fates/solver"
)

// reached lists, for each transient state, the places in Closed of the classes that it leads to.
func reached(r *analysis.Result) [][]int32 {
	places := make([][]int32, r.States())
	for place, chances := range r.Reach {
		for _, state := range chances.States() {
			places[state] = append(places[state], int32(place))
		}
	}
	return places
}

func (v *analysisView) records(add func(record)) {
	number := func(name string, n solver.Number) { add(record{variant: v.Title, name: name, number: n}) }
	for class := range v.Classes.Len() {
		first := v.ClassName(class)
		add(record{variant: v.Title, name: "class of " + first, text: v.kindOf(class)})
		if v.Classes.Closed(class) {
			number("period of "+first, wholeNumber(v.Classes.Period(class)))
		}
		for _, state := range v.Classes.States(class)[1:] {
			add(record{variant: v.Title, name: "class of " + v.Name(int(state)), text: "that of " + first})
		}
	}
	distribution := func(what string, shares solver.Vector) {
		for _, state := range shares.States() {
			number(what+": "+v.Name(int(state)), shares.At(int(state)))
		}
	}
	distribution("stationary", v.Stationary)
	distribution("long run", v.LongRun)
	if v.After != nil {
		distribution("after "+strconv.Itoa(*v.Steps), *v.After)
	}
	places := reached(v.Result)
	for _, state := range v.Transient {
		from := " from " + v.Name(int(state))
		for _, place := range places[state] {
			number("reaches "+v.ClassName(v.Closed[place])+from, v.Reach[place].At(int(state)))
		}
		number("mean steps"+from, v.Mean.At(int(state)))
		number("variance of steps"+from, v.Variance.At(int(state)))
	}
}

type analysisJSON struct {
	*analysis.Result
	Precision
}

// jsonWriter writes JSON by hand, with a line for each item of a list.
type jsonWriter struct {
	*bufio.Writer
	Precision
	text    bytes.Buffer
	encoder *json.Encoder
}

func (w *jsonWriter) quote(text string) {
	w.text.Reset()
	_ = w.encoder.Encode(text) // a string always can be
	writeEscaped(w.Writer, bytes.TrimSpace(w.text.Bytes()))
}

func (w *jsonWriter) list(key, indent string, length int, item func(int)) {
	fmt.Fprintf(w, "%q: [", key)
	for i := range length {
		if i > 0 {
			w.WriteByte(',')
		}
		w.WriteString("\n  " + indent)
		item(i)
	}
	if length > 0 {
		w.WriteString("\n" + indent)
	}
	w.WriteByte(']')
}

// figure writes a number, with its name unless that is empty.
func (w *jsonWriter) figure(name string, n solver.Number) {
	if w.WriteByte('{'); name != "" {
		w.WriteString(`"name": `)
		w.quote(name)
		w.WriteString(", ")
	}
	number := w.number(n)
	w.WriteString(`"value": "` + number.Value + `", "lower": "` + number.Lower + `", "upper": "` + number.Upper)
	if number.Exact != "" {
		w.WriteString(`", "exact": "` + number.Exact)
	}
	w.WriteString(`"}`)
}

func (a analysisJSON) write(out *bufio.Writer) {
	const outer, inner = "  ", "    "
	w := &jsonWriter{Writer: out, Precision: a.Precision}
	w.encoder = json.NewEncoder(&w.text)
	w.encoder.SetEscapeHTML(false)
	shares := func(key, indent string, states []int32, of solver.Vector) {
		w.list(key, indent, len(states), func(i int) { w.figure(a.Name(int(states[i])), of.At(int(states[i]))) })
	}
	w.WriteString("\n  \"model\": ")
	w.quote(a.Title)
	fmt.Fprintf(w, ",\n  \"states\": %d,\n  \"transitions\": %d,\n  ", a.States(), a.Transitions())
	w.list("start", outer, len(a.Start), func(i int) { w.quote(a.Name(int(a.Start[i].To))) })
	w.WriteString(",\n  ")
	w.list("classes", outer, a.Classes.Len(), func(class int) {
		states := a.Classes.States(class)
		w.WriteByte('{')
		w.list("states", inner, len(states), func(i int) { w.quote(a.Name(int(states[i]))) })
		if fmt.Fprintf(w, `, "closed": %t`, a.Classes.Closed(class)); a.Classes.Closed(class) {
			fmt.Fprintf(w, `, "period": %d, `, a.Classes.Period(class))
			shares("stationary", inner, states, a.Stationary)
		}
		w.WriteByte('}')
	})
	w.WriteString(",\n  ")
	shares("long_run", outer, a.LongRun.States(), a.LongRun)
	if a.After != nil {
		fmt.Fprintf(w, ",\n  \"steps\": %d,\n  ", *a.Steps)
		shares("after", outer, a.After.States(), *a.After)
	}
	w.WriteString(",\n  ")
	places := reached(a.Result)
	w.list("transient", outer, len(a.Transient), func(i int) {
		state := int(a.Transient[i])
		w.WriteString(`{"name": `)
		w.quote(a.Name(state))
		w.WriteString(", ")
		w.list("reaches", inner, len(places[state]), func(j int) {
			w.figure(a.ClassName(a.Closed[places[state][j]]), a.Reach[places[state][j]].At(state))
		})
		w.WriteString(`, "mean": `)
		w.figure("", a.Mean.At(state))
		w.WriteString(`, "variance": `)
		w.figure("", a.Variance.At(state))
		w.WriteByte('}')
	})
	w.WriteString("\n}\n")
}
