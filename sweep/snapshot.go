package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Snapshot is the repository on one side of a change. It is safe for concurrent use.
type Snapshot struct {
	Root        string        // the project's root: the folder of the changelog
	Changelog   *yamldoc.File // the changelog, which is an empty file if HasChangelog is false
	Masters     []*yamldoc.File
	RunnersFile *yamldoc.File // the file runners.yaml, or nil if there is none

	HasChangelog bool

	discovered     bool // the project's root was found by a search, and not set in the configuration
	files          Files
	cache          *yamldoc.Cache
	keys           []string
	blocks         map[string]*yamldoc.Block // each config's block by its key; for a repeated key the last block, as in PyYAML
	configs        memo.Map[*yamldoc.Block, *Config]
	entries        memo.Map[*yamldoc.Block, *Entry]
	opened         memo.Map[string, *yamldoc.File]
	folders        memo.Map[string, map[string]DirEntry]
	pathsByName    memo.Map[string, map[string][]string]
	pathsByPattern memo.Map[string, []string]
	selections     memo.Map[selectionKey, *selection]
	recipeFiles    memo.Map[recipeFileKey, *srt.File]
	mergedDefaults memo.Map[[2]yamldoc.Node, yamldoc.Node]
	parsedScripts  memo.Map[*yamldoc.File, *syntax.File]
	linkedFiles    func() []string
	rowsByRecipe   func() map[string][]*Row // the rows that run a recipe, by the recipe's path with symbolic links resolved
	recipeSearches atomic.Int64
	runners        func() *Runners
	lock           func() *Lock

	mu           sync.Mutex
	err, refusal error
}

// Load finds the files of a snapshot. The cache may be nil.
func Load(files Files, layout Layout, cache *yamldoc.Cache) (*Snapshot, error) {
	discovered := layout.Changelog == ""
	root, layout, err := discover(files, layout)
	if err != nil {
		return nil, err
	}
	s := newSnapshot(root, files, cache)
	// Read the changelog and the masters concurrently, and divide each file into blocks.
	parallel.Map(append([]string{layout.Changelog}, layout.Masters...), func(name string) []*yamldoc.Block {
		switch file := s.File(name); {
		case file == nil:
			return nil
		case name == layout.Changelog:
			return file.Blocks(yamldoc.List)
		default:
			return file.Blocks(yamldoc.Mapping)
		}
	})
	s.Changelog = s.File(layout.Changelog)
	s.discovered = discovered
	s.HasChangelog = s.Changelog != nil
	if !s.HasChangelog {
		s.Changelog = yamldoc.NewFile(layout.Changelog, "", nil)
	}
	if layout.Runners != "" {
		s.RunnersFile = s.File(layout.Runners)
	}
	for _, name := range layout.Masters {
		if file := s.File(name); file != nil {
			s.Masters = append(s.Masters, file)
		}
	}
	for _, block := range s.ConfigBlocks() {
		if block.Name == "" {
			continue
		}
		if s.blocks[block.Name] == nil {
			s.keys = append(s.keys, block.Name)
		}
		s.blocks[block.Name] = block
	}
	return s, s.Err()
}

// LoadChangelog returns a snapshot whose only file is a changelog with the given text.
func LoadChangelog(text string, cache *yamldoc.Cache) *Snapshot {
	s := newSnapshot(".", noFiles{}, cache)
	s.Changelog = yamldoc.NewFile(changelogName, text, cache)
	s.HasChangelog = true
	s.EntryBlocks()
	return s
}

func newSnapshot(root string, files Files, cache *yamldoc.Cache) *Snapshot {
	s := &Snapshot{Root: root, files: files, cache: cache, blocks: map[string]*yamldoc.Block{}}
	s.runners = sync.OnceValue(s.readRunners)
	s.lock = sync.OnceValue(s.readLock)
	s.linkedFiles = sync.OnceValue(s.findLinkedFiles)
	s.rowsByRecipe = sync.OnceValue(s.indexRowsByRecipe)
	return s
}

// IsEmpty reports whether the snapshot has neither a changelog nor a master.
func (s *Snapshot) IsEmpty() bool { return !s.HasChangelog && len(s.Masters) == 0 }

