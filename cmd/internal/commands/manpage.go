//go:build !js

package commands

import (
	"fmt"
	"io"
	"strings"

	"github.com/cpuguy83/go-md2man/v2/md2man"
)

func writeManPage(w io.Writer) error { return writeText(w, ManPage()) }

// ManPage gives the manual page, in roff. It says what help says.
func ManPage() string {
	var page strings.Builder
	fmt.Fprintf(&page, "FATES 1 \"\" fates \"User Commands\"\n===\n\n# NAME\n\nfates - %s\n\n", summary)
	fmt.Fprintf(&page, "# SYNOPSIS\n\n**fates** %s\n\n", literal("COMMAND [ARGUMENTS] [FLAGS]"))
	fmt.Fprintf(&page, "# DESCRIPTION\n\n%s\n\n%s\n\n# COMMANDS\n\n", literal(aboutHelp), literal(modelHelp()))
	for _, cmd := range allCommands() {
		fmt.Fprintf(&page, "### %s\n\n%s.\n\n", literal(cmd.synopsis()), literal(strings.ToUpper(cmd.summary[:1])+cmd.summary[1:]))
		for _, paragraph := range cmd.paragraphs() {
			switch {
			case strings.HasPrefix(paragraph, " "):
				fmt.Fprintf(&page, "```\n%s\n```\n\n", paragraph)
			case paragraph != modelHelp():
				fmt.Fprintf(&page, "%s\n\n", literal(paragraph))
			}
		}
		for _, flag := range cmd.flags {
			fmt.Fprintf(&page, "**%s**\n: %s\n\n", literal(flag.form()), literal(flag.explanation()))
		}
		fmt.Fprintf(&page, "Examples:\n\n```%s```\n\n", strings.TrimPrefix(exampleHelp(cmd.examples), "\nExamples:"))
	}
	fmt.Fprintf(&page, "# EXIT STATUS\n\n%s\n", literal(strings.TrimPrefix(statusHelp, "Exit status: ")))
	return string(md2man.Render([]byte(page.String())))
}

// literal keeps text from being read as Markdown.
func literal(text string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\`*_[]<>|~", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
