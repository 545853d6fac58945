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

// A View is a repository's change at one moment. Once a view has read a file, later edits of the file on disk do not affect the view.
type View struct {
	*sides.Sides
	Config *config.Config

	workspace *Workspace
	source    configSource
	// headConfig is the head's configuration when the base's configuration is used to check the change. Otherwise it is nil.
	headConfig *config.Config
	remotes    trustedRemotes
	texts      Texts
	commits    func() (driver.Commits, error)
	// indexStamp identifies the state of git's index at the time when the base and the head were chosen.
	indexStamp string

	head   *sweep.Snapshot
	change *diff.Change // the difference between base and head; nil if there is no base
	tipErr atomic.Pointer[error]
	// lastLearnt is the cache of engine vocabularies that the latest check used, kept for its notes.
	lastLearnt atomic.Pointer[learn.Cache]
}

// View chooses the base and the head from the repository's current state. The texts, which may be nil, replace files of the head.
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
	return v, v.checkLintable()
}

// Landed returns the view of a merged commit against its first parent, using the given configuration.
func (w *Workspace) Landed(commit *git.Commit, cfg *config.Config) (*View, error) {
	s, err := sides.Landed(w.repo, commit, sides.Project{TargetBranch: cfg.TargetBranch, Repository: cfg.Settings.Repository})
	if err != nil {
		return nil, err
	}
	v := &View{Sides: s, Config: cfg, workspace: w, source: defaultConfigSource, commits: s.Commits}
	v.remotes = trustedRemotes{Remotes: resolveFolders(cfg.Remotes, s.Root)}
	if err := v.load(); err != nil {
		return nil, err
	}
	v.recogniseFork(v.head) // the commit is merged, so the link in its own entry can identify a fork
	bothEmpty := v.head.IsEmpty() && v.change.Base.IsEmpty()
	if bothEmpty || v.checkFormat() != nil {
		return nil, ErrNoFiles
	}
	return v, nil
}

// With returns a copy of the view in which further texts replace files of the head. It runs no git command.
func (v *View) With(texts Texts) (*View, error) {
	all := Texts{}
	maps.Copy(all, v.texts)
	maps.Copy(all, texts)
	return v.withOnly(all)
}

func (v *View) withOnly(texts Texts) (*View, error) {
	next := &View{
		Sides:      v.Sides,
		Config:     v.Config,
		workspace:  v.workspace,
		source:     v.source,
		headConfig: v.headConfig,
		remotes:    v.remotes,
		texts:      texts,
		commits:    v.commits,
		indexStamp: v.indexStamp,
	}
	return next, next.load()
}

// Read calls a function with the view's head and change, and returns the function's result. The change is nil if there is no base.
// Files are read lazily during the call, so Read checks for read errors afterwards, and returns a read error in preference to the function's own error.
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
	loadBase := func(root string) (*sweep.Snapshot, error) { return v.loadOlder(v.Base.Files, root) }
	if v.Head.Commit != nil {
		sweep.PrefetchLinks(v.Base.Files, v.Head.Files, v.Config.Layout)
	}
	base, head, err := sweep.LoadSides(loadBase, loadHead)
	if err != nil {
		return err
	}
	v.head = head
	v.change = diff.Compare(base, head, v.loadTip)
	v.change.Inherit(v.takenFromParent(base))
	return nil
}

// loadTip reads the tip of the target branch, or returns nil if the view has no separate tip.
// A failure is stored in tipErr, for the function Read to return.
func (v *View) loadTip() *sweep.Snapshot {
	if v.Tip == nil {
		return nil
	}
	tip, err := v.loadOlder(v.Tip, "")
	v.tipErr.Store(&err)
	return tip
}

// loadOlder reads the base or another older commit. If the configured files are not found there, they may have moved since,
// so the paths in that commit's own configuration are tried.
func (v *View) loadOlder(files sweep.Files, root string) (*sweep.Snapshot, error) {
	layout := v.Config.Layout
	layout.Root = root
	older, err := v.workspace.load(files, layout)
	if err != nil {
		return older, err
	}
	usesDefaultPaths := layout.Changelog == "" && layout.Masters == nil
	foundFiles := older.HasChangelog && len(older.Masters) > 0
	if usesDefaultPaths || foundFiles {
		return older, nil
	}
	layout = sweep.Layout{}
	if text, err := files.Read(v.source.path); err == nil {
		// Only the file paths are needed from the old configuration, so errors in its other settings are ignored.
		own, _ := config.Parse(v.source.path, text, v.workspace.options.Rules, files)
		layout = own.Layout
	}
	return v.workspace.load(files, layout)
}

// BaseID returns the base's commit ID or folder, or "" if there is no base.
func (v *View) BaseID() string {
	if v.Base == nil {
		return ""
	}
	return v.Base.ID
}
