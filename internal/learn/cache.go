package learn

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// cacheFormat rises when the entries' types or meaning change, as enginesource.Version does for the readers.
const cacheFormat = 2

// A contentEntry is what was read from a source at one commit.
type contentEntry struct {
	Vocabulary *engine.Vocabulary
	// Schema is srt-slurm's JSON Schema for recipes.
	Schema string
	// Problem says why there is neither.
	Problem string
}

// A refEntry is a source's answer about a tag or an ID.
type refEntry struct {
	// Place is where the answer came from, without credentials.
	Place  string
	Commit string
	// Problem says why there is no commit. It serves checks; learn always asks again.
	Problem string
}

// An imageEntry is what a registry has said about an image.
type imageEntry struct {
	// Commits are the labels and variables that may name the engine's commit.
	Commits map[string]string
}

// A slot is the place of one entry in the user's cache folder.
type slot[T any] struct{ key string }

func contentSlot(name, commit string) slot[contentEntry] {
	return slot[contentEntry]{"content " + name + " " + commit}
}

// digestSlot returns the slot for the labels of an image that has a digest.
func digestSlot(image imageref.Image) slot[imageEntry] {
	image.Tag = ""
	return slot[imageEntry]{"image " + image.Name()}
}

// Folder returns the folder that holds the cache. Its modification time changes whenever something is learnt.
func Folder() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "sweeplint", "learnt"), err
}

// path hashes the key, so that an author's text never becomes part of a path.
func (s slot[T]) path() (string, error) {
	dir, err := Folder()
	name := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", cacheFormat, enginesource.Version, s.key))
	return filepath.Join(dir, fmt.Sprintf("%x", name[:16])), err
}

// load returns the entry. One that is damaged counts as absent. A file holds a checksum and then the entry as a gob,
// which is read several times as fast as JSON.
func (s slot[T]) load() (entry T, ok bool) {
	path, err := s.path()
	if err != nil {
		return entry, false
	}
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size || binary.BigEndian.Uint32(data) != s.checksum(data[crc32.Size:]) {
		return entry, false
	}
	err = gob.NewDecoder(bytes.NewReader(data[crc32.Size:])).Decode(&entry)
	return entry, err == nil
}

// checksum covers the key too, so that another entry's file is not taken for this one's.
func (s slot[T]) checksum(data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(s.key)), crc32.IEEETable, data)
}

// store replaces the entry in one step, so that readers and other writers never meet half of it.
func (s slot[T]) store(entry T) error {
	var encoded bytes.Buffer
	path, err := s.path()
	if err == nil {
		err = gob.NewEncoder(&encoded).Encode(entry)
	}
	if err == nil {
		err = replaceFile(path, append(binary.BigEndian.AppendUint32(nil, s.checksum(encoded.Bytes())), encoded.Bytes()...))
	}
	if err != nil {
		return fmt.Errorf("cannot write to the cache: %w; free some space, or set XDG_CACHE_HOME", err)
	}
	return nil
}

// storeIfChanged writes nothing if the slot has the entry already, so that a complete cache may be read-only.
func (s slot[T]) storeIfChanged(entry T) error {
	if stored, ok := s.load(); ok && reflect.DeepEqual(stored, entry) {
		return nil
	}
	return s.store(entry)
}

func replaceFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "unfinished-")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error says more
	}
	return err
}
