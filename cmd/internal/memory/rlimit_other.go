//go:build !linux

package memory

// resourceLimits finds none: Windows has no ulimit, and macOS does not apply it
// to the memory that Go maps.
func resourceLimits() (total, heap uint64) { return unlimited, unlimited }
