package commands

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in release archives.
var release string

// versionLine tells the release, or else the commit, that was built.
func versionLine() string {
	version, details := release, ""
	if info, ok := debug.ReadBuildInfo(); ok {
		settings := map[string]string{}
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
		if version == "" && info.Main.Version != "(devel)" {
			version = info.Main.Version
		}
		if commit := settings["vcs.revision"]; commit != "" {
			details = fmt.Sprintf("commit %.12s of %.10s, ", commit, settings["vcs.time"])
		}
		if settings["vcs.modified"] == "true" {
			details += "modified, "
		}
	}
	if version == "" {
		version = "devel"
	}
	return fmt.Sprintf("fates %s (%s%s, %s/%s)\n", version, details, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
