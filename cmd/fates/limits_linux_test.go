package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var allLimits = flag.Bool("limits", false, "also run the heavy cases under the cap, and allow each ten seconds")

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for level := 1; level < 12; level++ {
		text += fmt.Sprintf("a%d: &a%d [%s]\n", level, level, strings.Repeat(fmt.Sprintf("*a%d, ", level-1), 9))
	}
	return text
}

// coins starts anywhere and tosses all its coins at once, so every row is as long as the chain.
func coins(count int) string {
	text := "dtmc\ninit true endinit\nmodule m0 x0:bool; [toss] true -> 1/2:(x0'=true) + 1/2:(x0'=false); endmodule\n"
	for i := 1; i < count; i++ {
		text += fmt.Sprintf("module m%d = m0 [x0=x%d] endmodule\n", i, i)
	}
	return text
}

func oversizedFiles() map[string]string {
	return map[string]string{
		"large.yaml":   "base: challenge\n" + strings.Repeat("# padding\n", 200_000),
		"deep.yaml":    "cards: " + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000),
		"aliases.yaml": aliasBomb(),
		"drift.yaml":   "cards:\n  Up: {intelligence: 2}\n  Down: {intelligence: -1}\n",
		"header.tra":   "2000000000 9000000000\n0 0 1\n",
		"header.drn":   "@type: DTMC\n@parameters\n\n@reward_models\n\n@nr_states\n2000000000\n@model\nstate 0 init\n\taction 0\n\t\t0 : 1\n",
		"deep.pm":      "dtmc\nconst int n = " + strings.Repeat("(", 1_000_000) + "1" + strings.Repeat(")", 1_000_000) + ";",
		"power.pm":     "dtmc\nconst double p = pow(1/3, 1000000000);\nmodule m s:bool; [] !s -> p:(s'=true) + 1-p:true; endmodule",
		"walk.pm":      "dtmc\nmodule m x:[0..3000000] init 1; [] x>0 & x<3000000 -> 1/2:(x'=x+1) + 1/2:(x'=x-1); endmodule",
		"drift.pm":     "dtmc\nmodule m x:int init 1; [] x>0 -> 0.6:(x'=x+1) + 0.4:(x'=x-1); endmodule",
		"coins.pm":     coins(16),
		"deep.star":    "x = " + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000),
		"spin.star":    "while True:\n  pass\n",
		"long.star":    "x = [0]\nwhile True:\n  x = x + x\n",
		"square.star":  "x = 2\nwhile chance(0.5):\n  x = x * x\nend(str(x % 7))\n",
		"tree.star":    "x = []\nfor _ in range(90):\n  x = [x, x]\nroll('d2')\nend(str(x))\n",
		"pool.star":    "x = rolls('d100', 100)\n",
		"drift.star":   "x = 1\nwhile x > 0:\n  x += 1 if chance(0.6) else -1\n",
		"history.star": "seen = []\nwhile seen[-4:] != [6, 6, 6, 6]:\n  seen.append(roll('d6'))\n",
		"duel.yaml": "kind: duel\nsides:\n  A: {hp: 1000, thac0: 10, ac: 2, damage: 1d8+4, attacks: 3/2}\n" +
			"  B: {hp: 1000, thac0: 11, ac: 3, damage: 2d6+1, attacks: 2}\n",
		"cube.pm": "dtmc\nconst N;\nmodule m x:[0..N] init floor(N/2); y:[0..N] init floor(N/2); z:[0..N] init floor(N/2);\n" +
			"[] x>0 & x<N & y>0 & y<N & z>0 & z<N -> 1/6:(x'=x+1) + 1/6:(x'=x-1) + 1/6:(y'=y+1) + 1/6:(y'=y-1) + 1/6:(z'=z+1) + 1/6:(z'=z-1);\n" +
			"endmodule\nlabel \"east\" = x=N;",
		"grid.pm": "dtmc\nmodule m x:[0..315]; y:[0..315];\n" +
			"[] true -> 1/4:(x'=min(x+1,315)) + 1/4:(x'=max(x-1,0)) + 1/4:(y'=min(y+1,315)) + 1/4:(y'=max(y-1,0)); endmodule",
		"free.pm": "dtmc\nmodule m x:int; [] true -> 0.6:(x'=x+1) + 0.4:(x'=x-1); endmodule",
		"wide.pm": "dtmc\nmodule m x:[0..1000000]; y:[0..1000000];\n" +
			"[] x<1000000 & y<1000000 -> 1/2:(x'=x+1) + 1/2:(y'=y+1); endmodule",
	}
}

