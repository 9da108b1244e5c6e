// Dist builds the release archives of fates. Run it from the repository's root:
//
//	go run ./cmd/internal/dist [-out FOLDER] [-page FILE] [-version V] [OS/ARCH...]
//
// The same commit and Go version give the same bytes.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"fates/cmd/internal/wholefile"
)

var allTargets = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// release is what the archives have in common.
type release struct {
	root, out, page, version string
	date                     time.Time
}

func main() {
	r := release{root: "."}
	flag.StringVar(&r.out, "out", "dist", "the folder for the archives")
	flag.StringVar(&r.page, "page", "dist/fates.html", "the page, as make page writes it")
	flag.StringVar(&r.version, "version", "", "the release's name (default: from git describe)")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if r.version == "" {
		r.version = r.git("devel", "describe", "--tags", "--always", "--dirty")
	}
	r.date = r.sourceDate()
	if err := r.make(targets, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

// git answers a question about the checkout, if this is one.
func (r release) git(otherwise string, args ...string) string {
	answer, err := r.run(nil, "git", args...)
	if err != nil {
		return otherwise
	}
	return strings.TrimSpace(answer)
}

// sourceDate is the time given to every file: SOURCE_DATE_EPOCH, or the commit's.
func (r release) sourceDate() time.Time {
	const earliestInZip = 315532800
	seconds, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64)
	if err != nil {
		seconds, _ = strconv.ParseInt(r.git("0", "log", "-1", "--format=%ct"), 10, 64)
	}
	return time.Unix(max(seconds, earliestInZip), 0).UTC()
}

// make writes an archive for each target, and their checksums.
func (r release) make(targets []string, log io.Writer) error {
	if strings.ContainsAny(r.version, `/\ '"`) {
		return fmt.Errorf("the version %q cannot be part of a file's name", r.version)
	}
	if err := os.MkdirAll(r.out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, data, err := r.archive(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := r.save(name, data, log); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return r.save("SHA256SUMS", []byte(sums.String()), log)
}

func (r release) save(name string, data []byte, log io.Writer) error {
	path := filepath.Join(r.out, name)
	fmt.Fprintln(log, path)
	return wholefile.Write(context.Background(), wholefile.File{Path: path, Write: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}})
}
