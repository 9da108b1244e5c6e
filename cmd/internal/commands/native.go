//go:build !js

package commands

import (
	"fates/cmd/internal/wholefile"
	"fates/compare/validate"
	"fates/internal/plot"
)

// What only a process of its own can do, or has room for.
var (
	writePlot     = plot.Write
	paintChart    = plot.Inline
	judgeProgram  = validate.Command
	checkWritable = wholefile.Check
)
