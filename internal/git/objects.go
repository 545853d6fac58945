package git

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 64 << 20

// ErrTooLarge is the refusal of a file above MaxFileSize.
var ErrTooLarge = errors.New("it is larger than the limit of 64 MiB; split it, or remove what does not belong there")

// ErrMissing says that a name leads to no object in this clone.
var ErrMissing = errors.New("no such object in this clone")

type object struct{ id, data string }

// recentObjects is enough for the two sides of a change to share their files.
const recentObjects = 24

// An objectReader is a running git cat-file --batch.
type objectReader struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
	used   bool
}

func (r *Repo) startReader() (*objectReader, error) {
	reader := &objectReader{cmd: command(r.ctx, r.Root, "-c", "core.deltaBaseCacheLimit="+r.deltaCache, "cat-file", "--batch")}
	reader.cmd.Stderr = &reader.stderr
	in, inErr := reader.cmd.StdinPipe()
	out, outErr := reader.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	reader.in = in
	reader.out = bufio.NewReaderSize(out, 64<<10)
	if err := reader.cmd.Start(); err != nil {
		return nil, startError(r.ctx, err)
	}
	return reader, nil
}

// stop ends the process, which only reads, and may be in the middle of a huge object.
func (o *objectReader) stop() {
	_ = o.cmd.Process.Kill()
	_ = o.cmd.Wait()
}

func (r *Repo) object(name string) (object, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.recent, func(o object) bool { return o.id == name }); i >= 0 {
		found := r.recent[i]
		r.recent = append(slices.Delete(r.recent, i, i+1), found)
		return found, nil
	}
	if r.reader == nil {
		reader, err := r.startReader()
		if err != nil {
			return object{}, err
		}
		r.reader = reader
	}
	reader := r.reader
	found, err := reader.read(name)
	if err == nil {
		r.recent = append(r.recent[max(0, len(r.recent)-recentObjects):], found)
	} else if !errors.Is(err, ErrMissing) {
		reader.stop()
		r.reader = nil
		if !errors.Is(err, ErrTooLarge) {
			err = startError(r.ctx, fmt.Errorf("git cat-file failed: %s (%w)", redact.Message(strings.TrimSpace(reader.stderr.String())), err))
		}
	}
	return found, err
}

func (o *objectReader) read(name string) (object, error) {
	o.used = true
	if _, err := io.WriteString(o.in, name+"\n"); err != nil {
		return object{}, err
	}
	header, err := o.out.ReadString('\n')
	if err != nil {
		return object{}, err
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	switch {
	case err != nil: // "missing" or "ambiguous"
		return object{}, ErrMissing
	case size > MaxFileSize:
		return object{}, ErrTooLarge
	}
	var data strings.Builder
	data.Grow(int(size) + 1)
	for rest := int(size) + 1; rest > 0; {
		chunk, err := o.out.Peek(min(rest, max(o.out.Buffered(), 1)))
		if err != nil {
			return object{}, err
		}
		data.Write(chunk)
		rest -= len(chunk)
		_, _ = o.out.Discard(len(chunk)) // cannot fail after Peek
	}
	return object{fields[0], data.String()[:size]}, nil
}

// Blob returns the content of a file by its object ID.
func (r *Repo) Blob(id string) (string, error) {
	o, err := r.object(id)
	return o.data, err
}

// A TreeEntry is a file, link, folder or submodule in a tree.
type TreeEntry struct{ Mode, Name, ID string }

// The modes of entries that are no regular files.
const (
	ModeTree      = "40000"
	ModeLink      = "120000"
	ModeSubmodule = "160000"
)

// Tree returns the entries of a tree object.
func (r *Repo) Tree(id string) ([]TreeEntry, error) {
	o, err := r.object(id)
	var entries []TreeEntry
	for data, width := o.data, len(id)/2; data != ""; {
		header, rest, _ := strings.Cut(data, "\x00")
		if len(rest) < width {
			return nil, fmt.Errorf("tree %s is damaged; run git fsck", id)
		}
		mode, name, _ := strings.Cut(header, " ")
		entries = append(entries, TreeEntry{strings.TrimPrefix(mode, "0"), name, hex.EncodeToString([]byte(rest[:width]))})
		data = rest[width:]
	}
	return entries, err
}
