package git

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git/catfile"
	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// MaxFileSize is the size in bytes of the largest file that sweeplint reads.
const MaxFileSize = 64 << 20

// ErrTooLarge is the error for a file that is larger than MaxFileSize.
var ErrTooLarge = errors.New("it is larger than the limit of 64 MiB; split it, or remove what does not belong there")

// ErrMissing is the error for a revision or ID that matches no object in the clone.
var ErrMissing = catfile.ErrMissing

// cachedObjects is how many files and trees a Repo caches, which is enough for the base and the head to share unchanged files.
const cachedObjects = 24

type object struct{ id, data string }

// readObject asks git cat-file for an object, and starts that process if it is not running.
func (r *Repo) readObject(name string) (object, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.catFile == nil {
		process, err := r.startCatFile()
		if err != nil {
			return object{}, err
		}
		r.catFile = process
	}
	process := r.catFile
	found, err := process.read(name)
	if err == nil || errors.Is(err, ErrMissing) {
		return found, err
	}
	process.stop()
	r.catFile = nil
	if errors.Is(err, ErrTooLarge) {
		return object{}, err
	}
	message := redact.Message(strings.TrimSpace(process.stderr.String()))
	return object{}, startError(r.ctx, fmt.Errorf("git cat-file failed: %s (%w)", message, err))
}

// Blob returns the content of a file by its object ID.
func (r *Repo) Blob(id string) (string, error) { return r.content(id) }

func (r *Repo) content(id string) (string, error) {
	return r.contents.Try(id, func() (string, error) {
		found, err := r.readObject(id)
		return found.data, err
	})
}

// A TreeEntry is a file, link, folder or submodule in a git tree.
type TreeEntry struct{ Mode, Name, ID string }

// The modes of the tree entries that are not regular files.
const (
	ModeTree      = "40000"
	ModeLink      = "120000"
	ModeSubmodule = "160000"
)

// Tree returns the entries of a tree object.
func (r *Repo) Tree(id string) ([]TreeEntry, error) {
	data, err := r.content(id)
	idBytes := len(id) / 2
	var entries []TreeEntry
	for data != "" {
		header, rest, _ := strings.Cut(data, "\x00")
		if len(rest) < idBytes {
			return nil, fmt.Errorf("tree %s is damaged; run git fsck", id)
		}
		mode, name, _ := strings.Cut(header, " ")
		entries = append(entries, TreeEntry{
			Mode: strings.TrimPrefix(mode, "0"),
			Name: name,
			ID:   hex.EncodeToString([]byte(rest[:idBytes])),
		})
		data = rest[idBytes:]
	}
	return entries, err
}

// Links returns the paths of the symbolic links in a tree that are at or below the given paths.
// One git ls-tree is several times as fast as reading each folder with Tree.
func (r *Repo) Links(treeID string, paths []string) (links []string, err error) {
	out, err := r.Run(append([]string{"ls-tree", "-r", "-z", "--full-tree", treeID, "--"}, paths...)...)
	for line := range strings.SplitSeq(out, "\x00") {
		if strings.HasPrefix(line, ModeLink) {
			_, name, _ := strings.Cut(line, "\t")
			links = append(links, name)
		}
	}
	return links, err
}
