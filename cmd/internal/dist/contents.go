package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"fates/cmd/internal/commands"
)

// member is a file in an archive.
type member struct {
	name string
	mode fs.FileMode
	data []byte
}

const (
	mainPackage = "./cmd/fates"

	plainMode      fs.FileMode = 0o644
	executableMode fs.FileMode = 0o755
)

func (r release) contents(system, architecture string) ([]member, error) {
	env := []string{"GOOS=" + system, "GOARCH=" + architecture, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-buildvcs=auto"}
	page, err := os.ReadFile(r.page)
	if err != nil {
		return nil, fmt.Errorf("%w; make page writes it", err)
	}
	program, err := r.build(env)
	if err != nil {
		return nil, err
	}
	licences, err := r.licences(env)
	if err != nil {
		return nil, err
	}
	members := []member{
		{"fates", executableMode, program},
		{"fates.html", plainMode, page},
		{"THIRD-PARTY", plainMode, licences},
		{"man/fates.1", plainMode, []byte(commands.ManPage())},
	}
	if system == "windows" {
		members[0].name += ".exe"
	}
	names := map[string]string{"bash": "fates.bash", "zsh": "_fates", "fish": "fates.fish", "powershell": "fates.ps1"}
	for _, shell := range commands.Shells() {
		script, err := commands.Completion(shell)
		if err != nil {
			return nil, err
		}
		members = append(members, member{"completions/" + names[shell], plainMode, []byte(script)})
	}
	manual, err := r.manual()
	return append(members, manual...), err
}

func (r release) build(env []string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "fates-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "fates")
	linker := "-s -w -X fates/cmd/internal/commands.release=" + r.version
	if _, err := r.run(env, "go", "build", "-trimpath", "-ldflags", linker, "-o", program, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// licences gathers the terms of the modules and fonts linked into the program,
// most of which ask to go along with it.
func (r release) licences(env []string) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	listing, err := r.run(env, "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	goRoot, err := r.run(env, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := strings.Split(listing+"Go\t"+strings.TrimSpace(goRoot), "\n")
	slices.Sort(modules)
	var all []byte
	for _, module := range slices.Compact(modules) {
		name, folder, found := strings.Cut(module, "\t")
		if !found {
			continue
		}
		for _, pattern := range []string{"[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]*", "COPYING*", "NOTICE*", "licenses/*"} {
			paths, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are well formed
			for _, path := range paths {
				if text, err := os.ReadFile(filepath.Join(folder, path)); err == nil { // else a folder
					all = fmt.Appendf(all, "==== %s: %s ====\n\n%s\n", name, path, text)
				}
			}
		}
	}
	return all, nil
}

// manual is what an archive holds of the repository's own files.
func (r release) manual() ([]member, error) {
	var members []member
	source := os.DirFS(r.root)
	for _, top := range []string{"README.md", "LICENSE", "NOTICE", "docs", "examples"} {
		err := fs.WalkDir(source, top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(source, path)
			members = append(members, member{path, plainMode, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}

func (r release) run(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = r.root, append(os.Environ(), env...)
	output, err := cmd.Output()
	var failure *exec.ExitError
	if errors.As(err, &failure) {
		err = fmt.Errorf("%s %s: %w\n%s", program, args[0], err, failure.Stderr)
	}
	return string(output), err
}
