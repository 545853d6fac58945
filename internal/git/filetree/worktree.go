package filetree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/git"
)

// Worktree returns the files of the working tree as git would commit them.
// Ignored files are left out, and so are untracked files unless untracked is set.
func Worktree(repo *git.Repo, untracked bool) (*Tree, error) {
	if repo.Bare {
		return nil, errBare
	}
	source := worktreeSource{repo: repo}
	source.listing = sync.OnceValues(func() (listing, error) { return listWorktree(repo, untracked) })
	// git ls-files checks every file, so it runs in the background while the base is read.
	go func() { _, _ = source.listing() }()
	return newTree(source, ""), nil
}

func listWorktree(repo *git.Repo, untracked bool) (listing, error) {
	flags := []string{"--modified"}
	if untracked {
		flags = append(flags, "--others", "--exclude-standard")
	}
	records, err := listFiles(repo, flags...)
	files := listing{}
	for _, r := range records {
		file := gitEntry("", r.mode, r.id)
		isEdited := r.dirty && !file.submodule
		if r.id == "" || isEdited {
			info, err := os.Lstat(filepath.Join(repo.Root, r.name))
			if err != nil || info.IsDir() {
				continue
			}
			file = entry{link: info.Mode().Type() == fs.ModeSymlink}
		}
		files.add(r.name, file)
	}
	files.assignFolderIDs(".", executables(records))
	return files, err
}

type worktreeSource struct {
	repo    *git.Repo
	listing func() (listing, error)
}

func (w worktreeSource) list(dir string, self entry) ([]entry, error) {
	files, err := w.listing()
	if err != nil {
		return nil, err
	}
	return files.list(dir, self)
}

func (w worktreeSource) read(name string, self entry) (string, error) {
	text, err := diskSource(w.repo.Root).read(name, self)
	// Reading from disk is faster, but only git has the committed text of a file that was converted on checkout or is not checked out.
	mayDiffer := err != nil || strings.Contains(text, "\r") || strings.Contains(text, "\x00")
	if self.ID != "" && mayDiffer {
		return w.repo.Blob(self.ID)
	}
	if err != nil {
		return text, err
	}
	return AsCommitted(w.repo, name, text)
}

// AsCommitted removes the carriage returns that git would remove when the file is committed, as with core.autocrlf.
func AsCommitted(repo *git.Repo, name, text string) (string, error) {
	if !strings.Contains(text, "\r\n") {
		return text, nil
	}
	if converted, err := convertsLineEndings(repo, name, text); err != nil || !converted {
		return text, err
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), nil
}

func convertsLineEndings(repo *git.Repo, name, text string) (bool, error) {
	stored, storedErr := repo.Feed(text, "hash-object", "--stdin", "--path="+name)
	raw, rawErr := repo.Feed(text, "hash-object", "--stdin", "--no-filters")
	if err := errors.Join(storedErr, rawErr); err != nil || stored == raw {
		return false, err
	}
	// Git does not convert a file whose staged version already has carriage returns.
	endings, err := repo.Run("ls-files", "--eol", "--", name)
	return !strings.HasPrefix(endings, "i/crlf") && !strings.HasPrefix(endings, "i/mixed"), err
}
