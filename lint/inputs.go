package lint

import (
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// The reasons for which rules are skipped unless the user asks for more.
const (
	offline    = "registries are asked only with --online"
	unlabelled = "the pull request's labels are unknown; pass --labels"
)

// The inputs.
var (
	// Side is the side being judged, narrowed to what the change may have affected.
	Side = newInput("side", func(s *side) (func(*Pass) View, error) {
		shared := newScope(s)
		return func(*Pass) View { return View{s.snapshot, shared} }, nil
	})

	// Change is both sides and their difference. It needs a base.
	Change = plainInput("change", func(s *side) (*diff.Change, string) {
		return s.Change, unless(s.Change != nil, "there is no base to compare with; pass --base")
	})

	// PR is what is known of the pull request, which may be nothing.
	PR = plainInput("pr", func(s *side) (PullRequest, string) { return s.PullRequest, "" })

	// Labels are the pull request's labels. They must be known.
	Labels = plainInput("labels", func(s *side) ([]string, string) {
		return s.PullRequest.Labels, unless(s.PullRequest.Labels != nil, unlabelled)
	})

	// Registry looks images up. It needs --online.
	Registry = plainInput("registry", func(s *side) (Lookup, string) {
		return s.lookup(), unless(s.Resolver != nil, offline)
	})

	// OptionalRegistry is Registry for a rule that also works offline, where it is nil.
	OptionalRegistry = plainInput("optional_registry", func(s *side) (Lookup, string) { return s.lookup(), "" })

	// Ignores are the head's ignore comments, once all other rules have run.
	Ignores = plainInput("ignores", func(s *side) ([]*Ignore, string) { return s.ignores(), "" })
)

// A PullRequest is the context in which a change is proposed.
type PullRequest struct {
	Number int // 0 if unknown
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
