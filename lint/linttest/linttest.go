// Package linttest tests a rule against fixtures and against the examples in its documentation.
//
// A fixture is a txtar file in testdata. Its comment tells the story, and may
// give flags on a line such as "$ sweeplint --pr 42". Its files are:
//
//	NAME          a file on both sides
//	base/NAME     a file of the base
//	head/NAME     a file of the head
//	NAME.diff     both sides at once: lines start with "-", "+" or a space
//	registry      for --online, lines of "IMAGE DIGEST [PLATFORM=DIGEST...]" or "IMAGE denied"
//	learnt/IMAGE  what its engine accepts, as the JSON of an engine.Vocabulary; a status defaults to ok
//	learnt/dynamo:VERSION, learnt/srt-slurm
//	              likewise for Dynamo, and the JSON Schema of the pinned srt-slurm
//	commit        the message of the change's commit
//	want          the findings and skips
//	fixed/NAME    a file after --fix
//
// In a file, ␠ is a space, ␉ a tab, ␍ a carriage return, a final ␄ cancels the
// last newline, and sha256:1f… is a digest filled up with zeros.
// With LINTTEST_UPDATE=1, Run writes want and fixed/ itself, for you to review.
package linttest

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/lint"
)

// Run tests a rule, with any others that it needs beside it.
//
// Unasked, it checks that each fix edits the head, keeps its file parsing and removes its
// finding, that no fix is left after one run, and that a byte order mark and CRLF on both sides change no finding.
func Run(t *testing.T, rule *lint.Rule, others ...*lint.Rule) {
	t.Helper()
	rules := append([]*lint.Rule{rule}, others...)
	if err := driver.Validate(rules); err != nil {
		t.Fatal(err)
	}
	names, _ := filepath.Glob(filepath.Join("testdata", "*.txtar")) // the pattern is valid
	examples := docExamples(rule.Doc)
	if len(names)+len(examples) == 0 {
		t.Fatalf("%s has no testdata/*.txtar and no example in its Doc", rule.Name)
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) { runFixture(t, name, rules) })
	}
	for _, example := range examples {
		t.Run(example.title, func(t *testing.T) {
			result := newCase(t, example.archive, rules).lint(nil)
			fires := slices.ContainsFunc(result.Findings, func(f driver.Finding) bool { return f.Rule == rule })
			if fires != example.bad || len(result.Skipped) > 0 {
				t.Errorf("the %s example gives:\n%s", example.title, describe(result))
			}
		})
	}
}

// checkFixes fails for a fix that does not do its job.
func checkFixes(t failer, result *driver.Result, outcome fix.Outcome) {
	for _, skipped := range result.Skipped {
		if strings.HasPrefix(skipped.Reason, driver.StrayFix) {
			t.Errorf("%s: %s", skipped.Rule, skipped.Reason)
		}
	}
	for _, f := range outcome.Dropped {
		t.Errorf("%s: the fix breaks its file", position(f))
	}
	count := func(findings []driver.Finding, like driver.Finding, test func(driver.Finding) bool) int {
		return len(slices.DeleteFunc(slices.Clone(findings), func(f driver.Finding) bool { return !fix.SameFinding(f, like) || !test(f) }))
	}
	for _, f := range result.Findings {
		unfixable := count(result.Findings, f, func(other driver.Finding) bool { return len(other.Fix) == 0 })
		if len(f.Fix) > 0 && count(outcome.Result.Findings, f, func(driver.Finding) bool { return true }) > unfixable {
			t.Errorf("%s: the finding is still there after its fix", position(f))
		}
	}
}

// A failer is the part of a test that checkFixes needs, so that it can be tested itself.
type failer interface {
	Errorf(format string, args ...any)
}

func runFixture(t *testing.T, name string, rules []*lint.Rule) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	c := newCase(t, archive, rules)
	result := c.lint(nil)
	outcome := c.settle(result)
	checkFixes(t, result, outcome)
	got := map[string]string{"want": describe(result)}
	for path, text := range outcome.Texts {
		got["fixed/"+path] = text
	}
	if os.Getenv("LINTTEST_UPDATE") != "" {
		update(t, name, archive, got)
	} else {
		compare(t, c.expected, got)
	}
	if windows, ok := c.savedOnWindows(); ok && len(result.Skipped) == 0 {
		if other := windows.lint(nil); positions(other) != positions(result) {
			t.Errorf("with a byte order mark and CRLF, the findings are:\n%s", describe(other))
		}
	}
}

func compare(t *testing.T, want, got map[string]string) {
	names := slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if want[name] != got[name] {
			t.Errorf("%s differs (- wanted, + got):\n%s", name, textdiff.Patch(name, encode(want[name]), encode(got[name]), false))
		}
	}
}

func update(t *testing.T, name string, archive *txtar.Archive, got map[string]string) {
	archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return isExpectation(f.Name) })
	for _, file := range slices.Backward(slices.Sorted(maps.Keys(got))) {
		archive.Files = append(archive.Files, txtar.File{Name: file, Data: []byte(encode(got[file]))})
	}
	if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
		t.Fatal(err)
	}
}
