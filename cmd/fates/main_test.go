package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata, README.md and docs")

const repository = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fates": main})
}

// TestCommands runs the transcripts in testdata. In them, $EXAMPLES is the
// examples folder, and these commands join the usual ones:
//
//	status N ARGS...      runs fates, which must exit with status N
//	json FILE PATH VALUE  checks a field, such as outcomes.void.value, rolls.0.name or 'queries.#'
//	fits FILE             checks that no line is wider than 80 columns
func TestCommands(t *testing.T) {
	examples, err := filepath.Abs(filepath.Join(repository, "examples"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "json": jsonField, "fits": fits},
	})
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: status N ARGS...")
	}
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec("fates", args[1:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("a panic, which also exits with status 2")
	}
}

func jsonField(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: json FILE PATH VALUE")
	}
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile(args[0])))
	decoder.UseNumber()
	var value any
	ts.Check(decoder.Decode(&value))
	for step := range strings.SplitSeq(args[1], ".") {
		value = child(value, step)
	}
	if got := fmt.Sprint(value); (got == args[2]) == negated {
		ts.Fatalf("%s is %s", args[1], got)
	}
}

// child finds a field, or a list's length, or its item by position or name.
func child(value any, step string) any {
	switch value := value.(type) {
	case map[string]any:
		return value[step]
	case []any:
		if step == "#" {
			return len(value)
		}
		for i, item := range value {
			if strconv.Itoa(i) == step || child(item, "name") == step {
				return item
			}
		}
	}
	return nil
}

func fits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: fits FILE")
	}
	for line := range strings.SplitSeq(ts.ReadFile(args[0]), "\n") {
		if utf8.RuneCountInString(line) > 80 {
			ts.Fatalf("wider than 80 columns: %s", line)
		}
	}
}
