package e2e_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

const changelog = "perf-changelog.yaml"

// corpusFile returns the path of a file in the corpus of real changes. If no corpus is configured, the test is skipped.
func corpusFile(t *testing.T, name string) string {
	dir := os.Getenv("SWEEPLINT_CORPUS")
	if dir == "" {
		t.Skip("SWEEPLINT_CORPUS does not name a corpus; see docs/development.md")
	}
	path, err := filepath.Abs(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// newClone returns a new clone of the corpus's git history.
func newClone(t *testing.T) folder {
	bundle := corpusFile(t, "history.bundle")
	c := folder{t, t.TempDir()}
	c.git("clone", "-q", bundle, ".")
	c.git("fetch", "-q", bundle, "refs/cases/*:refs/cases/*")
	return c
}

// A change is one case of the corpus: its merge base, and the flags with which sweeplint checks the case.
type change struct {
	base  string
	flags []string
}

// eachChange runs a test on each corpus case whose name starts with prefix. The cases run in parallel, with one clone for each core.
func eachChange(t *testing.T, prefix string, test func(folder, change)) {
	file, err := os.ReadFile(corpusFile(t, "cases.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(bytes.NewReader(file))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	rows = slices.DeleteFunc(rows[1:], func(row []string) bool { return !strings.HasPrefix(row[0], prefix) })
	if err != nil || len(rows) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for share := range slices.Chunk(rows, 1+len(rows)/runtime.GOMAXPROCS(0)) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			c := newClone(t)
			for _, row := range share {
				t.Run(row[0], func(t *testing.T) {
					c.T = t
					c.git("checkout", "-qf", row[2])
					flags := []string{"--base", row[1]}
					if row[3] != "-" {
						flags = append(flags, "--pr", row[3])
					}
					test(c, change{strings.TrimSpace(c.git("merge-base", row[1], row[2])), slices.Clip(flags)})
				})
			}
		})
	}
}

func TestCorpusFixes(t *testing.T) {
	eachChange(t, "", func(c folder, change change) {
		before := c.check(change.flags...)
		if !slices.ContainsFunc(before, func(f findings.Finding) bool { return f.Fixable }) {
			c.check(append(change.flags, "--fix")...)
			if c.git("diff") != "" {
				c.Error("nothing was fixable, and files changed")
			}
			return
		}
		base := c.git("show", change.base+":"+changelog)
		head := c.read(changelog)
		_, patch, _ := c.run(append(change.flags, "--diff")...)
		c.check(append(change.flags, "--fix")...)
		fixed := c.read(changelog)
		diff := c.git("diff")
		for _, f := range c.check(change.flags...) {
			isOld := slices.ContainsFunc(before, func(old findings.Finding) bool { return old.Rule == f.Rule && old.Key == f.Key })
			isNewError := f.Severity == lint.Error && !isOld
			if f.Fixable || isNewError {
				c.Errorf("after the fix: %+v", f)
			}
		}
		c.check(append(change.flags, "--fix")...)
		if c.git("diff") != diff {
			c.Error("a second run changed the files")
		}
		if lost := lostBullets(base, head, fixed); len(lost) > 0 {
			c.Errorf("lost: %q", lost)
		}
		inTheWay := slices.ContainsFunc(before, func(f findings.Finding) bool {
			isUnfixableError := f.Path == changelog && f.Severity == lint.Error && !f.Fixable
			return isUnfixableError || f.Rule == "changelog-history"
		})
		// If the base's changelog does not parse, the fixed changelog cannot be expected to start with the base's text.
		baseParses := !sweep.LoadChangelog(base, nil).Changelog.Whole().Broken()
		if !inTheWay && baseParses && !strings.HasPrefix(fixed, base) {
			c.Error("the base's changelog is no prefix of the result")
		}
		c.git("checkout", "-q", ".")
		c.write(".git/fix.patch", patch)
		c.git("apply", ".git/fix.patch")
		if c.git("diff") != diff {
			c.Error("the patch does not give what --fix gives")
		}
	})
}

func newEntries(base, head string) []*sweep.Entry {
	return diff.Compare(sweep.LoadChangelog(base, nil), sweep.LoadChangelog(head, nil), nil).Changelog().Added
}

func lostBullets(base, head, fixed string) (lost []string) {
	kept := map[string]bool{}
	for _, entry := range newEntries(base, fixed) {
		for _, bullet := range entry.Description {
			kept[bullet.Value] = true
		}
	}
	for _, entry := range newEntries(base, head) {
		for _, bullet := range entry.Description {
			if !kept[bullet.Value] {
				lost = append(lost, bullet.Value)
			}
		}
	}
	return lost
}

func TestCorpusEntries(t *testing.T) {
	const rules = "changelog-missing,concurrency-undocumented,description-concurrency,description-image,description-placeholder," +
		"changelog-format,changelog-order,changelog-history,changelog-newline,config-key,pr-link"
	eachChange(t, "main-", func(c folder, change change) {
		c.git("checkout", "-q", change.base, "--", changelog)
		old := c.read(changelog)
		status, _, stderr := c.run(append([]string{"entry"}, change.flags...)...)
		if status != 0 {
			if len(c.check(append(change.flags, "--only", "yaml-syntax")...)) == 0 {
				c.Errorf("entry failed although the files parse: %s", stderr)
			}
			return
		}
		for _, f := range c.check(append(change.flags, "--only", rules)...) {
			// A config whose label is only corrected needs a backfill of its published points. A new entry would only measure the same thing again.
			if f.Rule == "changelog-missing" && f.Severity == lint.Warning && strings.Contains(f.Help, "backfill") {
				if slices.ContainsFunc(newEntries(old, c.read(changelog)), func(entry *sweep.Entry) bool { return entry.Names(f.Key) }) {
					c.Errorf("the entry sweeps %s for a corrected label", f.Key)
				}
				continue
			}
			c.Errorf("%+v", f)
		}
		drafted := c.read(changelog)
		if status, _, stderr := c.run(append([]string{"entry"}, change.flags...)...); status != 0 || c.read(changelog) != drafted {
			c.Errorf("a second run changed the entry: %s", stderr)
		}
	})
}

// TestCorpusSchemaVerdicts compares the schema rule with InferenceX's validator, whose verdict on each test config is recorded in the config's key.
func TestCorpusSchemaVerdicts(t *testing.T) {
	const master = "configs/nvidia-master.yaml"
	cases, err := os.ReadFile(corpusFile(t, "schema-cases.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	c := newClone(t)
	c.write(master, c.read(master)+string(cases))
	found := c.check("--only", "schema")
	for line := range strings.Lines(string(cases)) {
		key, _, _ := strings.Cut(line, ":")
		reported := slices.ContainsFunc(found, func(f findings.Finding) bool { return f.Key == key })
		if reported != strings.HasPrefix(key, "invalid-") {
			t.Errorf("%s is reported: %t", key, reported)
		}
	}
}

func TestCorpusNewestLayoutIsValid(t *testing.T) {
	c := folder{t, corpusFile(t, "november")}
	for _, base := range []string{t.TempDir(), newClone(t).dir} {
		for _, f := range c.check("--base-dir", base, "--all", "--only", "schema,yaml-syntax,duplicate-key,image-reference") {
			t.Errorf("%+v", f)
		}
	}
}

func TestCorpusRecipesBind(t *testing.T) {
	c := committed(t, corpusFile(t, "today"))
	if status, stdout, stderr := c.run("--all"); status != 0 {
		t.Errorf("exit status %d:\n%s%s", status, stdout, stderr)
	}
	if _, stdout, stderr := c.run("plan", "*"); !strings.Contains(stdout, "starts 60 jobs") || strings.Contains(stdout, "cannot be bound") {
		t.Errorf("the plan is:\n%s%s", stdout, stderr)
	}
}
