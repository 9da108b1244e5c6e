// Package room lets a reader refuse a file that is too large for this process's
// memory, where reading on would crash the program.
package room

import (
	"fmt"
	"runtime/debug"

	"fates/model"
)

// Room counts down the bytes that a reader may still take.
type Room struct{ total, left int64 }

// Of returns a Room of so many bytes.
func Of(bytes int64) *Room { return &Room{bytes, bytes} }

// Share returns a Room of so many percent of the Go runtime's memory limit.
func Share(percent int64) *Room {
	return Of(debug.SetMemoryLimit(-1) / 100 * percent) // a negative limit only reads it
}

// Take counts bytes as used, even if they do not fit.
func (r *Room) Take(bytes int) { r.left -= int64(bytes) }

// Taken is the sum of all Takes.
func (r *Room) Taken() int64 { return r.total - r.left }

// IsFull reports whether more was taken than fits.
func (r *Room) IsFull() bool { return r.left < 0 }

// Refusal is the error for a file that filled the room.
func (r *Room) Refusal(file string) error {
	return &model.LimitError{Memory: true, Cause: fmt.Sprintf(
		"%s: reading the file needs more than %d MiB, the share that it may take of this process's memory", file, r.total>>20)}
}
