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

// Unsaved returns those of an editor's buffers that differ from their files, as they would be committed once saved.
func (w *Workspace) Unsaved(buffers Texts) (Texts, error) {
	disk := filetree.Folder(w.root())
	unsaved := Texts{}
	for path, text := range buffers {
		saved, err := disk.Read(path)
		// Editors keep a byte order mark out of the buffer, and write it back.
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

// Retyped returns the view with other unsaved texts, which must leave the configuration as it is. Asking git is most of the
// cost of a keystroke, so it does that only after a commit or a checkout. It misses what other programs have saved meanwhile.
func (v *View) Retyped(texts Texts) (*View, error) {
	if v.indexStamp == "" || v.indexStamp != v.workspace.indexStamp() {
		return v.workspace.View(texts)
	}
	next, err := v.withOnly(texts)
	if err != nil {
		return nil, err
	}
	return next, next.checkFound()
}

// indexStamp is empty where there is no index.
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

// Stamp returns a text that changes when a commit, a branch, a file or what is learnt does. It costs less than a view.
func (w *Workspace) Stamp() string {
	var stamp strings.Builder
	add := func(path string) { stamp.WriteString(fileStamp(path)) }
	if cache, err := learn.Folder(); err == nil {
		add(cache)
	}
	// A failure is a state like any other here. The next view reports it.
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
		if len(line) > len("XY ") {
			add(filepath.Join(w.root(), line[len("XY "):]))
		}
	}
	// The configuration counts even where git ignores it.
	add(cmp.Or(w.options.ConfigFile, filepath.Join(w.root(), config.Path)))
	return refs + status + stamp.String()
}
