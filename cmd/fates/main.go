//go:build !js

// Fates gives exact odds for the Deck of Many Things, games, dice, duels and any
// discrete-time Markov chain. Run "fates help" for its commands.
package main

import (
	"os"

	"fates/cmd/internal/commands"
	_ "fates/cmd/internal/nolog"
)

func main() {
	os.Exit(commands.Main(os.Args[1:]))
}
