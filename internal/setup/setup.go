// Package setup adds sweeplint's configuration, workflow, hooks and merge driver to a repository.
package setup

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

var (
	//go:embed templates/sweeplint.yaml
	configText string
	//go:embed templates/workflow.yml
	workflowText string
	//go:embed templates/pre-commit.yaml
	preCommitText string
	//go:embed templates/git-hook.sh
	gitHookText string
)

// Options say what sweeplint init sets up besides the configuration file, and pass on the settings of an existing configuration.
type Options struct {
	Workflow, PreCommit, GitHook, MergeDriver bool

	Action       string
	Layout       sweep.Layout
	TargetBranch string
	Repository   string
}

type installer struct {
	Options
	repo    *git.Repo
	files   *filetree.Tree
	say     func(line string)
	project project
}

// Run sets sweeplint up in a repository, and calls say with a line for each file that it writes or keeps.
func Run(repo *git.Repo, options Options, say func(line string)) error {
	switch {
	case repo.Bare:
		return errors.New("a bare repository has no place for these files; run init in a clone")
	case options.PreCommit && options.GitHook:
		return errors.New("--pre-commit and --git-hook both need git's one pre-commit hook; choose one")
	}
	in := &installer{Options: options, repo: repo, files: filetree.Folder(repo.Root), say: say}
	if err := in.checkWorkflowAction(); err != nil {
		return err
	}
	var err error
	in.project, err = in.readProject()
	if err != nil {
		return err
	}
	steps := []struct {
		wanted bool
		do     func() error
	}{
		{true, in.configuration},
		{options.Workflow, in.workflow},
		{options.PreCommit, in.preCommit},
		{options.GitHook, in.gitHook},
		{options.MergeDriver, in.mergeDriver},
	}
	for _, step := range steps {
		if step.wanted {
			if err := step.do(); err != nil {
				return err
			}
		}
	}
	return nil
}

// read returns the text of a file in the repository, and whether the file exists.
func (in *installer) read(name string) (text string, exists bool, err error) {
	text, err = in.files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return text, true, err
}

func (in *installer) create(name, text string) error {
	_, exists, err := in.read(name)
	if err != nil {
		return err
	}
	if exists {
		in.say("kept " + name + ", which exists")
		return nil
	}
	return in.write(fix.Rewrite{Path: name, After: text, Created: true})
}

func (in *installer) write(r fix.Rewrite) error {
	r.Path = in.files.RealPath(r.Path)
	err := os.MkdirAll(filepath.Dir(filepath.Join(in.repo.Root, r.Path)), 0o755)
	if err == nil {
		err = fix.Write(in.repo.Root, []fix.Rewrite{r})
	}
	switch {
	case err != nil:
	case r.Created:
		in.say("wrote " + r.Path)
	default:
		in.say("added to " + r.Path)
	}
	return err
}
