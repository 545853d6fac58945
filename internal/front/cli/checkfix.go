package cli

import (
	"maps"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/output/report"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// settle works out all fixes in memory, starting with a conflicted changelog.
func (c *checker) settle(result *lint.Result, frozen func(path string) bool) (outcome fix.Outcome, resolved bool, err error) {
	start := map[string]string{}
	changelog := c.state.Head.Changelog
	text, resolved, err := c.ResolveConflict(changelog)
	if resolved {
		start[changelog.Path] = text
		result, err = c.lint(start)
	}
	if err != nil {
		return outcome, false, err
	}
	over := func(texts map[string]string) map[string]string {
		all := maps.Clone(start)
		maps.Copy(all, texts)
		return all
	}
	outcome, err = fix.Settle(result, func(texts map[string]string) (*lint.Result, error) { return c.lint(over(texts)) }, frozen)
	outcome.Texts = over(outcome.Texts)
	return outcome, resolved, err
}

func never(string) bool { return false }

func (c *checker) printDiff(r *report.Report) error {
	outcome, _, err := c.settle(r.Result, never)
	if err != nil {
		return err
	}
	rewrites, err := c.Rewrites(outcome.Texts)
	c.stdout.printPatch(workspace.Patch(rewrites))
	if left := len(outcome.Result.Findings); left > 0 {
		c.say("the patch leaves %s; run without --diff to see all", wording.Count(left, "finding"))
	}
	return err
}

func (c *checker) applyFixes(r *report.Report) error {
	if c.Head.Commit != nil {
		c.Notes = append(c.Notes, "nothing is fixed, since the commit being checked is not checked out")
		return nil
	}
	var held memo.Map[string, bool]
	outcome, resolved, err := c.settle(r.Result, func(path string) bool {
		return held.Get(path, func() bool {
			edited := c.HasUnstagedEdits(path)
			if edited {
				c.Notes = append(c.Notes, path+" has unstaged edits, so it is not fixed; stage or stash them, and run again")
			}
			return edited
		})
	})
	if err != nil {
		return err
	}
	rewrites, err := c.Rewrites(outcome.Texts)
	if err != nil {
		return err
	}
	if resolved {
		c.Notes = append(c.Notes, "the conflict is resolved; git add "+c.state.Head.Changelog.Path+" and continue")
	}
	for _, rewrite := range rewrites {
		r.Fixed = append(r.Fixed, rewrite.Path)
	}
	r.Result = outcome.Result
	return c.Write(rewrites)
}
