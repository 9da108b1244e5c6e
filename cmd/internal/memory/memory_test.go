package memory

import (
	"runtime/debug"
	"testing"
)

func TestAvailableHeedsGOMEMLIMIT(t *testing.T) {
	const limit = 48 << 20
	if got := Available(); got <= limit {
		t.Fatalf("only %d bytes are available", got)
	}
	t.Setenv("GOMEMLIMIT", "48MiB")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit)) // the runtime reads the variable at its start
	if got := Available(); got != limit {
		t.Errorf("got %d, want %d", got, limit)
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
