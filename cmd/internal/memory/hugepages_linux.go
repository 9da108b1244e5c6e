package memory

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// PreferHugePages asks for the start of the heap to be mapped in 2 MiB pages.
// A small solve otherwise spends a sixth of its time on page faults. The advice
// stays with the addresses, which the collection frees for later use.
func PreferHugePages() {
	const size = 48 << 20
	if unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
