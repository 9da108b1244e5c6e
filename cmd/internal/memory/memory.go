// Package memory finds how much memory the process may use, and sets the
// garbage collector to suit.
package memory

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Allowance is how much memory the process may use.
type Allowance struct {
	// total is the least of physical memory, the cgroup's limit, the resource
	// limits and GOMEMLIMIT. heap is what the resource limits leave of it.
	total, heap int64
}

// Find asks the system for the Allowance.
func Find() Allowance {
	const ifUnknown = 4 << 30
	total, heap := resourceLimits()
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, fromEnvironment} {
		if limit, err := source(); err == nil && limit > 0 {
			total = min(total, limit)
		}
	}
	if total >= unlimited {
		total = ifUnknown
	}
	return Allowance{total: int64(total), heap: int64(min(total, heap))}
}

const unlimited = math.MaxInt64

// DefaultLimit is half of the allowance, if the heap has room for that and its garbage.
func (a Allowance) DefaultLimit() int64 { return min(a.total/2, a.heap/10*7) }

func fromEnvironment() (uint64, error) {
	if os.Getenv("GOMEMLIMIT") == "" {
		return 0, memlimit.ErrNoLimit
	}
	return uint64(debug.SetMemoryLimit(-1)), nil // a negative limit only reads it
}

// Tune paces the collector by the size of the heap, unless GOGC is set. A small
// run never collects. A large heap is mostly flat arrays, which cost nothing to
// scan, so it is collected often and does not double.
func (a Allowance) Tune() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(min(a.total/4*3, a.heap/5*4))
	}
	if os.Getenv("GOGC") == "" {
		pace()
	}
}

// pace sets the growth allowed until the next collection, and runs again after it.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(live[0].Value.Uint64(), live[1].Value.Uint64()))
	runtime.AddCleanup(new([32]byte), func(struct{}) { pace() }, struct{}{})
}

// growthPercent allows 64 MiB of garbage, a fifth of the heap, or as much as
// must be scanned, whichever is most.
func growthPercent(live, scanned uint64) int {
	const slack, runtimeMinimum = 64 << 20, 4 << 20
	live = max(live, runtimeMinimum)
	return int(max(slack, live/5, min(scanned, live)) * 100 / live)
}
