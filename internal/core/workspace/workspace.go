// Package workspace ties a repository, its configuration and the rules together for one command.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sweeplint/sweeplint/internal/core/config"
	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/internal/input/sides"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Options say what to open.
type Options struct {
	sides.Options
	// ConfigFile replaces the repository's own configuration.
	ConfigFile string
	Rules      []*lint.Rule
}

// A Workspace is an open repository with its configuration. It must be closed.
type Workspace struct {
	*sides.Sides
	Config *config.Config

	repo    *git.Repo
	options Options
	source  configSource
	cache   sweep.Cache
	base    func() (*sweep.Snapshot, error)
	tip     func() (*sweep.Snapshot, error)
}

// Open opens both sides of the change.
func Open(ctx context.Context, options Options) (*Workspace, error) {
	repo, err := sides.OpenRepository(ctx, options.Options)
	if err != nil {
		return nil, err
	}
	s, err := sides.ChooseHead(repo, options.Options)
	w := &Workspace{Sides: s, options: options, repo: repo}
	if err != nil {
		w.Close()
		return nil, err
	}
	head := s.Head.Files
	if s.Head.ID == sides.WorktreeID {
		head = filetree.Folder(s.Root) // the same file, without waiting for git's list
	}
	if w.Config, w.source, err = readConfig(options, s.Root, head); err == nil {
		err = w.ChooseBase(w.Config.TargetBranch)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	w.base = sync.OnceValues(func() (*sweep.Snapshot, error) { return w.loadOlder(w.Base.Files) })
	w.tip = sync.OnceValues(func() (*sweep.Snapshot, error) { return w.loadOlder(w.Tip) })
	return w, nil
}

// Close releases the repository.
func (w *Workspace) Close() {
	if w.repo != nil {
		w.repo.Close()
	}
}

// A State is the head, and its change if there is a base.
type State struct {
	Head   *sweep.Snapshot
	Change *sweep.Change

	tipErr error
}

// Err returns what kept the state from being read in full, once it has been used.
func (s *State) Err() error {
	if s.Change == nil {
		return cmp.Or(s.Head.Err(), s.Head.Refusal())
	}
	return cmp.Or(s.Head.Err(), s.Head.Refusal(), s.Change.Base.Err(), s.tipErr)
}

// Load reads the head, with the given texts in place of some files.
func (w *Workspace) Load(texts map[string]string) (*State, error) {
	var loading sync.WaitGroup
	defer loading.Wait()
	if w.Base != nil {
		loading.Go(func() { _, _ = w.base() }) // its result is taken below
	}
	head, err := sweep.Load(filetree.Overlay{Under: w.Head.Files, Texts: texts}, w.Config.Layout, &w.cache)
	if err != nil {
		return nil, err
	}
	state := &State{Head: head}
	if w.Base == nil {
		return state, w.checkFound(head, head)
	}
	base, err := w.base()
	if err != nil {
		return nil, fmt.Errorf("in the base: %w", err)
	}
	state.Change = sweep.Compare(base, head, func() (tip *sweep.Snapshot) {
		if w.Tip != nil {
			tip, state.tipErr = w.tip()
		}
		return tip
	})
	return state, w.checkFound(base, head)
}

// loadOlder reads a side that may be from before the files, and the configuration that names them, were moved.
func (w *Workspace) loadOlder(files sweep.Files) (*sweep.Snapshot, error) {
	layout := w.Config.Layout
	older, err := sweep.Load(files, layout, &w.cache)
	if err != nil || layout.Changelog == "" && layout.Masters == nil || older.HasChangelog && len(older.Masters) > 0 {
		return older, err
	}
	layout = sweep.Layout{}
	if text, err := files.Read(w.source.path); err == nil {
		// Whatever else is wrong in an old configuration does not matter here.
		own, _ := config.Parse(w.source.path, text, w.options.Rules, files)
		layout = own.Layout
	}
	return sweep.Load(files, layout, &w.cache)
}

func (w *Workspace) checkFound(base, head *sweep.Snapshot) error {
	layout := w.Config.Layout
	missing := func(field string) error {
		return fmt.Errorf("files.%s in %s names no file that exists; correct the path, which starts at the repository's root", field, w.source.name)
	}
	switch {
	case layout.Changelog != "" && !head.HasChangelog && (!base.HasChangelog || base.Changelog.Path != layout.Changelog):
		return missing("changelog")
	case layout.Masters != nil && len(head.Masters) == 0:
		return missing("masters")
	case layout.Runners != "" && head.RunnersFile == nil:
		return missing("runners")
	case base.IsEmpty() && head.IsEmpty():
		return errNoFiles
	}
	return nil
}

var errNoFiles = errors.New("no files to lint: found no perf-changelog.yaml or configs/*-master.yaml at the root or one level down; pass -C DIR, or set files in .sweeplint.yaml")
