package commands

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// checkSparesInputs refuses a line that would write over a file that it reads,
// under whatever name or link.
func (cmd command) checkSparesInputs(line commandLine) error {
	var inputs, outputs []string
	for _, flag := range cmd.flags {
		switch path, given := line.values[flag.name]; {
		case given && flag.isOutput:
			outputs = append(outputs, withCompanions(path)...)
		case given && flag.isFile:
			inputs = append(inputs, path)
		}
	}
	if len(outputs) > 0 && strings.Contains(cmd.arguments, "MODEL") {
		for _, model := range line.arguments {
			inputs = append(inputs, withCompanions(model)...)
		}
	}
	for _, output := range outputs {
		if at := slices.IndexFunc(inputs, func(input string) bool { return isSameFile(input, output) }); at >= 0 {
			return fmt.Errorf("writing %s would replace the input %s; give the output another name", output, inputs[at])
		}
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// withCompanions lists a path and, for a .tra, the files that are read and written with it.
func withCompanions(path string) []string {
	paths := []string{path}
	if !strings.EqualFold(filepath.Ext(path), ".tra") {
		return paths
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	for _, extension := range []string{".lab", ".sta", ".srew", ".trew"} {
		paths = append(paths, stem+extension, stem+strings.ToUpper(extension))
	}
	return append(paths, numberedRewards(stem)...)
}

// numberedRewards finds x.2.srew and the like, and PRISM's x2.srew unless x2.tra owns it.
func numberedRewards(stem string) (paths []string) {
	folder, base := filepath.Split(stem)
	numbered := regexp.MustCompile(`(?i)^(\.?[0-9]+)\.[st]rew$`)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that cannot be listed shows none
	for _, entry := range entries {
		name := entry.Name()
		if len(name) < len(base) || !strings.EqualFold(name[:len(base)], base) {
			continue
		}
		match := numbered.FindStringSubmatch(name[len(base):])
		if match == nil {
			continue
		}
		if _, err := os.Stat(stem + match[1] + ".tra"); err != nil || match[1][0] == '.' {
			paths = append(paths, stem+match[0])
		}
	}
	return paths
}
