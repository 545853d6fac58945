// Package setup adds sweeplint's configuration, workflow, hooks and merge driver to a repository.
package setup

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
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

// Options say what to set up besides the configuration.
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

// Run sets the repository up, and says what it does.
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
	for _, step := range []struct {
		wanted bool
		do     func() error
	}{
		{true, in.configuration},
		{options.Workflow, in.workflow}, {options.PreCommit, in.preCommit}, {options.GitHook, in.gitHook}, {options.MergeDriver, in.mergeDriver},
	} {
		if step.wanted {
			if err := step.do(); err != nil {
				return err
			}
		}
	}
	return nil
}

// read returns a file of the repository, which is empty if it does not exist.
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

func (in *installer) preCommit() error {
	const name = ".pre-commit-config.yaml"
	text, exists, err := in.read(name)
	if err != nil {
		return err
	}
	file := yamldoc.NewFile(name, text, nil)
	repos := file.Whole().Value().Get("repos")
	for _, repo := range repos.Items() {
		if slices.ContainsFunc(repo.Get("hooks").Items(), func(hook yamldoc.Node) bool { return strings.HasPrefix(hook.Get("id").Text(), "sweeplint") }) {
			in.say("kept " + name + ", which has a sweeplint hook")
			return nil
		}
	}
	indented := func(indent string) string {
		return indent + strings.ReplaceAll(strings.TrimSuffix(preCommitText, "\n"), "\n", file.Newline()+indent) + file.Newline()
	}
	r := fix.Rewrite{Path: name, Before: text, Created: !exists}
	switch {
	case file.IsBlank():
		r.After = entrylines.Terminated(text, file.Newline()) + "repos:" + file.Newline() + indented("  ")
	case repos.Len() > 0 && repos.Kind() == yamldoc.List && !repos.IsFlow():
		list := repos.Span()
		end := file.NextLine(list.End)
		r.After = entrylines.Terminated(text[:end], file.Newline()) + indented(text[file.LineAt(list.Start).Start:list.Start]) + text[end:]
	default:
		in.say("kept " + name + ", whose repos cannot be added to; add this yourself:")
		for line := range strings.Lines(preCommitText) {
			in.say("  " + strings.TrimSuffix(line, "\n"))
		}
		return nil
	}
	err = in.write(r)
	if err == nil {
		in.say("note: run pre-commit install to switch it on")
	}
	return err
}

func (in *installer) gitHook() error {
	out, err := in.repo.Run("rev-parse", "--git-path", "hooks/pre-commit")
	if err != nil {
		return err
	}
	name := strings.TrimSpace(out)
	full := name
	if !filepath.IsAbs(full) {
		full = filepath.Join(in.repo.Root, name)
	}
	if _, err := os.Lstat(full); err == nil {
		if text, _ := filetree.ReadFile(full); strings.Contains(text, "sweeplint") {
			in.say("kept " + name + ", which runs sweeplint")
		} else {
			in.say("kept " + name + ", which exists; add the line: sweeplint check --staged || exit")
		}
		return nil
	}
	err = os.MkdirAll(filepath.Dir(full), 0o755)
	if err == nil {
		err = os.WriteFile(full, []byte(gitHookText), 0o755)
	}
	if err == nil {
		in.say("wrote " + name)
	}
	return err
}
