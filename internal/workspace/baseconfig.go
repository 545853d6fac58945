package workspace

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ConfigFrom says whose configuration judges a change. The zero value is the same as FromHead.
type ConfigFrom string

// The choices of configuration.
const (
	FromHead ConfigFrom = "head"
	FromBase ConfigFrom = "base"
	// FromBaseOnGitHub is FromBase under a GitHub event, and FromHead elsewhere.
	FromBaseOnGitHub ConfigFrom = "base on GitHub"
)

func (v *View) wantsBaseConfig() bool {
	options := v.workspace.options
	if v.source.path == "" {
		return false // a file outside the repository is no part of the change
	}
	if options.ConfigFrom == FromBaseOnGitHub {
		return options.Env.GitHub.HasEvent()
	}
	return options.ConfigFrom == FromBase
}

// configureFromBase chooses the base, and replaces the head's configuration with the base's.
func (v *View) configureFromBase() error {
	head := v.Config
	target, err := v.chooseBaseWarily(head.TargetBranch)
	if err != nil {
		return err
	}
	if v.Base == nil {
		return v.refuseHeadConfig()
	}
	if v.isWorkflowsConfig() {
		return v.chooseAgain(head.TargetBranch)
	}
	var fault error
	v.Config, fault = v.readBaseConfig()
	if v.Config.TargetBranch != "" && v.Config.TargetBranch != target {
		if err := v.chooseAgain(v.Config.TargetBranch); err != nil {
			return err
		}
		if v.Base == nil {
			v.Config = head
			return v.refuseHeadConfig()
		}
		v.Config, fault = v.readBaseConfig()
	}
	if fault != nil {
		// The change that mends the file must not be blocked by it.
		v.Notes = append(v.Notes, "defaults apply where the base's configuration cannot be read: "+fault.Error())
	}
	v.headConfig = head
	v.Config.AdoptHeadOptions(head, v.workspace.options.Rules)
	v.Config.Layout = v.followMovedFiles(v.Config.Layout, head.Layout)
	return nil
}

// chooseBaseWarily chooses the base without the head's target-branch if it can, since a change could name itself.
// It returns the target branch that it has used, or "" for the default.
func (v *View) chooseBaseWarily(headsTarget string) (string, error) {
	err := v.ChooseBase(v.project(""))
	if headsTarget == "" {
		return "", err
	}
	if err != nil || v.Base == nil {
		return headsTarget, v.chooseAgain(headsTarget)
	}
	if v.baseHasConfig() {
		return "", nil
	}
	// A fork may keep its default branch as a copy of its parent's, and its configuration on the branch that it works on.
	if v.chooseAgain(headsTarget) == nil && v.baseConfirms(headsTarget) {
		return headsTarget, nil
	}
	return "", v.chooseAgain("")
}

// baseConfirms reports whether the base is a commit before the head's, and is configured with that target branch.
func (v *View) baseConfirms(targetBranch string) bool {
	if v.Base == nil || v.Base.ID == v.HeadCommitID() {
		return false
	}
	cfg, _ := v.readBaseConfig() // a fault in another setting does not matter here
	return cfg.TargetBranch == targetBranch
}

// refuseHeadConfig returns an error if the head's configuration must not stand in for that of a missing base.
func (v *View) refuseHeadConfig() error {
	switch {
	case v.workspace.options.ConfigFrom == FromBase:
		return errors.New("--config-from base needs a base; pass --base, or drop the flag")
	case v.GatesMerge() && v.source.exists:
		return errors.New("a pull request is checked by its base's " + v.source.path + ", and this clone lacks the base; set fetch-depth: 0 on actions/checkout, or pass --config-from head")
	}
	return nil
}

// isWorkflowsConfig reports whether --config names a file that is committed on neither side, such as one that an earlier step has written.
func (v *View) isWorkflowsConfig() bool {
	options := v.workspace.options
	if options.ConfigFile == "" || options.ConfigFrom == FromBase || v.baseHasConfig() || v.Repo == nil {
		return false
	}
	commit, err := v.Repo.Commit(v.HeadCommitID())
	if err != nil {
		return false
	}
	_, err = filetree.Commit(v.Repo, commit).Read(v.source.path)
	return errors.Is(err, fs.ErrNotExist)
}

// trusted returns the files that the change's author cannot choose: the target's, even if the branch
// started before they were written, and without what the change takes from a fork's parent.
func (v *View) trusted() sweep.Files {
	switch {
	case v.Tip != nil:
		return v.Tip
	case v.OwnBase != nil:
		return v.OwnBase
	}
	return v.Base.Files
}

// baseConfigText returns the base's configuration file. The error is fs.ErrNotExist if there is no base or no such file.
func (v *View) baseConfigText() (string, error) {
	if v.Base == nil {
		return "", fs.ErrNotExist
	}
	return v.trusted().Read(v.source.path)
}

func (v *View) baseHasConfig() bool {
	_, err := v.baseConfigText()
	return !errors.Is(err, fs.ErrNotExist)
}

// readBaseConfig returns those of the base's settings that can be read, and the first fault.
func (v *View) readBaseConfig() (*config.Config, error) {
	text, err := v.baseConfigText()
	if errors.Is(err, fs.ErrNotExist) {
		return &config.Config{}, nil
	}
	if err != nil {
		return &config.Config{}, err
	}
	return config.Parse(v.source.name, text, v.workspace.options.Rules, v.trusted())
}

// followMovedFiles returns the base's layout with each of the head's paths that hides no file from the check.
// Otherwise a change that moves the files, or that first says where they are, could never pass.
func (v *View) followMovedFiles(base, head sweep.Layout) sweep.Layout {
	if base.Changelog == head.Changelog && base.Runners == head.Runners && slices.Equal(base.Masters, head.Masters) {
		return base
	}
	byHead, err := v.workspace.load(v.headFiles(), head)
	if err != nil {
		return head // loading the sides reports the error
	}
	byBase, err := v.workspace.load(v.headFiles(), base)
	if err != nil {
		return head
	}
	if !byBase.HasChangelog {
		base.Changelog = head.Changelog
	}
	if byBase.RunnersFile == nil {
		base.Runners = head.Runners
	}
	isHidden := func(master *yamldoc.File) bool {
		return !slices.ContainsFunc(byHead.Masters, func(kept *yamldoc.File) bool { return kept.Path == master.Path })
	}
	if !slices.ContainsFunc(byBase.Masters, isHidden) {
		base.Masters = head.Masters
	}
	return base
}
