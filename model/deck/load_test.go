package deck

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func mustLoad(t testing.TB, name string, settings ...string) *Rules {
	t.Helper()
	rules, err := Load(name, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func write(t testing.TB, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryPresetReadsBackFromItsFile(t *testing.T) {
	for _, preset := range Presets() {
		rules := mustLoad(t, preset)
		again := mustLoad(t, write(t, t.TempDir(), "copy.yaml", rules.File()))
		if !slices.Equal(rules.Settings(), again.Settings()) || rules.File() != again.File() || len(again.Warnings) > 0 {
			t.Errorf("%s read back as\n%s%v", preset, again.File(), again.Warnings)
		}
	}
}
