package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestABrowserLinksNeitherPlotsNorProcesses(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "fates/cmd/page")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	linked, err := list.Output()
	if err != nil || !slices.Contains(strings.Fields(string(linked)), "fates/solver") {
		t.Fatalf("%v: %s", err, linked)
	}
	for name := range strings.FieldsSeq(string(linked)) {
		if name == "os/exec" || strings.HasPrefix(name, "gonum.org/v1/plot") {
			t.Errorf("%s is linked", name)
		}
	}
}

func TestOnlyTheCommandLineNamesFlags(t *testing.T) {
	flag := regexp.MustCompile(`(^|[^-\w])--[a-z]{2}`)
	for _, folder := range []string{"internal", "model", "solver", "compare"} {
		err := filepath.WalkDir(filepath.Join(repository, folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			text, err := os.ReadFile(path)
			for line := range strings.Lines(string(text)) {
				if flag.MatchString(line) {
					t.Errorf("%s names a flag; see package option: %s", path, line)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
