package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"testing"

	"fates/model/dice"
)

func TestQuickPercentIsPercent(t *testing.T) {
	for _, text := range []string{"60d6", "40d10kh20", "50d2", "d10!"} {
		for _, row := range rollOf(t, text).Table.Rows {
			for _, chance := range []dice.Bounds{row.Equal, row.AtLeast, row.AtMost} {
				if got, want := quickPercentCell(bounded(chance)).write(Precision{}).text, percent(bounded(chance)); got != want {
					t.Errorf("%s at %d: got %s, want %s", text, row.At, got, want)
				}
			}
		}
	}
}

func TestDiceJSONIsLaidOutLikeAnyOther(t *testing.T) {
	rolls := []Roll{rollOf(t, "2d6"), rollOf(t, "d2!-d2! >= 0"), rollOf(t, "1к4!")}
	var got, compact, want bytes.Buffer
	if err := Dice(rolls, Precision{}, false).Write(&got, JSON); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(json.Compact(&compact, got.Bytes()), json.Indent(&want, compact.Bytes(), "", "  ")); err != nil {
		t.Fatal(err)
	}
	if got.String() != want.String()+"\n" {
		t.Errorf("got\n%s\nwant\n%s", &got, &want)
	}
}

func rollOf(t testing.TB, text string) Roll {
	t.Helper()
	expr, err := dice.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	table, err := expr.Table(t.Context(), defaultDigits)
	if err != nil {
		t.Fatal(err)
	}
	return Roll{text, table}
}

// BenchmarkDice covers all that "fates dice" does, from the text to the last row.
func BenchmarkDice(b *testing.B) {
	for _, text := range []string{"100d6", "300d6", "1000d6", "100d10kh50"} {
		for _, format := range []Format{Table, JSON} {
			b.Run(text+"/"+string(format), func(b *testing.B) {
				for b.Loop() {
					if err := Dice([]Roll{rollOf(b, text)}, Precision{}, false).Write(io.Discard, format); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
