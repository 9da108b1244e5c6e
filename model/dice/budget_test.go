package dice

import (
	"errors"
	"testing"

	"fates/model/internal/weights"
)

func TestABudgetRunsOut(t *testing.T) {
	roll, err := Parse("100d10kh50")
	if err != nil {
		t.Fatal(err)
	}
	var budget Budget
	if _, err := budget.Clamped(roll, 0, 100); err != nil {
		t.Fatal(err)
	}
	budget.worked = workBudget - 1.5*budget.worked
	if _, err := budget.Clamped(roll, 0, 100); err != nil {
		t.Errorf("with enough left for one roll, got %v", err)
	}
	if _, err := budget.Clamped(roll, 0, 100); !errors.Is(err, weights.ErrTooSlow) {
		t.Errorf("with too little left, got %v", err)
	}
}
