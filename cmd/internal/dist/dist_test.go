package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

var install = flag.Bool("install", false, "also build and install fates both ways, which takes a minute")

func testRelease(t *testing.T) release {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	page := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(page, []byte("<!doctype html>"), 0o644); err != nil {
		t.Fatal(err)
	}
	return release{root: root, out: t.TempDir(), page: page, version: "v1.2.3", date: time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC)}
}

func TestZipKeepsContentModeAndDate(t *testing.T) {
	r := testRelease(t)
	data, err := r.zip("top", []member{{"man/fates.1", executableMode, []byte("text")}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := fs.ReadFile(archive, "top/man/fates.1")
	if file := archive.File[0]; err != nil || string(text) != "text" || file.Mode() != executableMode || !file.Modified.Equal(r.date) {
		t.Errorf("read %q, %v, %v, %v", text, file.Mode(), file.Modified, err)
	}
}

func TestEveryRelativeLinkResolvesInTheArchive(t *testing.T) {
	members, err := testRelease(t).manual()
	if err != nil {
		t.Fatal(err)
	}
	archive := fstest.MapFS{}
	for _, member := range members {
		archive[member.name] = &fstest.MapFile{Data: member.data}
	}
	relativeLink, links := regexp.MustCompile(`\]\(([^):#\s]*)(#[^)\s]*)?\)`), 0
	for name, page := range archive {
		if path.Ext(name) != ".md" {
			continue
		}
		for _, link := range relativeLink.FindAllStringSubmatch(string(page.Data), -1) {
			links++
			target := name
			if link[1] != "" {
				target = path.Join(path.Dir(name), link[1])
			}
			if _, err := archive.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not in the archive", name, link[1])
			} else if text, _ := archive.ReadFile(target); link[2] != "" && !anchors(text)[link[2]] {
				t.Errorf("%s links to %s, but %s has no such heading", name, link[2], target)
			}
		}
	}
	if links == 0 {
		t.Error("found no link to check")
	}
}

// anchors spells the headings of a page as links to them do.
func anchors(page []byte) map[string]bool {
	found, punctuation := map[string]bool{}, regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(string(heading[1])), "")
		found["#"+strings.ReplaceAll(words, " ", "-")] = true
	}
	return found
}

func TestArchiveIsReproducibleAndRunsAnywhere(t *testing.T) {
	if !*install || runtime.GOOS == "windows" {
		t.Skip("needs -install, and tar")
	}
	first, second := testRelease(t), testRelease(t)
	folder := "fates_v1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	for _, r := range []release{first, second} {
		if err := r.make([]string{runtime.GOOS + "/" + runtime.GOARCH}, io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	archive, _ := os.ReadFile(filepath.Join(first.out, folder+".tar.gz"))
	sums, _ := os.ReadFile(filepath.Join(second.out, "SHA256SUMS"))
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), folder); string(sums) != want {
		t.Errorf("the second build has the checksum %s, and the first %s", sums, want)
	}
	run(t, first.out, "tar", "xzf", folder+".tar.gz")
	for _, name := range []string{"fates.html", "man/fates.1", "completions/_fates", "completions/fates.ps1", "LICENSE", "NOTICE", "THIRD-PARTY"} {
		if info, err := os.Stat(filepath.Join(first.out, folder, name)); err != nil || info.Size() == 0 {
			t.Errorf("%s is missing or empty", name)
		}
	}
	checkInstalled(t, filepath.Join(first.out, folder, "fates"), "fates v1.2.3 ")
}

func TestGoInstallFromAClone(t *testing.T) {
	if !*install {
		t.Skip("needs -install")
	}
	r, clone := testRelease(t), t.TempDir()
	run(t, clone, "git", "clone", "--quiet", "file://"+filepath.ToSlash(r.root), ".")
	commit := run(t, clone, "git", "rev-parse", "HEAD")
	t.Setenv("GOBIN", r.out)
	t.Setenv("GOFLAGS", "-buildvcs=auto") // Go's default, which a machine may have turned off
	run(t, clone, "go", "install", "-trimpath", mainPackage)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	checkInstalled(t, filepath.Join(r.out, "fates"), "commit "+commit[:12])
}

func checkInstalled(t *testing.T, program, build string) {
	if version := run(t, t.TempDir(), program, "--version"); !strings.Contains(version, build) {
		t.Errorf("--version prints %q, without %q", version, build)
	}
	if odds := run(t, t.TempDir(), program, "solve"); !strings.Contains(odds, "0.2491435314") {
		t.Errorf("solve prints:\n%s", odds)
	}
}

func run(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = folder
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}
