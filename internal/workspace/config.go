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

// A configSource says which file the configuration was read from.
type configSource struct {
	name   string // the file's name as messages show it
	path   string // the file's path in the repository, or empty for a file outside the repository
	exists bool
}

var defaultConfigSource = configSource{name: config.Path, path: config.Path}

// ReadConfig returns the working tree's configuration, for commands that do not compare a base with a head.
func ReadConfig(ctx context.Context, options Options) (*config.Config, error) {
	return ReadConfigAt(RootOf(ctx, options.Dir), options)
}

// RootOf returns the root of the git repository that contains dir, or dir itself if dir is not in a repository.
func RootOf(ctx context.Context, dir string) string {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return dir
	}
	defer repo.Close()
	return repo.Root
}

// ReadConfigAt returns the working tree's configuration, for a caller that already knows the repository's root.
func ReadConfigAt(root string, options Options) (*config.Config, error) {
	cfg, _, err := readConfig(options, root, filetree.Memory(nil))
	return cfg, err
}

// configure chooses the base and the head, and reads the configuration. The steps are interleaved,
// because the configuration names the target branch and may itself have to be read from the base.
func (v *View) configure() error {
	if err := v.chooseHead(); err != nil {
		return err
	}
	head := v.headFiles()
	if v.Head.ID == sides.WorktreeID {
		head = filetree.Overlay{Under: filetree.Folder(v.Root), Texts: v.texts} // reading the folder avoids waiting for git to list the files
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

// readConfig reads the file of --config if that flag is given, otherwise the head's configuration file, otherwise the file on disk.
// The file on disk lets an untracked configuration apply to commits that have no configuration.
func readConfig(options Options, root string, head sweep.Files) (*config.Config, configSource, error) {
	disk := filetree.Folder(root)
	if options.ConfigFile != "" {
		text, source, err := readNamedConfig(options, root)
		if err != nil {
			return nil, source, err
		}
		source.exists = true
		cfg, err := config.Parse(source.name, text, options.Rules, disk)
		return cfg, source, err
	}
	source := defaultConfigSource
	for _, files := range []sweep.Files{head, disk} {
		text, err := files.Read(config.Path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, source, err
		}
		source.exists = true
		cfg, err := config.Parse(source.name, text, options.Rules, files)
		return cfg, source, err
	}
	return &config.Config{}, source, nil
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
	name := candidates[i]
	fullPath := filepath.Join(physicalPath(filepath.Dir(name)), filepath.Base(name))
	inside, err := filepath.Rel(physicalPath(root), fullPath)
	if err == nil && filepath.IsLocal(inside) {
		source.path = filepath.ToSlash(inside)
		text, err = filetree.Folder(root).Read(source.path)
		return text, source, err
	}
	text, err = filetree.ReadFile(name)
	if err != nil {
		err = fmt.Errorf("cannot read %s: %w", options.ConfigFile, err)
	}
	return text, source, err
}

// physicalPath returns a folder's absolute path with symbolic links resolved. A step that fails is skipped.
func physicalPath(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir
}

// editedRules returns the paths of the configuration file and the house schemas that the change edits.
func (v *View) editedRules() []string {
	if v.Base == nil || v.source.path == "" {
		return nil
	}
	paths := []string{v.source.path}
	for _, house := range v.Config.Settings.Schemas {
		paths = append(paths, house.Path)
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		// A file that is missing or unreadable on one side is compared as an empty file.
		before, _ := v.Base.Files.Read(path)
		after, _ := v.Head.Files.Read(path)
		return before == after
	})
}
