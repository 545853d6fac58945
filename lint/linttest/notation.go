package linttest

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/sweeplint/sweeplint/internal/driver"
)

const digestLength = len("sha256:") + 64

var (
	shortDigest    = regexp.MustCompile(`sha256:[0-9a-f]*…`)
	fullDigest     = regexp.MustCompile(`sha256:[0-9a-f]{32}0{32}`)
	trailingSpaces = regexp.MustCompile(`(?m) +$`)
)

// decode expands a fixture's notation for invisible characters and shortened digests.
func decode(text string) string {
	text = strings.NewReplacer("␠", " ", "␉", "\t", "␍", "\r", "␄\n", "").Replace(text)
	return shortDigest.ReplaceAllStringFunc(text, func(short string) string {
		return (strings.TrimSuffix(short, "…") + strings.Repeat("0", digestLength))[:digestLength]
	})
}

func encode(text string) string {
	text = fullDigest.ReplaceAllStringFunc(text, func(digest string) string { return strings.TrimRight(digest, "0") + "…" })
	text = trailingSpaces.ReplaceAllStringFunc(text, func(spaces string) string { return strings.Repeat("␠", len(spaces)) })
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "␄\n"
	}
	return strings.NewReplacer("\t", "␉", "\r", "␍").Replace(text)
}

// describe formats a check's result as the text of a fixture's want file.
func describe(result *driver.Result) string {
	var out strings.Builder
	for _, f := range result.Findings {
		fmt.Fprintf(&out, "%s: %s\n", position(f), f.Message)
		if marked := f.At.FirstLine().Text(); marked != "" {
			fmt.Fprintf(&out, "  at: %s\n", marked)
		}
		if f.RelatedNote != "" && f.Related.File != nil {
			fmt.Fprintf(&out, "  %s: %s:%d: %s\n", f.RelatedNote, path.Base(f.Related.File.Path), f.Related.Line(), f.Related.FirstLine().Text())
		}
		if f.Help != "" {
			fmt.Fprintf(&out, "  help: %s\n", f.Help)
		}
	}
	for _, waived := range result.Waived {
		fmt.Fprintf(&out, "waived %s: %s\n", position(waived.Finding), waived.Reason)
	}
	for _, skipped := range result.Skipped {
		fmt.Fprintf(&out, "skipped %s: %s\n", skipped.Rule, skipped.Reason)
	}
	return out.String()
}

func position(f driver.Finding) string {
	at := f.At.File.Position(f.At.Start)
	return fmt.Sprintf("%s:%d:%d: %s[%s]", f.At.File.Path, at.Line, at.Column, f.Severity, f.Rule.Name)
}

func positions(result *driver.Result) (all string) {
	for _, f := range result.Findings {
		all += position(f) + "\n"
	}
	return all
}

// An example is a diff block in a rule's documentation, after a line that starts with "Bad" or "Good".
// Lines such as "@@ perf-changelog.yaml @@" start its files.
type example struct {
	title   string
	bad     bool
	archive *txtar.Archive
}

var (
	exampleBlock = regexp.MustCompile("(?ms)^(Bad|Good)[^\n]*:\n\n```diff\n(.*?)^```$")
	exampleFile  = regexp.MustCompile(`(?m)^@@ (.*) @@$`)
)

func docExamples(doc string) (examples []example) {
	for _, block := range exampleBlock.FindAllStringSubmatch(doc, -1) {
		text := exampleFile.ReplaceAllString(block[2], "-- $1.diff --")
		text = strings.ReplaceAll(text, "-- registry.diff --", "-- registry --")
		examples = append(examples, example{block[1], block[1] == "Bad", txtar.Parse([]byte(text))})
	}
	return examples
}
