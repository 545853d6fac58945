package checks_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/support/proptest"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

const (
	changelog = "perf-changelog.yaml"
	master    = "configs/a-master.yaml"
	config    = `demo:
  {image: "nvcr.io/a/b:v1", model: m, model-prefix: demo, precision: fp8, framework: vllm, runner: h200, multinode: false,
   scenarios: {fixed-seq-len: [{isl: 1024, osl: 1024, search-space: [{tp: 8, conc-start: 4, conc-end: 64}]}]}}
`
)

type files = map[string]string

// settle checks and fixes a change with all rules.
func settle(base, head files) (*driver.Result, fix.Outcome, error) {
	relint := func(texts files) (*driver.Result, error) {
		before, _ := sweep.Load(filetree.Memory(base), sweep.Layout{}, nil)
		after, _ := sweep.Load(filetree.Overlay{Under: filetree.Memory(head), Texts: texts}, sweep.Layout{}, nil)
		request := driver.Request{Rules: checks.All(), Head: after, Change: diff.Compare(before, after, nil), PullRequest: lint.PullRequest{Number: 42}}
		return driver.Run(context.Background(), request)
	}
	result, err := relint(nil)
	if err != nil {
		return nil, fix.Outcome{}, err
	}
	outcome, err := fix.Settle(result, relint, func(string) bool { return false })
	return result, outcome, err
}

func applySuggestions(result *driver.Result, texts files) files {
	var edits []sweep.Edit
	for _, suggestions := range fix.Suggest(result.Findings, texts) {
		edits = append(edits, suggestions...)
	}
	var batch fix.Batch
	batch.Add(edits)
	return batch.Apply()
}

func TestOneRunMendsEverything(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		history := proptest.History(t)
		base := files{changelog: strings.Join(history, ""), master: config}
		parts := slices.Clone(history)
		if rapid.Bool().Draw(t, "trimmed") {
			for i := range parts {
				parts[i] = strings.ReplaceAll(parts[i], "  \n", "\n")
			}
		}
		var written []string
		for i := range rapid.IntRange(1, 3).Draw(t, "new entries") {
			id := fmt.Sprint("new", i)
			entry := proptest.Entry(t, id, rapid.SampledFrom([]string{"42", "XXX", "PENDING", "42/files"}).Draw(t, "link"))
			if rapid.Bool().Draw(t, "trailing space") {
				entry = strings.Replace(entry, "\n", " \n", 1)
			}
			written = append(written, id)
			if rapid.Bool().Draw(t, "comment") {
				entry = "# about " + id + "\n" + entry
				written = append(written, "# about "+id)
			}
			gap := rapid.SampledFrom([]string{"", "\n", "\n\n", "  \n"})
			parts = slices.Insert(parts, rapid.IntRange(0, len(parts)).Draw(t, "place"), gap.Draw(t, "before")+entry+gap.Draw(t, "after"))
		}
		text := strings.Join(parts, "")
		switch rapid.IntRange(0, 3).Draw(t, "saving") {
		case 1:
			text = strings.TrimSuffix(text, "\n")
		case 2:
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		head := files{changelog: text, master: strings.NewReplacer("io/", "io#", "64", "16").Replace(config)}
		result, outcome, err := settle(base, head)
		if err != nil {
			t.Fatal(err)
		}
		fixed := outcome.Texts[changelog]
		for _, f := range outcome.Result.Findings {
			if f.Severity == lint.Error {
				t.Fatalf("%s is left: %s\n%s", f.Rule.Name, f.Message, fixed)
			}
		}
		if !strings.HasPrefix(fixed, base[changelog]) {
			t.Fatalf("the base is no prefix of:\n%s", fixed)
		}
		for _, words := range written {
			if !strings.Contains(fixed, words) {
				t.Fatalf("%q is lost in:\n%s", words, fixed)
			}
		}
		if got := applySuggestions(result, outcome.Texts); !maps.Equal(got, outcome.Texts) {
			t.Fatalf("the suggestions give:\n%s\nand the fixes:\n%s", got[changelog], fixed)
		}
	})
}

// FuzzFixes checks that no rule fails on any text, and that fixing terminates and loses no bullet of a description.
func FuzzFixes(f *testing.F) {
	const entry = "- config-keys: [demo]\n  description: [One]\n  pr-link: https://github.com/a/b/pull/1\n"
	f.Add(entry, "- description:\n  - 二 \n  config-keys: [demo]\n  pr-link: TBD\n# c\n"+entry, strings.Replace(config, "64", "8", 1))
	f.Add(entry+"\n- config-keys: [x]\n", entry+"  \n", "demo: &a {imgae: a#b, scenarios: {x: [{search-space: [{}]}]}}\nb: *a # sweeplint:ignore schema why\n")
	f.Fuzz(func(t *testing.T, before, after, configs string) {
		_, outcome, err := settle(files{changelog: before, master: config}, files{changelog: after, master: configs})
		if err != nil {
			isRefusal := strings.Contains(err.Error(), "limit of") || strings.Contains(err.Error(), "would break the YAML")
			if isRefusal {
				return // a refused input is fine, since nothing is written
			}
			t.Fatal(err)
		}
		fixed, changed := outcome.Texts[changelog]
		for _, bullet := range bullets(after) {
			if changed && !slices.Contains(bullets(fixed), bullet) {
				t.Fatalf("%q is lost in %q", bullet, fixed)
			}
		}
	})
}

func bullets(text string) (all []string) {
	side := sweep.LoadChangelog(text, nil)
	for _, entry := range side.Entries(side.EntryBlocks()) {
		for _, bullet := range entry.Description {
			all = append(all, strings.Join(strings.Fields(bullet.Value), ""))
		}
	}
	return all
}
