package compare

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fates/model"
	"fates/solver"
)

func sweepOf(t testing.TB, name string, varied ...string) *Comparison {
	t.Helper()
	variant, err := Load(name, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	var axes []Axis
	for _, text := range varied {
		axis, err := ParseAxis(text)
		if err != nil {
			t.Fatal(err)
		}
		axes = append(axes, axis)
	}
	c, err := Sweep([]*Variant{variant}, axes...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEachColumnOfAGridIsThatVariantSolvedAlone(t *testing.T) {
	c := sweepOf(t, "srd13", "draws=1,2", "cards.Void.copies=0..2")
	exact := solver.Options{Exact: true}
	if err := c.Solve(t.Context(), Questions{}, exact); err != nil {
		t.Fatal(err)
	}
	for i, column := range c.Columns {
		set := []string{fmt.Sprint("draws=", 1+i/3), fmt.Sprint("cards.Void.copies=", i%3)}
		alone, _ := Load("srd13", Settings{Set: set})
		want, _ := alone.Solve(t.Context(), Questions{}, exact)
		if column.Name() != "srd13 "+strings.Join(set, " ") || fmt.Sprint(column.Answer.Outcomes) != fmt.Sprint(want.Outcomes) {
			t.Errorf("column %d is %s with %v, want %v with %v", i, column.Name(), column.Answer.Outcomes, set, want.Outcomes)
		}
	}
	// Without the Void every run is safe. With it, one draw meets it at once, or
	// by the Jester and one of two more draws: 1/13 + 1/13 × (1 - (11/12)²).
	if got := c.Columns[1].Distance(&c.Columns[0]).Exact(); got.Cmp(big.NewRat(167, 1872)) != 0 {
		t.Errorf("the distance is %v, want 167/1872", got)
	}
}

func TestAxesMayDependOnEachOther(t *testing.T) {
	rules := sweepOf(t, "challenge", "intelligence=2", "intelligence-floor=1").Columns[0].Deck()
	if rules.Intelligence != 2 || rules.IntelligenceFloor != 1 {
		t.Errorf("got the score %d and the floor %d", rules.Intelligence, rules.IntelligenceFloor)
	}
}

func TestColumnsShareTheMemoryAndMayEachUseItAll(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const limit = 1 << 30
	var inUse, peak atomic.Int64
	needs := []int64{1, limit, 1, limit + 1, 1, 1}
	hungry := func(_ context.Context, column *Column, options solver.Options) (*Answer, error) {
		now := inUse.Add(options.Limits.MaxMemory)
		defer inUse.Add(-options.Limits.MaxMemory)
		runtime.Gosched()
		if now > peak.Load() {
			peak.Store(now)
		}
		if err := options.Limits.CheckMemory("the test", needs[column.Base]); err != nil {
			return nil, err
		}
		return &Answer{States: 1}, nil
	}
	c := &Comparison{}
	for i := range needs {
		c.Columns = append(c.Columns, Column{Base: i})
	}
	err := c.solve(t.Context(), solver.Options{Limits: model.Limits{MaxMemory: limit}}, hungry)
	var solved []int
	for _, column := range c.Columns {
		solved = append(solved, column.Answer.States)
	}
	if !model.IsLimit(err) || !slices.Equal(solved, []int{1, 1, 1, 0, 1, 1}) || peak.Load() > limit {
		t.Errorf("solved %v with %d bytes at once: %v", solved, peak.Load(), err)
	}
	if _, upper := c.Columns[3].Chance("safe").Bounds(); upper.Cmp(big.NewRat(1, 1)) != 0 {
		t.Errorf("an unsolved column bounds a chance by %v", upper)
	}
}

func TestTooManyFiguresAreRefused(t *testing.T) {
	wordy := func(context.Context, *Column, solver.Options) (*Answer, error) {
		return &Answer{Distributions: []Distribution{{Rows: make([]Row, MaxFigures/10)}}}, nil
	}
	for columns, refused := range map[int]bool{10: false, 11: true, maxVariants: true} {
		c := &Comparison{Columns: make([]Column, columns)}
		if err := c.solve(t.Context(), solver.Options{}, wordy); (err != nil) != refused {
			t.Errorf("%d columns: %v", columns, err)
		}
	}
}

func TestTheFirstTaskToHaveAnErrorGivesIt(t *testing.T) {
	first, secondFailed := errors.New("first"), make(chan struct{})
	err := inParallel(t.Context(), 3, 3, func(ctx context.Context, i int) error {
		switch i {
		case 0:
			<-secondFailed
			return errors.Join(first, ctx.Err())
		case 1:
			close(secondFailed)
			return errors.New("second")
		}
		<-ctx.Done()
		return ctx.Err()
	})
	if err == nil || err.Error() != "first" {
		t.Errorf("got %v", err)
	}
}
