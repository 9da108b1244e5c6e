package memory

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// resourceLimits gives the lesser of ulimit -v and -d, and what they leave for the
// heap. The Go runtime has reserved over a gigabyte of addresses before main begins.
func resourceLimits() (total, heap uint64) {
	var addresses, data unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &addresses) != nil || unix.Getrlimit(unix.RLIMIT_DATA, &data) != nil ||
		min(addresses.Cur, data.Cur) == unix.RLIM_INFINITY {
		return unlimited, unlimited
	}
	usedAddresses, usedData := mapped()
	return min(addresses.Cur, data.Cur), min(left(addresses.Cur, usedAddresses), left(data.Cur, usedData))
}

func left(limit, used uint64) uint64 {
	const alreadyReserved = 32 << 20 // of the heap's first arena
	return max(limit-min(limit, used), alreadyReserved)
}

// mapped gives the bytes that count against each limit, or zeros if unknown.
func mapped() (addresses, data uint64) {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, 0
	}
	var other uint64
	if _, err := fmt.Sscan(string(text), &addresses, &other, &other, &other, &other, &data); err != nil {
		return 0, 0
	}
	page := uint64(os.Getpagesize())
	return addresses * page, data * page
}
