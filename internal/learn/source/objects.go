package source

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A file is a regular file of a commit.
type file struct{ path, id string }

// find returns the full ID of the commit that a ref names.
func (d gitDir) find(ctx context.Context, ref Ref) (string, error) {
	names := "refs/tags/" + ref.tag + "^{commit}\n"
	if ref.id != "" {
		// Unlike a plain look-up, this is not misled by a branch whose name looks like an ID.
		var err error
		names, err = d.output(ctx, "", "rev-parse", "--disambiguate="+ref.id)
		if err != nil {
			return "", err
		}
	}
	objects, err := d.output(ctx, names, "cat-file", "--batch-check=%(objecttype) %(objectname)")
	if err != nil {
		return "", err
	}
	var commits []string
	for line := range strings.Lines(objects) {
		if id, ok := strings.CutPrefix(strings.TrimSpace(line), "commit "); ok {
			commits = append(commits, id)
		}
	}
	switch len(commits) {
	case 0:
		return "", ErrMissing
	case 1:
		return commits[0], nil
	}
	return "", ErrAmbiguous
}

// list returns the selected files of a commit. It opens no folder but the selected ones and those above them.
func (d gitDir) list(ctx context.Context, commit string, selection Selection) ([]file, error) {
	out, err := d.output(ctx, "", slices.Concat([]string{"ls-tree", "-r", "-z", "--full-tree", commit, "--"}, selection.Paths)...)
	var files []file
	for line := range strings.SplitSeq(out, "\x00") {
		details, path, _ := strings.Cut(line, "\t")
		// The modes of regular files are 100644 and 100755.
		if strings.HasPrefix(details, "100") && selection.Wants(path) {
			files = append(files, file{path, details[strings.LastIndexByte(details, ' ')+1:]})
		}
	}
	return files, err
}

// read streams the files' contents to use.
func (d gitDir) read(ctx context.Context, files []file, maxSize int, use func(iter.Seq2[string, []byte])) error {
	var ids strings.Builder
	for _, f := range files {
		ids.WriteString(f.id + "\n")
	}
	from, to := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		to.CloseWithError(d.run(ctx, ids.String(), to, "cat-file", "--batch", "--buffer"))
	}()
	defer func() {
		_ = from.Close() // it cannot fail, and ends git if use has stopped early
		<-ended
	}()

	var err error
	use(func(yield func(string, []byte) bool) {
		objects := batchReader{from: bufio.NewReaderSize(from, 64<<10), maxSize: maxSize}
		for _, f := range files {
			var content []byte
			content, err = objects.next()
			if errors.Is(err, errTooLarge) {
				err = nil
			} else if err != nil {
				err = fmt.Errorf("%s: %w", f.path, err)
				return
			} else if !yield(f.path, content) {
				return
			}
		}
	})
	return err
}

var errTooLarge = errors.New("the file is too large")

// A batchReader reads what git cat-file --batch prints.
type batchReader struct {
	from    *bufio.Reader
	maxSize int
	buffer  []byte
}

// next returns the next object's content, which is valid until the next call.
func (r *batchReader) next() ([]byte, error) {
	header, err := r.from.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return nil, errors.New("the clone lacks this file's content; fetch it, or give the repository's URL")
	}
	// A line break follows each object.
	if size > r.maxSize {
		if _, err := r.from.Discard(size + 1); err != nil {
			return nil, err
		}
		return nil, errTooLarge
	}
	r.buffer = slices.Grow(r.buffer[:0], size+1)[:size+1]
	_, err = io.ReadFull(r.from, r.buffer)
	return r.buffer[:size], err
}
