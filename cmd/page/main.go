//go:build js

// Page is the engine of fates as WebAssembly, for the worker in src/engine.worker.ts.
package main

import (
	"context"
	"syscall/js"

	"fates/cmd/internal/memory"
	_ "fates/cmd/internal/nolog"
	"fates/cmd/page/internal/engine"
)

// main takes JSON requests through the global function askEngine, and sends JSON replies to hearEngine.
func main() {
	memory.Find().Tune()
	requests := make(chan string, 1)
	js.Global().Set("askEngine", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].String() // a callback must not block, as a command may
		return nil
	}))
	for request := range requests {
		engine.Serve(context.Background(), []byte(request), func(reply []byte) { js.Global().Call("hearEngine", string(reply)) })
	}
}