// File returns a file by its path from the repository's root, or nil if there is no such file. Err reports any failure to read a file.
func (s *Snapshot) File(path string) *yamldoc.File {
	return s.opened.Get(path, func() *yamldoc.File {
		text, err := s.files.Read(path)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				s.fail(err)
			}
			return nil
		}
		return yamldoc.NewFile(path, text, s.cache)
	})
}

// Holds reports whether a file belongs to this snapshot, and not to the other side of the change.
func (s *Snapshot) Holds(file *yamldoc.File) bool {
	if file == s.Changelog || file == s.File(file.Path) {
		return true
	}
	return file.Path == LockPath && file == s.Lock().File
}

func (s *Snapshot) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = cmp.Or(s.err, err)
}

func (s *Snapshot) refuse(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusal = cmp.Or(s.refusal, err)
}

// Err returns the first failure to read a file. After such a failure, results computed from the snapshot are unreliable.
func (s *Snapshot) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Refusal returns an error if a file that was parsed so far exceeds a limit, or if the lock file is damaged.
// A refusal in the head stops a check, but a refusal in the base does not.
func (s *Snapshot) Refusal() error {
	refused := slices.DeleteFunc(s.opened.Values(), func(file *yamldoc.File) bool { return file == nil || file.Refusal() == nil })
	if len(refused) > 0 {
		return slices.MinFunc(refused, func(a, b *yamldoc.File) int { return cmp.Compare(a.Path, b.Path) }).Refusal()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refusal
}

// ConfigBlocks returns the top-level blocks of all masters, repeated keys included.
func (s *Snapshot) ConfigBlocks() []*yamldoc.Block {
	var blocks []*yamldoc.Block
	for _, master := range s.Masters {
		blocks = append(blocks, master.Blocks(yamldoc.Mapping)...)
	}
	return blocks
}

// EntryBlocks returns the top-level blocks of the changelog.
func (s *Snapshot) EntryBlocks() []*yamldoc.Block {
	if !s.HasChangelog {
		return nil
	}
	return s.Changelog.Blocks(yamldoc.List)
}

// Keys returns the config keys in file order, without parsing any config.
func (s *Snapshot) Keys() []string { return s.keys }

// ConfigBlock returns the block of the config with that key, or nil. It parses nothing.
func (s *Snapshot) ConfigBlock(key string) *yamldoc.Block { return s.blocks[key] }

// Has reports whether a config has that key.
func (s *Snapshot) Has(key string) bool { return s.blocks[key] != nil }

// Matches reports whether a key or * pattern names any config.
func (s *Snapshot) Matches(pattern string) bool {
	return s.Has(pattern) || slices.ContainsFunc(s.keys, func(key string) bool { return wildcard.Match(pattern, key) })
}

// Matching returns the keys that a key or * pattern names.
func (s *Snapshot) Matching(pattern string) []string {
	return slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool { return !wildcard.Match(pattern, key) })
}

// KeysOf returns the keys of the configs that an entry names.
func (s *Snapshot) KeysOf(entry *Entry) []string {
	return slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool { return !entry.Names(key) })
}

// Config returns the config with that key, or nil.
func (s *Snapshot) Config(key string) *Config {
	block := s.blocks[key]
	if block == nil {
		return nil
	}
	return s.configs.Get(block, func() *Config { return readConfig(s, block) })
}

// Configs returns the configs with the given keys, which must exist.
func (s *Snapshot) Configs(keys []string) []*Config {
	return parallel.Map(keys, func(key string) *Config {
		if !s.Has(key) {
			panic(fmt.Sprintf("Snapshot.Configs was given the key %q, which no config has", key))
		}
		return s.Config(key)
	})
}

// Entry returns the changelog entry of a block from EntryBlocks.
func (s *Snapshot) Entry(block *yamldoc.Block) *Entry {
	return s.entries.Get(block, func() *Entry { return readEntry(block) })
}

// Entries returns the entries in the given blocks of the changelog.
func (s *Snapshot) Entries(blocks []*yamldoc.Block) []*Entry {
	return parallel.Map(blocks, s.Entry)
}

// Runners returns the content of runners.yaml, or nil if it is absent or unreadable.
func (s *Snapshot) Runners() *Runners { return s.runners() }

// Lock returns the content of sweeplint.lock, which is empty if the file is absent.
func (s *Snapshot) Lock() *Lock { return s.lock() }
