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

// A ConfigFrom says which side's configuration is used to check a change. The zero value means FromHead.
type ConfigFrom string

// The sides that the configuration can come from.
const (
	FromHead ConfigFrom = "head"
	FromBase ConfigFrom = "base"
	// FromBaseOnGitHub is FromBase under a GitHub event, and FromHead elsewhere.
	FromBaseOnGitHub ConfigFrom = "base on GitHub"
)

func (v *View) wantsBaseConfig() bool {
	options := v.workspace.options
	if v.source.path == "" {
		return false // the change cannot edit a configuration file that is outside the repository
	}
	if options.ConfigFrom == FromBaseOnGitHub {
		return options.Env.GitHub.HasEvent()
	}
	return options.ConfigFrom == FromBase
}

// configureFromBase chooses the base, and replaces the head's configuration with the base's.
func (v *View) configureFromBase() error {
	head := v.Config
	target, err := v.chooseTrustedBase(head.TargetBranch)
	if err != nil {
		return err
	}
	if v.Base == nil {
		return v.refuseHeadConfig()
	}
	if v.isUncommittedConfig() {
		return v.chooseAgain(head.TargetBranch)
	}
	var parseErr error
	v.Config, parseErr = v.readBaseConfig()
	if v.Config.TargetBranch != "" && v.Config.TargetBranch != target {
		if err := v.chooseAgain(v.Config.TargetBranch); err != nil {
			return err
		}
		if v.Base == nil {
			v.Config = head
			return v.refuseHeadConfig()
		}
		v.Config, parseErr = v.readBaseConfig()
	}
	if parseErr != nil {
		// A broken configuration in the base must not block the change that repairs the configuration.
		v.Notes = append(v.Notes, "defaults apply where the base's configuration cannot be read: "+parseErr.Error())
	}
	v.headConfig = head
	v.Config.AdoptHeadOptions(head, v.workspace.options.Rules)
	v.Config.Layout = v.followMovedFiles(v.Config.Layout, head.Layout)
	return nil
}

// chooseTrustedBase chooses the base, ignoring the head's target-branch setting where possible, because a change could name
// its own branch as the target. It returns the target branch that was used, or "" for the default branch.
func (v *View) chooseTrustedBase(headsTarget string) (string, error) {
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
	// A fork may keep its default branch as a copy of the parent repository, and have its configuration only on the branch that it works on.
	if v.chooseAgain(headsTarget) == nil && v.baseConfirms(headsTarget) {
		return headsTarget, nil
	}
	return "", v.chooseAgain("")
}

// baseConfirms reports whether the base is older than the head's commit, and the base's own configuration names the given target branch.
func (v *View) baseConfirms(targetBranch string) bool {
	if v.Base == nil || v.Base.ID == v.HeadCommitID() {
		return false
	}
	cfg, _ := v.readBaseConfig() // only target-branch is needed, so errors in other settings are ignored
	return cfg.TargetBranch == targetBranch
}

// refuseHeadConfig is called when there is no base to read the configuration from. It returns an error if the head's configuration must not be used instead.
func (v *View) refuseHeadConfig() error {
	switch {
	case v.workspace.options.ConfigFrom == FromBase:
		return errors.New("--config-from base needs a base; pass --base, or drop the flag")
	case v.GatesMerge() && v.source.exists:
		return errors.New("a pull request is checked by its base's " + v.source.path + ", and this clone lacks the base; " +
			"set fetch-depth: 0 on actions/checkout, or pass --config-from head")
	}
	return nil
}

// isUncommittedConfig reports whether --config names a file that is committed on neither side, such as a file that an earlier workflow step wrote.
func (v *View) isUncommittedConfig() bool {
	options := v.workspace.options
	if options.ConfigFile == "" || options.ConfigFrom == FromBase {
		return false
	}
	if v.Repo == nil || v.baseHasConfig() {
		return false
	}
	commit, err := v.Repo.Commit(v.HeadCommitID())
	if err != nil {
		return false
	}
	_, err = filetree.Commit(v.Repo, commit).Read(v.source.path)
	return errors.Is(err, fs.ErrNotExist)
}

// trustedFiles returns files that the change's author cannot choose: the target branch's tip if it is known, even if the
// change's branch started earlier. Files that the change merges in from a fork's parent are not included.
func (v *View) trustedFiles() sweep.Files {
	switch {
	case v.Tip != nil:
		return v.Tip
	case v.OwnBase != nil:
		return v.OwnBase
	}
	return v.Base.Files
}

// baseConfigText returns the text of the base's configuration file. The error is fs.ErrNotExist if there is no base or no such file.
func (v *View) baseConfigText() (string, error) {
	if v.Base == nil {
		return "", fs.ErrNotExist
	}
	return v.trustedFiles().Read(v.source.path)
}

func (v *View) baseHasConfig() bool {
	_, err := v.baseConfigText()
	return !errors.Is(err, fs.ErrNotExist)
}

// readBaseConfig returns the valid settings of the base's configuration, and the first error in the file.
func (v *View) readBaseConfig() (*config.Config, error) {
	text, err := v.baseConfigText()
	if errors.Is(err, fs.ErrNotExist) {
		return &config.Config{}, nil
	}
	if err != nil {
		return &config.Config{}, err
	}
	return config.Parse(v.source.name, text, v.workspace.options.Rules, v.trustedFiles())
}

// followMovedFiles returns the base's file paths, but takes each path from the head's configuration where that hides no file from the check.
// Otherwise a change that moves the linted files, or that configures their paths for the first time, could never pass.
func (v *View) followMovedFiles(base, head sweep.Layout) sweep.Layout {
	if base.Changelog == head.Changelog && base.Runners == head.Runners && slices.Equal(base.Masters, head.Masters) {
		return base
	}
	byHead, err := v.workspace.load(v.headFiles(), head)
	if err != nil {
		return head // the error is reported later, when the head is loaded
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
