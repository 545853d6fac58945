package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Unsaved returns the editor's buffers that differ from their files on disk. Each buffer is converted to the text that git would commit.
func (w *Workspace) Unsaved(buffers Texts) (Texts, error) {
	disk := filetree.Folder(w.root())
	unsaved := Texts{}
	for path, text := range buffers {
		saved, err := disk.Read(path)
		// An editor hides a file's byte order mark from the buffer, and writes the mark back when it saves.
		if strings.HasPrefix(saved, yamldoc.BOM) && !strings.HasPrefix(text, yamldoc.BOM) {
			text = yamldoc.BOM + text
		}
		if err == nil && text == saved {
			continue
		}
		unsaved[path] = text
		if w.repo != nil {
			unsaved[path], err = filetree.AsCommitted(w.repo, path, text)
			if err != nil {
				return nil, err
			}
		}
	}
	return unsaved, nil
}

// Retyped returns the view with different unsaved texts, which must not change the configuration. Running git is most of the cost of a keystroke,
// so the base and the head are chosen again only if git's index has changed. Files that other programs have saved meanwhile are not noticed.
func (v *View) Retyped(texts Texts) (*View, error) {
	if v.indexStamp == "" || v.indexStamp != v.workspace.indexStamp() {
		return v.workspace.View(texts)
	}
	next, err := v.withOnly(texts)
	if err != nil {
		return nil, err
	}
	return next, next.checkLintable()
}

// indexStamp returns a string that changes whenever git's index is written. It returns "" if there is no index.
func (w *Workspace) indexStamp() string {
	if w.repo == nil {
		return ""
	}
	return fileStamp(filepath.Join(w.repo.GitDir, "index"))
}

func fileStamp(path string) string {
	info, err := os.Lstat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
}

func (w *Workspace) root() string {
	if w.repo == nil {
		return w.options.Dir
	}
	return w.repo.Root
}

// Stamp returns a string that changes whenever a commit, a branch, a file or the cache of learnt engines changes. It is cheaper than making a new view.
func (w *Workspace) Stamp() string {
	var stamp strings.Builder
	add := func(path string) { stamp.WriteString(fileStamp(path)) }
	if cache, err := learn.Folder(); err == nil {
		add(cache)
	}
	// Errors are ignored in the stamp. A failure changes the stamp like any other event, and the next view reports the error.
	if w.repo == nil {
		_ = filepath.WalkDir(w.root(), func(path string, _ fs.DirEntry, _ error) error {
			add(path)
			return nil
		})
		return stamp.String()
	}
	refs, _ := w.repo.Run("show-ref", "--head")
	status, _ := w.repo.Run("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules")
	for line := range strings.SplitSeq(status, "\x00") {
		const statusWidth = len("XY ") // git status prints two status letters and a space before each path
		if len(line) > statusWidth {
			add(filepath.Join(w.root(), line[statusWidth:]))
		}
	}
	// The configuration file is part of the stamp even if git ignores the file.
	add(cmp.Or(w.options.ConfigFile, filepath.Join(w.root(), config.Path)))
	return refs + status + stamp.String()
}
