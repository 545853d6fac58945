package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git/catfile"
)

// A file is a regular file of a commit.
type file struct{ path, id string }

// find returns the full ID of the commit that a ref names.
func (d gitDir) find(ctx context.Context, ref Ref) (string, error) {
	names := "refs/tags/" + ref.tag + "^{commit}\n"
	if ref.id != "" {
		// git rev-parse --disambiguate matches only object IDs, and never a branch whose name looks like an ID.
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

// list returns the selected files of a commit. Git reads only the selected folders and their parents.
func (d gitDir) list(ctx context.Context, commit string, selection Selection) ([]file, error) {
	out, err := d.output(ctx, "", slices.Concat([]string{"ls-tree", "-r", "-z", "--full-tree", commit, "--"}, selection.Paths)...)
	var files []file
	for line := range strings.SplitSeq(out, "\x00") {
		details, path, _ := strings.Cut(line, "\t")
		// The modes of regular files are 100644 and 100755.
		if strings.HasPrefix(details, "100") && selection.Wants(path) {
			id := details[strings.LastIndexByte(details, ' ')+1:]
			files = append(files, file{path, id})
		}
	}
	return files, err
}

// read calls use with an iterator over the paths and contents of the files.
func (d gitDir) read(ctx context.Context, files []file, maxSize int, use func(iter.Seq2[string, []byte])) error {
	var ids strings.Builder
	for _, f := range files {
		ids.WriteString(f.id + "\n")
	}
	output, stdout := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		err := d.run(ctx, ids.String(), stdout, "cat-file", "--batch", "--buffer")
		stdout.CloseWithError(err)
	}()
	defer func() {
		_ = output.Close() // closing the pipe ends git if the caller has stopped reading early
		<-ended
	}()

	var err error
	use(func(yield func(string, []byte) bool) {
		err = yieldContents(catfile.NewReader(output), files, maxSize, yield)
	})
	return err
}

// yieldContents passes each file of at most maxSize bytes to yield. The content is valid only until yield returns.
func yieldContents(objects *catfile.Reader, files []file, maxSize int, yield func(string, []byte) bool) error {
	var content bytes.Buffer
	for _, f := range files {
		header, err := objects.Next()
		if errors.Is(err, catfile.ErrMissing) {
			return fmt.Errorf("%s: the clone lacks this file's content; fetch it, or give the repository's URL", f.path)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		if header.Size > maxSize {
			continue
		}
		content.Reset()
		content.Grow(header.Size)
		if _, err := objects.WriteTo(&content); err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		if !yield(f.path, content.Bytes()) {
			break
		}
	}
	return nil
}
