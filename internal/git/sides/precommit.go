package sides

import "fmt"

// PreCommit holds the variables of the pre-commit framework.
type PreCommit struct {
	Running bool
	// FromRef and ToRef come from --from-ref and --to-ref, or are the old and new commit of a push or a checkout.
	FromRef, ToRef string
	// RemoteName and RemoteBranch say where a push goes.
	RemoteName, RemoteBranch string
	// IdleStage names the stage, such as post-checkout, if it is one at which nothing is being committed or pushed.
	IdleStage string
}

// idleStages maps variables to the only stage at which pre-commit sets each. It does not
// name the stage itself, and sets none for post-commit or a rebase of the current branch.
var idleStages = map[string]string{
	"PRE_COMMIT_CHECKOUT_TYPE":       "post-checkout",
	"PRE_COMMIT_IS_SQUASH_MERGE":     "post-merge",
	"PRE_COMMIT_REWRITE_COMMAND":     "post-rewrite",
	"PRE_COMMIT_PRE_REBASE_UPSTREAM": "pre-rebase",
}

// checkPreCommitStage returns ErrNothingToCheck where a hook runs although nothing is being committed or pushed.
func (s *Sides) checkPreCommitStage() error {
	o := &s.options
	stage := o.Env.PreCommit.IdleStage
	if stage == "" {
		return nil
	}
	// The shipped hooks pass --staged and run at every installed stage. One that says what to check was put there on purpose.
	if o.Staged || o.Base == "" && o.Head == "" && o.BaseDir == "" && !o.BaseOptional {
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
	if commit, err := s.Repo.Commit(to); err == nil && s.top != nil && commit.ID == s.top.ID && o.Writing {
		o.Head = ""
	}
}

// isPreCommitRun reports whether the command is pre-commit run, as opposed to a hook of git's.
func (e Environment) isPreCommitRun() bool { return e.PreCommit.Running && !e.InCommit }

// oldTipOf returns the remote's commit of a local branch that is being pushed, or "".
func (p PreCommit) oldTipOf(ref string) string {
	if p.RemoteName == "" || p.RemoteBranch != ref {
		return ""
	}
	return p.FromRef
}
