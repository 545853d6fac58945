package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func (in *installer) preCommit() error {
	const name = ".pre-commit-config.yaml"
	text, exists, err := in.read(name)
	if err != nil {
		return err
	}
	file := yamldoc.NewFile(name, text, nil)
	repos := file.Whole().Value().Get("repos")
	isOurHook := func(hook yamldoc.Node) bool { return strings.HasPrefix(hook.Get("id").Text(), "sweeplint") }
	for _, repo := range repos.Items() {
		if slices.ContainsFunc(repo.Get("hooks").Items(), isOurHook) {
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
		indent := text[file.LineAt(list.Start).Start:list.Start]
		r.After = entrylines.Terminated(text[:end], file.Newline()) + indented(indent) + text[end:]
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
