package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweeplint/sweeplint/internal/core/config"
	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/internal/input/sides"
	"github.com/sweeplint/sweeplint/sweep"
)

// A configSource is where the configuration came from.
type configSource struct {
	name string // for messages
	path string // within the repository; empty for a file outside it
}

// ReadConfig returns the working tree's configuration, for commands that look at no change.
func ReadConfig(ctx context.Context, options Options) (*config.Config, error) {
	root := options.Dir
	if repo, err := git.Open(ctx, root); err == nil {
		root = repo.Root
		repo.Close()
	}
	return ReadConfigAt(root, options)
}

// ReadConfigAt is ReadConfig for a caller that has the repository open, and so knows its root.
func ReadConfigAt(root string, options Options) (*config.Config, error) {
	cfg, _, err := readConfig(options, root, filetree.Memory(nil))
	return cfg, err
}

// readConfig prefers --config, then the head's own file, then the one on disk:
// an untracked configuration also serves for a commit from before it.
func readConfig(options Options, root string, head sweep.Files) (cfg *config.Config, source configSource, err error) {
	var text string
	files := sweep.Files(filetree.Folder(root))
	source = configSource{config.Path, config.Path}
	if options.ConfigFile != "" {
		text, source, err = readNamedConfig(options, root)
	} else if text, err = head.Read(config.Path); !errors.Is(err, fs.ErrNotExist) {
		files = head
	} else if text, err = files.Read(config.Path); errors.Is(err, fs.ErrNotExist) {
		return &config.Config{}, source, nil
	}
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

// TrustedRegistries returns the registries that a check may contact. A change's
// author chooses the images, so these come from the base and never from the head.
func (w *Workspace) TrustedRegistries() (config.Registries, error) {
	if w.source.path == "" {
		return w.Config.Registries, nil
	}
	if w.Base == nil {
		return config.Registries{}, nil
	}
	text, err := w.Base.Files.Read(w.source.path)
	if errors.Is(err, fs.ErrNotExist) {
		return config.Registries{}, nil
	} else if err != nil {
		return config.Registries{}, err
	}
	registries, err := config.ParseRegistries(w.source.name, text)
	if err != nil {
		// Nothing is trusted, so that the change that mends it is neither blocked nor let loose.
		w.Notes = append(w.Notes, "no registry is allowed, since the base's configuration cannot be read: "+err.Error())
		return config.Registries{Allow: []string{}}, nil
	}
	return registries, nil
}

// EditedRules returns the configuration file and house schemas that the change edits.
func (w *Workspace) EditedRules() []string {
	if w.Base == nil || w.source.path == "" {
		return nil
	}
	paths := []string{w.source.path}
	for _, house := range w.Config.Settings.Schemas {
		paths = append(paths, house.Path)
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		// A file that cannot be read is as good as an empty one here.
		before, _ := w.Base.Files.Read(path)
		after, _ := w.Head.Files.Read(path)
		return before == after
	})
}
