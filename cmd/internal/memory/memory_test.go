package memory

import (
	"runtime/debug"
	"testing"
)

func TestTheDefaultLimitHeedsGOMEMLIMIT(t *testing.T) {
	const limit = 48 << 20
	if got := Find().DefaultLimit(); got <= limit {
		t.Fatalf("only %d bytes are available", got)
	}
	t.Setenv("GOMEMLIMIT", "48MiB")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit)) // the runtime reads the variable at its start
	if got := Find().DefaultLimit(); got != limit/2 {
		t.Errorf("got %d, want %d", got, limit/2)
	}
}

func TestTheDefaultLimitFitsWhatAnAddressLimitLeaves(t *testing.T) {
	if got := (Allowance{total: 2000, heap: 800}).DefaultLimit(); got != 560 {
		t.Errorf("got %d, want 560", got)
	}
}

func TestGrowthShrinksAsAFlatHeapGrows(t *testing.T) {
	for _, c := range []struct {
		live, scanned uint64
		want          int
	}{{0, 0, 1600}, {64 << 20, 0, 100}, {5 << 30, 1 << 20, 20}, {4 << 30, 4 << 30, 100}} {
		if got := growthPercent(c.live, c.scanned); got != c.want {
			t.Errorf("growthPercent(%d, %d) = %d, want %d", c.live, c.scanned, got, c.want)
		}
	}
}
