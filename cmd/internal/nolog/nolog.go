// Package nolog silences the standard logger, to which starlark-go complains as it starts under a cap on addresses.
// Go initialises packages in the order of their paths, so this one comes first.
package nolog

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }
