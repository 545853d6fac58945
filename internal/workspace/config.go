package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/sweep"
)

// A configSource is where the configuration came from.
type configSource struct {
	name   string // for messages
	path   string // within the repository; empty for a file outside it
	exists bool
}

var defaultConfigSource = configSource{name: config.Path, path: config.Path}

// ReadConfig returns the working tree's configuration, for commands that look at no change.
func ReadConfig(ctx context.Context, options Options) (*config.Config, error) {
	return ReadConfigAt(RootOf(ctx, options.Dir), options)
}

// RootOf returns the root of the repository that holds dir, or dir if there is none.
func RootOf(ctx context.Context, dir string) string {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return dir
	}
	defer repo.Close()
	return repo.Root
}

// ReadConfigAt is ReadConfig for a caller that has the repository open, and so knows its root.
func ReadConfigAt(root string, options Options) (*config.Config, error) {
	cfg, _, err := readConfig(options, root, filetree.Memory(nil))
	return cfg, err
}

// configure chooses the sides and the configuration, each of which may depend on the other.
func (v *View) configure() error {
	if err := v.chooseHead(); err != nil {
		return err
	}
	head := v.headFiles()
	if v.Head.ID == sides.WorktreeID {
		head = filetree.Overlay{Under: filetree.Folder(v.Root), Texts: v.texts} // the same file, without waiting for git's list
	}
	var err error
	v.Config, v.source, err = readConfig(v.workspace.options, v.Root, head)
	if err != nil {
		return err
	}
	if v.wantsBaseConfig() {
		err = v.configureFromBase()
	} else {
		err = v.ChooseBase(v.project(v.Config.TargetBranch))
	}
	if err != nil {
		return err
	}
	v.remotes = v.readRemotes()
	return nil
}

func (v *View) chooseHead() (err error) {
	v.Sides, err = sides.ChooseHead(v.workspace.repo, v.workspace.options.Options)
	if err == nil {
		v.Head.Files = v.Head.Files.Steady()
	}
	return err
}

func (v *View) chooseAgain(targetBranch string) error {
	if err := v.chooseHead(); err != nil {
		return err
	}
	return v.ChooseBase(v.project(targetBranch))
}

// readConfig prefers --config, then the head's own file, then the one on disk:
// an untracked configuration also serves for a commit from before it.
func readConfig(options Options, root string, head sweep.Files) (cfg *config.Config, source configSource, err error) {
	var text string
	files := sweep.Files(filetree.Folder(root))
	source = defaultConfigSource
	if options.ConfigFile != "" {
		text, source, err = readNamedConfig(options, root)
	} else if text, err = head.Read(config.Path); !errors.Is(err, fs.ErrNotExist) {
		files = head
	} else if text, err = files.Read(config.Path); errors.Is(err, fs.ErrNotExist) {
		return &config.Config{}, source, nil
	}
	source.exists = true
	if err == nil {
		cfg, err = config.Parse(source.name, text, options.Rules, files)
	}
	return cfg, source, err
}

func readNamedConfig(options Options, root string) (text string, source configSource, err error) {
	source.name = options.ConfigFile
	candidates := sides.Candidates(options.Dir, options.ConfigFile)
	i := slices.IndexFunc(candidates, func(name string) bool {
		_, err := os.Lstat(name)
		return err == nil
	})
	if i < 0 {
		return "", source, fmt.Errorf("--config %s: no such file; check the path", options.ConfigFile)
	}
	inside, err := filepath.Rel(physical(root), filepath.Join(physical(filepath.Dir(candidates[i])), filepath.Base(candidates[i])))
	if err == nil && filepath.IsLocal(inside) {
		source.path = filepath.ToSlash(inside)
		text, err = filetree.Folder(root).Read(source.path)
	} else if text, err = filetree.ReadFile(candidates[i]); err != nil {
		err = fmt.Errorf("cannot read %s: %w", options.ConfigFile, err)
	}
	return text, source, err
}

// physical returns a folder's absolute path without symbolic links, as far as it can be had.
func physical(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir
}

// editedRules returns the configuration file and house schemas that the change edits.
func (v *View) editedRules() []string {
	if v.Base == nil || v.source.path == "" {
		return nil
	}
	paths := []string{v.source.path}
	for _, house := range v.Config.Settings.Schemas {
		paths = append(paths, house.Path)
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		// A file that cannot be read is as good as an empty one here.
		before, _ := v.Base.Files.Read(path)
		after, _ := v.Head.Files.Read(path)
		return before == after
	})
}
