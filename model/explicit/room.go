package explicit

import (
	"fmt"
	"runtime/debug"

	"fates/model"
)

// The bytes that each thing read comes to take.
const (
	edgeBytes     = 8
	runBytes      = 16
	stateBytes    = 4 // in a set of states
	variableBytes = 8
	rewardBytes   = 40
	numberBytes   = 250 // beside its digits
)

// room counts down the bytes that a listing may take, so that a file too large
// for memory is refused, and does not crash the program.
type room struct{ total, left int64 }

// availableRoom is a third of the runtime's memory limit. Growing a list needs
// as much again, and the chain has yet to be built.
func availableRoom() *room {
	total := debug.SetMemoryLimit(-1) / 3 // a negative limit only reads it
	return &room{total, total}
}

func (r *room) take(bytes int) { r.left -= int64(bytes) }

func (r *room) isFull() bool { return r.left < 0 }

func (r *room) refusal(path string) error {
	return &model.LimitError{Memory: true, Cause: fmt.Sprintf(
		"%s: reading the chain needs more than %d MiB, the share that it may take of this process's memory", path, r.total>>20)}
}