// TestLimitsUnderACap gives the process 2 GiB of addresses. `make limits` runs every case.
func TestLimitsUnderACap(t *testing.T) {
	folder := t.TempDir()
	// The test binary will not do: it links the C library, whose threads take many addresses.
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", folder, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for name, text := range oversizedFiles() {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   string
		status int
		says   string
		heavy  bool
	}{
		{args: "solve large.yaml", status: 2, says: "limit"},
		{args: "solve deep.yaml", status: 2, says: "deep.yaml"},
		{args: "solve aliases.yaml", status: 2, says: "aliases.yaml"},
		{args: "solve header.tra", status: 2, says: "header.tra"},
		{args: "solve header.drn", status: 2, says: "header.drn"},
		{args: "solve deep.pm", status: 2, says: "deep.pm:2"},
		{args: "solve power.pm", status: 2, says: "power.pm:2"},
		{args: "solve --set wish-expiry=1e-999999999", status: 2, says: "exponent"},
		{args: "solve --digits 100000", status: 2, says: "digits"},
		{args: "compare --vary draws=1..1000000000", status: 2, says: "2000"},
		{args: "dice 1000000000d1000000000", status: 2, says: "10000 dice"},
		{args: "dice 1000d6", says: "3500"},
		{args: "solve drift.yaml", status: 3, says: "do not close"},
		{args: "solve deep.star", status: 2, says: "deep.star:1"},
		{args: "solve spin.star", status: 2, says: "without a roll"},
		{args: "solve long.star", status: 2, says: "limit of 100000 items"},
		{args: "solve square.star", status: 2, says: "limit of 10000 bits"},
		{args: "solve pool.star", status: 3, says: "too many ways"},
		{args: "solve tree.star", status: 2, says: "tree.star:", heavy: true},
		{args: "solve drift.star", status: 3, says: "no end in sight to x", heavy: true},
		{args: "solve history.star", status: 3, says: "no end in sight to seen", heavy: true},
		{args: "solve --draws 100", says: "Proven to 10 digits", heavy: true},
		{args: "solve --draws 100 --exact", status: 3, says: "memory limit", heavy: true},
		{args: "solve --draws 1000", says: "2.873994756e-323", heavy: true},
		{args: "solve --draws 1000000000", says: "0.02322408462", heavy: true},
		{args: "solve --draws 100 --by cards", says: "4.669685517e-11", heavy: true},
		{args: "compare --vary draws=1..100", says: "8.1e-9%", heavy: true},
		{args: "explain $(printf 'Star,%.0s' $(seq 199))Star", says: "200  Star", heavy: true},
		{args: "explain $(printf 'Star(+2),Moon(+2),Star(+2),Idiot(-2),%.0s' $(seq 49))Jester,Fates,Fool,Skull", says: "200  Skull", heavy: true},
		{args: "solve 5e-2014 --draws 100", says: "17128.65676", heavy: true},
		{args: "solve 5e-2024 --draws 100", says: "Proven to 10 digits", heavy: true},
		{args: "solve 5e-2014 --draws 1000", says: "17129.27296", heavy: true},
		{args: "solve 5e-2024 --draws 1000", says: "Proven to 10 digits", heavy: true},
		{args: "solve 5e-2014 --draws 100 --by cards --by gold", says: "1244060454", heavy: true},
		{args: "compare 5e-2014 --vary draws=1..30", says: "16637.62", heavy: true},
		{args: "compare 5e-2024 --vary draws=1..30", says: "14.34%", heavy: true},
		{args: "solve wide.pm", status: 3, says: "memory limit", heavy: true},
		{args: "solve walk.pm --digits 1000", status: 3, says: "memory limit", heavy: true},
		{args: "solve coins.pm", status: 3, says: "memory limit", heavy: true},
		{args: "solve walk.pm --exact", status: 3, says: "memory limit", heavy: true},
		{args: "solve walk.pm", status: 3, says: "proven bounds are shown", heavy: true},
		{args: "solve duel.yaml", says: "0.1891164235", heavy: true},
		{args: "solve cube.pm --const N=30", says: "303.0365065", heavy: true},
		{args: "analyze grid.pm", says: "0.00001001442077", heavy: true},
		{args: "solve free.pm", status: 3, says: "do not close", heavy: true},
		{args: "solve drift.pm", status: 3, says: "0.666 to 1", heavy: true},
		{args: "solve drift.pm --query 'P=? [F x=0]'", status: 3, says: "0.666 to 1", heavy: true},
		{args: "solve --query 'cards > 1000000'", status: 3, says: "memory limit", heavy: true},
		{args: "dice d200000 --digits 10", says: "200000", heavy: true},
		{args: "dice 100d6!dl1", status: 2, says: "work", heavy: true},
	} {
		if c.heavy && !*allLimits {
			continue
		}
		t.Run(c.args, func(t *testing.T) {
			if status, output := runCapped(t, folder, c.args); status != c.status || !strings.Contains(output, c.says) || strings.Contains(output, "goroutine ") || strings.Contains(output, "Starlark") {
				t.Errorf("exit status %d; want %d and %q in:\n%.300s", status, c.status, c.says, output)
			}
		})
	}
}

func runCapped(t *testing.T, folder, args string) (status int, output string) {
	ctx := t.Context()
	if *allLimits {
		limited, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		ctx = limited
	}
	shell := exec.CommandContext(ctx, "sh", "-c", "ulimit -v 2097152 && exec ./fates "+args)
	shell.Dir = folder
	printed, err := shell.CombinedOutput()
	if shell.ProcessState == nil {
		t.Fatal(err)
	}
	return shell.ProcessState.ExitCode(), string(printed)
}
