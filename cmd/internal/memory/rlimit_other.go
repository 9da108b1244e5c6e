//go:build !linux

package memory

func resourceLimits() (total, heap uint64) { return unlimited, unlimited }
