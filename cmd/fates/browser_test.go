package main

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// inspector shows the report at a phone's width, and writes down what it finds.
const inspector = `<!DOCTYPE html><pre id="found"></pre>
<iframe src="report.html" style="width: 360px; height: 640px" onload="inspect(contentDocument)"></iframe>
<script>
function inspect(page) {
  const all = selector => [...page.querySelectorAll(selector)];
  document.getElementById("found").textContent = JSON.stringify({
    Text: page.body.innerText,
    Labels: all("svg text").map(label => label.textContent),
    Injected: all("b, script, img").length,
    Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    ChartWidths: all("svg").map(chart => chart.getBoundingClientRect().width),
  });
}
</script>`

const markupDeck = `name: "=1+1|<b>"
base: srd13
cards:
  "</svg><img src=x>": {ends: true}
`

// findings are what the inspector writes down, and how many sheets the page prints on.
type findings struct {
	Text                       string
	Labels                     []string
	Injected, Overflow, Sheets int
	ChartWidths                []float64
}

// inspectReport opens a report of markupDeck, which must ask for no other file.
func inspectReport(t *testing.T, flags ...string) (found findings) {
	folder := t.TempDir()
	browse := browser(t)
	for name, text := range map[string]string{"index.html": inspector, "deck.yaml": markupDeck} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := fates(t, folder, append([]string{"report", "deck.yaml", "--draws=3", "--out=report.html"}, flags...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var asked sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Path, true)
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	}))
	defer server.Close()

	_, dump, _ := strings.Cut(browse("--dump-dom", server.URL), `<pre id="found">`)
	dump, _, _ = strings.Cut(dump, "</pre>")
	if err := json.Unmarshal([]byte(html.UnescapeString(dump)), &found); err != nil {
		t.Fatalf("%v in %q", err, dump)
	}
	for path := range asked.Range {
		if path != "/" && path != "/report.html" && path != "/favicon.ico" {
			t.Errorf("the page asked for %s", path)
		}
	}

	printed := filepath.Join(folder, "report.pdf")
	browse("--print-to-pdf="+printed, server.URL+"/report.html")
	pdf, err := os.ReadFile(printed)
	if err != nil {
		t.Fatal(err)
	}
	found.Sheets = strings.Count(string(pdf), "/Type /Page\n")
	return found
}

func TestReportInABrowser(t *testing.T) {
	found := inspectReport(t, "--by=cards", "--digits=200")
	for _, want := range []string{"Odds for =1+1|<b>", "alive and free", "How many draws to declare", "wish-expiry"} {
		if !strings.Contains(found.Text, want) {
			t.Errorf("the page does not show %q", want)
		}
	}
	if found.Injected > 0 || !slices.Contains(found.Labels, "</svg><img src=x>") {
		t.Errorf("names made %d elements, and the labels are %q", found.Injected, found.Labels)
	}
	if found.Overflow > 0 || len(found.ChartWidths) != 3 || slices.Min(found.ChartWidths) < 300 {
		t.Errorf("the page is %d pixels too wide, with charts of %v", found.Overflow, found.ChartWidths)
	}
	if found.Sheets < 2 || found.Sheets > 8 {
		t.Errorf("printed on %d sheets", found.Sheets)
	}
}

func TestHandoutInABrowser(t *testing.T) {
	found := inspectReport(t, "--players")
	for _, want := range []string{"=1+1|<b>", "</svg><img src=x>", "You gain 1d3 wishes.", "You declare 3 draws."} {
		if !strings.Contains(found.Text, want) {
			t.Errorf("the handout does not show %q", want)
		}
	}
	if found.Injected > 0 || found.Overflow > 0 || len(found.ChartWidths) > 0 || found.Sheets < 1 || found.Sheets > 2 {
		t.Errorf("%+v", found)
	}
}

// browser gives a way to run headless Chromium, or skips the test.
func browser(t *testing.T) func(args ...string) string {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	at := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if at < 0 {
		t.Skip("no Chromium on PATH")
	}
	flags := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run
		--disable-background-networking --disable-component-update --disable-sync`)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // it will not start as root otherwise
	}
	return func(args ...string) string {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		profile := fmt.Sprint("--user-data-dir=", t.TempDir())
		output, err := exec.CommandContext(ctx, names[at], slices.Concat(flags, []string{profile}, args)...).Output()
		if err != nil {
			t.Fatalf("%s: %v", names[at], err)
		}
		return string(output)
	}
}

// fates prepares the command that TestMain has put on PATH.
func fates(t *testing.T, folder string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "fates", args...)
	cmd.Dir = folder
	return cmd
}
