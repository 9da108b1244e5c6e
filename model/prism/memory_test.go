package prism

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"fates/model"
)

func TestAModelTooLargeForMemoryIsALimit(t *testing.T) {
	commands := func(count int) string {
		return "dtmc module m s:[0..1];" + strings.Repeat("[] s=0 -> (s'=1);", count) + "endmodule "
	}
	copies := commands(1000)
	for i := range 100 {
		copies += fmt.Sprintf("module m%d = m [s=s%d] endmodule ", i, i)
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(64 << 20))
	for text, fits := range map[string]bool{commands(1000): true, commands(100_000): false, copies: false} {
		program, err := Parse("m.pm", text)
		if err == nil {
			_, err = program.Compile(nil)
		}
		if fits && err != nil || !fits && !model.IsLimit(err) {
			t.Errorf("%d bytes of text: got %v; want it to fit: %t", len(text), err, fits)
		}
	}
}
