//go:build !linux

package memory

import "github.com/KimMachineGun/automemlimit/memlimit"

// fromResourceLimits finds none: Windows has no ulimit, and macOS does not
// apply it to the memory that Go maps.
func fromResourceLimits() (uint64, error) { return 0, memlimit.ErrNoLimit }
