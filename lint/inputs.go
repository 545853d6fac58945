package lint

import (
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// Why rules are skipped where an input is missing.
var (
	baseless   = Skipped{Reason: "there is no base to compare with; pass --base"}
	offline    = Skipped{Reason: "registries are asked only with --online", Unasked: true}
	unlabelled = Skipped{Reason: "the pull request's labels are unknown; pass --labels", Unasked: true}
)

// The inputs that the driver supplies.
var (
	// Side is the side being judged, narrowed to what the change may have affected.
	Side = plainInput("side", func(c *Context) View { return c.View })

	// Change is both sides and their difference. It needs a base.
	Change = optionalInput("change", baseless, func(c *Context) (*diff.Change, bool) {
		return c.View.Change(), c.View.Change() != nil
	})

	// PR is what is known of the pull request, which may be nothing.
	PR = plainInput("pr", func(c *Context) PullRequest { return c.PullRequest })

	// Labels are the pull request's labels. They must be known.
	Labels = optionalInput("labels", unlabelled, func(c *Context) ([]string, bool) {
		return c.PullRequest.Labels, c.PullRequest.Labels != nil
	})

	// Registry looks images up. It needs --online.
	Registry = optionalInput("registry", offline, func(c *Context) (Lookup, bool) { return c.Lookup, c.Lookup != nil })

	// OptionalRegistry is Registry for a rule that also works offline, where the value is nil.
	OptionalRegistry = plainInput("optional_registry", func(c *Context) Lookup { return c.Lookup })

	// Learnt is what is known of the engines and of srt-slurm.
	Learnt = plainInput("learnt", func(c *Context) Knowledge { return c.Knowledge })

	// Ignores are the head's ignore comments, once all other rules have run.
	Ignores = plainInput("ignores", func(c *Context) []*Ignore { return c.Ignores() })

	// UnmergedChangelog is the head's changelog if git lists the file as unmerged and entries are missing, and otherwise nil.
	UnmergedChangelog = plainInput("unmerged_changelog", func(c *Context) *UnmergedFile { return c.UnmergedChangelog })
)

// A PullRequest is the context in which a change is proposed.
type PullRequest struct {
	Number int // the pull request's number, or 0 if unknown
	// Repository is the owner/name that the check runs for, if known.
	Repository string
	// Labels is nil if they are unknown, and empty if there are none.
	Labels []string
	Draft  bool
	Fork   bool
	// Staged is set when the change is about to be committed.
	Staged bool
	// Landed is set when the change is being merged or has been.
	Landed bool
}

// An UnmergedFile is a file that git's index still lists as unmerged, although it has no conflict markers.
// A merge driver that failed to run leaves the changelog in that state, without one side's entries.
type UnmergedFile struct {
	// Lacks says what the file lacks, and what to do about that.
	Lacks string
	// ByHand is set if git had written markers, so that a person has left the text out, perhaps on purpose.
	ByHand bool
}
