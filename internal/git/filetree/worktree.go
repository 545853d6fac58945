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
// Ignored files are left out, and so are untracked ones unless asked for.
func Worktree(repo *git.Repo, untracked bool) (*Tree, error) {
	if repo.Bare {
		return nil, errBare
	}
	source := worktree{repo, sync.OnceValues(func() (listing, error) { return listWorktree(repo, untracked) })}
	// Git looks at every file, which can go on while the base is read. The result is taken in list.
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
		if r.id == "" || r.dirty && !file.submodule {
			info, err := os.Lstat(filepath.Join(repo.Root, r.name))
			if err != nil || info.IsDir() {
				continue
			}
			file = entry{link: info.Mode().Type() == fs.ModeSymlink}
		}
		files.add(r.name, file)
	}
	files.nameFolders(".", executables(records))
	return files, err
}

type worktree struct {
	repo    *git.Repo
	listing func() (listing, error)
}

func (w worktree) list(dir string, self entry) ([]entry, error) {
	files, err := w.listing()
	if err != nil {
		return nil, err
	}
	return files.list(dir, self)
}

func (w worktree) read(name string, self entry) (string, error) {
	text, err := folder(w.repo.Root).read(name, self)
	// The disk is faster, but git has the committed form of a file that is converted or not checked out.
	if self.ID != "" && (err != nil || strings.Contains(text, "\r") || strings.Contains(text, "\x00")) {
		return w.repo.Blob(self.ID)
	}
	if err != nil {
		return text, err
	}
	return AsCommitted(w.repo, name, text)
}

// AsCommitted drops the carriage returns that git strips from a file on the way in, as under core.autocrlf. They are not part of the change.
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
	// Git leaves a file alone that the index already holds with carriage returns.
	endings, err := repo.Run("ls-files", "--eol", "--", name)
	return !strings.HasPrefix(endings, "i/crlf") && !strings.HasPrefix(endings, "i/mixed"), err
}
