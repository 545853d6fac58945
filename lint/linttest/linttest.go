// Package linttest tests a rule against fixtures and against the examples in its documentation.
//
// A fixture is a txtar file in testdata. Its comment describes the case, and may
// give flags on a line such as "$ sweeplint --pr 42". Its files are:
//
//	NAME          a file on both sides
//	base/NAME     a file of the base
//	head/NAME     a file of the head
//	NAME.diff     both sides at once: lines start with "-", "+" or a space
//	registry      for --online, lines of "IMAGE DIGEST [PLATFORM=DIGEST...]" or "IMAGE denied"
//	learnt/IMAGE  what the image's engine accepts, as the JSON of an engine.Vocabulary; a status defaults to ok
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
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/lint"
)

// Run tests a rule against its fixtures and examples. The other rules run together with that rule.
//
// Run also checks that each fix edits only the head, keeps its file parsing and removes its finding, and that no fix is left
// after one run. A byte order mark and CRLF on both sides must not change any finding.
func Run(t *testing.T, rule *lint.Rule, others ...*lint.Rule) {
	t.Helper()
	rules := append([]*lint.Rule{rule}, others...)
	if err := driver.Validate(rules); err != nil {
		t.Fatal(err)
	}
	names, _ := filepath.Glob(filepath.Join("testdata", "*.txtar")) // Glob fails only for a malformed pattern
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

// checkFixes fails the test if a fix edits the base, breaks its file or leaves its finding in place.
func checkFixes(t errorReporter, result *driver.Result, outcome fix.Outcome) {
	for _, skipped := range result.Skipped {
		if strings.HasPrefix(skipped.Reason, driver.StrayFix) {
			t.Errorf("%s: %s", skipped.Rule, skipped.Reason)
		}
	}
	for _, f := range outcome.Dropped {
		t.Errorf("%s: the fix breaks its file", position(f))
	}
	for _, f := range result.Findings {
		unfixable := 0
		for _, other := range sameFindings(result, f) {
			if len(other.Fix) == 0 {
				unfixable++
			}
		}
		if len(f.Fix) > 0 && len(sameFindings(outcome.Result, f)) > unfixable {
			t.Errorf("%s: the finding is still there after its fix", position(f))
		}
	}
}

// sameFindings returns a result's findings that describe the same fault as the given finding.
func sameFindings(result *driver.Result, like driver.Finding) []driver.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f driver.Finding) bool { return !fix.SameFinding(f, like) })
}

// An errorReporter is the part of testing.T that checkFixes needs, so that checkFixes can itself be tested.
type errorReporter interface {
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
	for _, name := range sets.KeysOfEither(want, got) {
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
