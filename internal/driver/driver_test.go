package driver_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func snapshot(t *testing.T, texts map[string]string) *sweep.Snapshot {
	t.Helper()
	s, err := sweep.Load(filetree.Memory(texts), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// check runs rules on a change between two sets of files, which both have a master.
func check(t *testing.T, base, head map[string]string, rules ...*lint.Rule) (*driver.Result, error) {
	t.Helper()
	withMaster := func(texts map[string]string) *sweep.Snapshot {
		all := map[string]string{master: "a: {runner: h200}\n"}
		maps.Copy(all, texts)
		return snapshot(t, all)
	}
	change := diff.Compare(withMaster(base), withMaster(head), nil)
	return driver.Run(t.Context(), driver.Request{Rules: rules, Head: change.Head, Change: change})
}

func findings(t *testing.T, base, head map[string]string, rules ...*lint.Rule) (described []string) {
	t.Helper()
	result, err := check(t, base, head, rules...)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		described = append(described, f.At.File.Path+": "+f.Message)
	}
	return described
}

func rule(name string, run func(*lint.Pass), requires ...lint.Requirement) *lint.Rule {
	return &lint.Rule{Name: name, Severity: lint.Error, Doc: "A test.", Requires: requires, Run: run}
}

func want(t *testing.T, got []string, wanted ...string) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

const master = "configs/nvidia-master.yaml"

// below moves a project one level down.
func below(texts map[string]string) map[string]string {
	moved := map[string]string{}
	for name, text := range texts {
		moved["e2e/"+name] = text
	}
	return moved
}

var todo = rule("todo", func(pass *lint.Pass) {
	for _, file := range lint.Side.Of(pass).Files("docs/*") {
		for range strings.Count(file.Text, "TODO") {
			pass.Report(lint.Problem{At: file.LineAt(strings.LastIndex(file.Text, "TODO")), Message: "unfinished"})
		}
	}
}, lint.Side)

func TestRuleRunsWhenOnlyItsFileChanges(t *testing.T) {
	want(t, findings(t, nil, map[string]string{"docs/a.md": "TODO", "other.md": "TODO"}, todo), "docs/a.md: unfinished")
}

func TestFindingWithoutKeyIsOldOnlyInItsOwnFile(t *testing.T) {
	base := map[string]string{"docs/a.md": "TODO", "docs/b.md": "done", "docs/c.md": "TODO"}
	head := map[string]string{"docs/a.md": "done", "docs/b.md": "TODO", "docs/c.md": "more\nTODO"}
	want(t, findings(t, base, head, todo), "docs/b.md: unfinished")
}

func TestOldFindingsFollowAMovedProject(t *testing.T) {
	files := map[string]string{master: "a: {runner: h200}\n", "docs/a.md": "TODO"}
	moved := below(files)
	moved["e2e/docs/a.md"] = "more\nTODO"
	moved["e2e/docs/b.md"] = "TODO"
	change := diff.Compare(snapshot(t, files), snapshot(t, moved), nil)
	result, err := driver.Run(t.Context(), driver.Request{Rules: []*lint.Rule{todo}, Head: change.Head, Change: change})
	if err != nil || len(result.Findings) != 1 || result.Findings[0].At.File.Path != "e2e/docs/b.md" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestChangeRuleWithoutKindStillReports(t *testing.T) {
	forgetful := rule("forgetful", func(pass *lint.Pass) {
		for _, config := range lint.Change.Of(pass).Configs() {
			pass.Report(lint.Problem{Key: config.Key(), Message: "changed"})
		}
	}, lint.Change)
	want(t, findings(t, nil, map[string]string{master: "a: {runner: b200}\n"}, forgetful), master+": changed")
}

func TestReadsWidensARuleToAllConfigs(t *testing.T) {
	listed := rule("listed", func(pass *lint.Pass) {
		view := lint.Side.Of(pass)
		for _, config := range view.Configs() {
			if !strings.Contains(view.Snapshot.ProjectFile("allowed.txt").Text, config.Runner.Value) {
				pass.Report(lint.Problem{Key: config.Key, Message: "not allowed"})
			}
		}
	}, lint.Side)
	base := map[string]string{"allowed.txt": "h200"}
	head := map[string]string{"allowed.txt": "b200"}
	want(t, findings(t, base, head, listed))
	listed.Reads = []string{"allowed.txt"}
	want(t, findings(t, base, head, listed), master+": not allowed")
}

func TestFixForTheBasesTextIsNotOffered(t *testing.T) {
	restoring := rule("restoring", func(pass *lint.Pass) {
		for _, config := range lint.Change.Of(pass).Configs() {
			pass.Report(lint.Problem{Key: config.Key(), Message: "changed", Fix: []sweep.Edit{{At: config.Old.Runner.Span(), Text: "x"}}})
		}
	}, lint.Change)
	result, err := check(t, nil, map[string]string{master: "a: {runner: b200} # my work\n"}, restoring)
	if err != nil || len(result.Findings) != 1 || result.Findings[0].Fix != nil || !strings.HasPrefix(result.Skipped[0].Reason, driver.StrayFix) {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestDerivedInputIsComputedOnceAndSharesItsSkips(t *testing.T) {
	var runs atomic.Int32
	count := lint.NewInput("changed-count", func(pass *lint.Pass) int {
		runs.Add(1)
		pass.Skip("some are unread")
		return len(lint.Change.Of(pass).Configs())
	}, lint.Change)
	report := func(pass *lint.Pass) { pass.Report(lint.Problem{Message: strconv.Itoa(count.Of(pass))}) }
	result, err := check(t, nil, map[string]string{master: "a: {runner: b200}\n"}, rule("one", report, count), rule("two", report, count))
	if err != nil || runs.Load() != 1 || len(result.Skipped) != 2 || len(result.Findings) != 2 || result.Findings[1].Message != "1" {
		t.Errorf("%d runs gave %+v, %v", runs.Load(), result, err)
	}
}

func TestMistakesOfARuleEndInAnError(t *testing.T) {
	for wanted, run := range map[string]func(*lint.Pass){
		"without listing it under Requires": func(pass *lint.Pass) { lint.Change.Of(pass) },
		"are not a range of": func(pass *lint.Pass) {
			pass.Report(lint.Problem{At: yamldoc.Span{File: lint.Side.Of(pass).Snapshot.Masters[0], End: 999}})
		},
		"panicked": func(pass *lint.Pass) {
			lint.Side.Of(pass).Snapshot.Configs(slices.Repeat([]string{"absent"}, 64))[0].KeySpan()
		},
	} {
		if _, err := check(t, nil, nil, rule("faulty", run, lint.Side)); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("got %v, want %q", err, wanted)
		}
	}
}

func TestOldProblemStaysWhereItsJobStarts(t *testing.T) {
	const configs = `a:
  runner: h200
  scenarios:
    fixed-seq-len: [{isl: 8192, osl: 1024, search-space: [{tp: 3, conc-list: [4]}]}]
    agentic-coding: [{search-space: [{tp: 8, conc-list: [4]}]}]
b: {runner: h200, scenarios: {fixed-seq-len: [{isl: 8192, osl: 1024, search-space: [{tp: 3, conc-list: [4]}]}]}}
`
	for _, c := range []struct {
		name, entry string
		stopsJob    bool
		want        []string
	}{
		{"swept", "config-keys: [a]", true, []string{"warning a"}},
		{"swept by a pattern", "config-keys: ['*']", true, []string{"warning a", "warning b"}},
		{"the job would start", "config-keys: [a]", false, nil},
		{"another row is swept", "config-keys: [a], scenario-type: [agentic-coding]", true, nil},
		{"retired", "config-keys: [a], retired: true", true, nil},
	} {
		odd := rule("odd", func(pass *lint.Pass) {
			for _, config := range lint.Side.Of(pass).Configs() {
				pass.Report(lint.Problem{At: config.Rows[0].Node.Get("tp").Span(), Key: config.Key, Message: "odd", StopsJob: c.stopsJob})
			}
		}, lint.Side)
		odd.JudgesSwept = true
		head := map[string]string{master: configs, "perf-changelog.yaml": "- {" + c.entry + ", description: [Again], pr-link: XXX}\n"}
		result, err := check(t, map[string]string{master: configs}, head, odd)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range result.Findings {
			got = append(got, string(f.Severity)+" "+f.Key)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWaiversFollowTheRulesTraits(t *testing.T) {
	narrowed := lint.Waivers{Comment: []string{"both", "commit", "never"}}.For(
		&lint.Rule{Name: "both"}, &lint.Rule{Name: "unlisted"},
		&lint.Rule{Name: "commit", WaivedBy: lint.CommitOnly}, &lint.Rule{Name: "never", WaivedBy: lint.NoWaiver})
	want(t, narrowed.Comment, "both")
	want(t, narrowed.Commit, "both", "unlisted", "commit")
}
