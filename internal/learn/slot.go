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

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/support/interrupt"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// cacheFormat is part of every cache key. Raise it when the types or the meaning of the entries change, so that old entries are ignored.
const cacheFormat = 3

// A slot is one file in the user's cache folder, which contains a checksum and then an entry of type T.
// The entry is encoded with gob, which decodes several times as fast as JSON.
type slot[T any] struct{ key string }

// contentSlot returns the slot for what a query reads from a commit.
func contentSlot(q query, commit string) slot[contentEntry] {
	kind := "content"
	if q.pinsOnly {
		kind = "pins"
	}
	return slot[contentEntry]{kind + " " + q.source + " " + commit}
}

// digestSlot returns the slot for the metadata of an image that has a digest.
func digestSlot(image imageref.Image) slot[imageEntry] {
	image.Tag = ""
	return slot[imageEntry]{"image " + image.Name()}
}

// Folder returns the cache's folder. The folder's modification time changes whenever something is learnt.
func Folder() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "sweeplint", "learnt"), err
}

// path returns the slot's file. The name is a hash of the key, so that text from a linted repository never becomes part of a path.
func (s slot[T]) path() (string, error) {
	dir, err := Folder()
	name := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", cacheFormat, enginesource.Version, s.key))
	return filepath.Join(dir, fmt.Sprintf("%x", name[:16])), err
}

// load returns the slot's entry. A damaged file counts as absent.
func (s slot[T]) load() (entry T, ok bool) {
	path, err := s.path()
	if err != nil {
		return entry, false
	}
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size {
		return entry, false
	}
	encoded := data[crc32.Size:]
	if binary.BigEndian.Uint32(data) != s.checksum(encoded) {
		return entry, false
	}
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&entry)
	return entry, err == nil
}

// checksum covers the slot's key as well as the data, so that a file of another slot is not accepted.
func (s slot[T]) checksum(data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(s.key)), crc32.IEEETable, data)
}

// store replaces the slot's file atomically, so that other processes never read half an entry.
func (s slot[T]) store(entry T) error {
	if err := s.write(entry); err != nil {
		return fmt.Errorf("cannot write to the cache: %w; free some space, or set XDG_CACHE_HOME", err)
	}
	return nil
}

func (s slot[T]) write(entry T) error {
	path, err := s.path()
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(entry); err != nil {
		return err
	}
	data := binary.BigEndian.AppendUint32(nil, s.checksum(encoded.Bytes()))
	return replaceFile(path, append(data, encoded.Bytes()...))
}

// storeIfChanged writes nothing if the slot has the entry already, so that a complete cache may be read-only.
func (s slot[T]) storeIfChanged(entry T) error {
	if stored, ok := s.load(); ok && reflect.DeepEqual(stored, entry) {
		return nil
	}
	return s.store(entry)
}

func replaceFile(path string, data []byte) error {
	// A signal must not end the program while the temporary file exists.
	release := interrupt.Process.Hold()
	defer release()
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
		_ = os.Remove(file.Name()) // the write's error is reported, not the removal's
	}
	return err
}
