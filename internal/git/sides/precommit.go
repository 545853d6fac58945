package sides

import "fmt"

// PreCommit has the environment variables of the pre-commit framework.
type PreCommit struct {
	Running bool
	// FromRef and ToRef come from --from-ref and --to-ref, or are the old and new commit of a push or a checkout.
	FromRef, ToRef string
	// RemoteName and RemoteBranch are the destination of a push.
	RemoteName, RemoteBranch string
	// OtherStage is the hook's stage, such as post-checkout, if nothing is being committed or pushed at that stage.
	OtherStage string
}

// otherStages maps an environment variable to the only stage at which pre-commit sets it. pre-commit does not
// pass the stage's name, and sets no such variable for post-commit or a rebase of the current branch.
var otherStages = map[string]string{
	"PRE_COMMIT_CHECKOUT_TYPE":       "post-checkout",
	"PRE_COMMIT_IS_SQUASH_MERGE":     "post-merge",
	"PRE_COMMIT_REWRITE_COMMAND":     "post-rewrite",
	"PRE_COMMIT_PRE_REBASE_UPSTREAM": "pre-rebase",
}

// checkPreCommitStage returns ErrNothingToCheck if a hook runs although nothing is being committed or pushed.
func (s *Sides) checkPreCommitStage() error {
	o := &s.options
	stage := o.Env.PreCommit.OtherStage
	if stage == "" {
		return nil
	}
	// The shipped hooks pass --staged and run at every installed stage. A hook whose flags name what to check was added to this stage on purpose.
	namesWhatToCheck := o.Base != "" || o.Head != "" || o.BaseDir != "" || o.BaseOptional
	if o.Staged || !namesWhatToCheck {
		return fmt.Errorf("%w at pre-commit's %s stage", ErrNothingToCheck, stage)
	}
	o.Env.PreCommit.FromRef = ""
	o.Env.PreCommit.ToRef = ""
	return nil
}

// takePreCommitRange turns the commits that pre-commit names into the flags that a person would pass.
func (s *Sides) takePreCommitRange() {
	o := &s.options
	from := o.Env.PreCommit.FromRef
	to := o.Env.PreCommit.ToRef
	if to == "" || o.Head != "" {
		return
	}
	o.Head = to
	o.Staged = false
	s.PullRequest.Staged = false
	// Before a push, FROM_REF is only the branch's old tip, and the branch as a whole is what will merge.
	if o.Base == "" && o.Env.PreCommit.RemoteName == "" {
		o.Base = from
	}
	commit, err := s.Repo.Commit(to)
	isCheckedOut := err == nil && s.headCommit != nil && commit.ID == s.headCommit.ID
	if isCheckedOut && o.Writing {
		o.Head = ""
	}
}

// isPreCommitRun reports whether the check was started by the command "pre-commit run", and not by a git hook.
func (e Environment) isPreCommitRun() bool { return e.PreCommit.Running && !e.InCommit }

// oldTipOf returns the remote's commit of a local branch that is being pushed, or "".
func (p PreCommit) oldTipOf(ref string) string {
	if p.RemoteName == "" || p.RemoteBranch != ref {
		return ""
	}
	return p.FromRef
}
