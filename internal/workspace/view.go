package workspace

import (
	"cmp"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// Texts are the contents of files, by their paths from the repository's root.
type Texts = map[string]string

// A View is the change at one moment. What it has read stays as it was, whatever happens to the files.
type View struct {
	*sides.Sides
	Config *config.Config

	workspace *Workspace
	source    configSource
	// headConfig is the head's configuration if the base's judges the change, and else nil.
	headConfig *config.Config
	remotes    trustedRemotes
	texts      Texts
	commits    func() (driver.Commits, error)
	// indexStamp is the state of git's index when the sides were chosen.
	indexStamp string

	head   *sweep.Snapshot
	change *diff.Change // nil without a base
	tipErr atomic.Pointer[error]
	// lastLearnt is what the latest check has looked up.
	lastLearnt atomic.Pointer[learn.Cache]
}

// View chooses the sides as the repository is now, and lays texts over the head's files. They may be nil.
func (w *Workspace) View(texts Texts) (*View, error) {
	v := &View{workspace: w, texts: texts, indexStamp: w.indexStamp()}
	if err := v.configure(); err != nil {
		return nil, err
	}
	v.commits = sync.OnceValues(v.Commits)
	if err := v.load(); err != nil {
		return nil, err
	}
	v.recogniseFork(v.baseOrHead())
	return v, v.checkFound()
}

// Landed returns the view of a merged commit against its first parent, under the given configuration.
func (w *Workspace) Landed(commit *git.Commit, cfg *config.Config) (*View, error) {
	s, err := sides.Landed(w.repo, commit, sides.Project{TargetBranch: cfg.TargetBranch, Repository: cfg.Settings.Repository})
	if err != nil {
		return nil, err
	}
	v := &View{Sides: s, Config: cfg, workspace: w, source: defaultConfigSource, commits: s.Commits}
	v.remotes = trustedRemotes{Remotes: anchored(cfg.Remotes, s.Root)}
	if err := v.load(); err != nil {
		return nil, err
	}
	v.recogniseFork(v.head) // the commit has landed, so its own link counts
	if v.head.IsEmpty() && v.change.Base.IsEmpty() || v.checkFormat() != nil {
		return nil, ErrNoFiles
	}
	return v, nil
}

// With returns the same view with more texts laid over the head. It runs no git command.
func (v *View) With(texts Texts) (*View, error) {
	all := Texts{}
	maps.Copy(all, v.texts)
	maps.Copy(all, texts)
	return v.withOnly(all)
}

func (v *View) withOnly(texts Texts) (*View, error) {
	next := &View{Sides: v.Sides, Config: v.Config, workspace: v.workspace, source: v.source, commits: v.commits, indexStamp: v.indexStamp, texts: texts}
	next.headConfig = v.headConfig
	next.remotes = v.remotes
	return next, next.load()
}

// Read hands the head and the change to a function. The change is nil where there is no base.
// Files are read as they are needed, so only afterwards is it known whether the result can be trusted.
func Read[T any](v *View, read func(head *sweep.Snapshot, change *diff.Change) (T, error)) (T, error) {
	result, err := read(v.head, v.change)
	readErr := cmp.Or(v.head.Err(), v.head.Refusal())
	if v.change != nil {
		readErr = cmp.Or(readErr, v.change.Base.Err())
	}
	if tipErr := v.tipErr.Load(); tipErr != nil {
		readErr = cmp.Or(readErr, *tipErr)
	}
	return result, cmp.Or(readErr, err)
}

func (v *View) headFiles() sweep.Files {
	if len(v.texts) == 0 {
		return v.Head.Files
	}
	return filetree.Overlay{Under: v.Head.Files, Texts: v.texts}
}

func (v *View) load() (err error) {
	loadHead := func(root string) (*sweep.Snapshot, error) {
		layout := v.Config.Layout
		layout.Root = root
		return v.workspace.load(v.headFiles(), layout)
	}
	if v.Base == nil {
		v.head, err = loadHead("")
		return err
	}
	base, head, err := sweep.LoadSides(func(root string) (*sweep.Snapshot, error) { return v.loadOlder(v.Base.Files, root) }, loadHead)
	if err != nil {
		return err
	}
	v.head, v.change = head, diff.Compare(base, head, func() *sweep.Snapshot {
		if v.Tip == nil {
			return nil
		}
		tip, err := v.loadOlder(v.Tip, "")
		v.tipErr.Store(&err)
		return tip
	})
	v.change.Inherit(v.takenFromParent(base))
	return nil
}

// loadOlder reads a side that may be from before the files, and the configuration that names them, were moved.
func (v *View) loadOlder(files sweep.Files, root string) (*sweep.Snapshot, error) {
	layout := v.Config.Layout
	layout.Root = root
	older, err := v.workspace.load(files, layout)
	if err != nil || layout.Changelog == "" && layout.Masters == nil || older.HasChangelog && len(older.Masters) > 0 {
		return older, err
	}
	layout = sweep.Layout{}
	if text, err := files.Read(v.source.path); err == nil {
		// Whatever else is wrong in an old configuration does not matter here.
		own, _ := config.Parse(v.source.path, text, v.workspace.options.Rules, files)
		layout = own.Layout
	}
	return v.workspace.load(files, layout)
}

// BaseID returns the base's commit or folder, or "" if there is none.
func (v *View) BaseID() string {
	if v.Base == nil {
		return ""
	}
	return v.Base.ID
}
