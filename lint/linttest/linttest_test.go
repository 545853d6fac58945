package linttest

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type complaints []string

func (c *complaints) Errorf(format string, args ...any) {
	*c = append(*c, fmt.Sprintf(format, args...))
}

func TestFixesAreHeldToTheirJob(t *testing.T) {
	const fixture = "-- configs/nvidia-master.yaml.diff --\n-a: {runner: good}\n+a: {runner: bad}\n"
	for wanted, edit := range map[string]func(*diff.ConfigChange) sweep.Edit{
		"":               func(c *diff.ConfigChange) sweep.Edit { return sweep.Edit{At: c.New.Runner.Span(), Text: "good"} },
		"is still there": func(c *diff.ConfigChange) sweep.Edit { return sweep.Edit{At: c.New.Runner.Span(), Text: `"bad"`} },
		"breaks its":     func(c *diff.ConfigChange) sweep.Edit { return sweep.Edit{At: c.New.Runner.Span(), Text: "["} },
		"a fix edits a text that is not the head's ": func(c *diff.ConfigChange) sweep.Edit { return sweep.Edit{At: c.Old.Runner.Span(), Text: "good"} },
	} {
		rule := &lint.Rule{Name: "no-bad", Severity: lint.Error, Requires: []lint.Requirement{lint.Change}, Run: func(pass *lint.Pass) {
			for _, config := range lint.Change.Of(pass).Configs() {
				if config.New.Runner.Value == "bad" {
					pass.Report(lint.Problem{At: config.New.Runner.Span(), Key: config.Key(), Message: "bad", Fix: []sweep.Edit{edit(config)}})
				}
			}
		}}
		c := newCase(t, txtar.Parse([]byte(fixture)), []*lint.Rule{rule})
		result := c.lint(nil)
		var got complaints
		checkFixes(&got, result, c.settle(result))
		if said := strings.Join(got, "\n"); !strings.Contains(said, wanted) || (said == "") != (wanted == "") {
			t.Errorf("got %q, want %q", said, wanted)
		}
	}
}
