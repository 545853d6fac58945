// Package catfile parses the output of git cat-file --batch, which is a header line and the content of each requested object.
package catfile

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"
)

// ErrMissing is the error for a name that matches no object of the repository, or several.
var ErrMissing = errors.New("no such object in this clone")

// A Header describes one object.
type Header struct {
	ID string
	// Size is the length of the object's content in bytes.
	Size int
}

// A Reader reads objects one after another. Next starts an object, and WriteTo copies its content.
type Reader struct {
	input *bufio.Reader
	// unread counts the remaining bytes of the current object, including the line feed that follows the content.
	unread int
}

// NewReader returns a Reader for the standard output of git cat-file --batch.
func NewReader(output io.Reader) *Reader {
	return &Reader{input: bufio.NewReaderSize(output, 64<<10)}
}

// Next skips the rest of the current object, and returns the next object's header. Reading can continue after ErrMissing.
func (r *Reader) Next() (Header, error) {
	if _, err := r.input.Discard(r.unread); err != nil {
		return Header{}, err
	}
	r.unread = 0
	line, err := r.input.ReadString('\n')
	if err != nil {
		return Header{}, err
	}
	// A header is "ID TYPE SIZE", "NAME missing" or "NAME ambiguous".
	line = strings.TrimSuffix(line, "\n")
	size, err := strconv.Atoi(line[strings.LastIndexByte(line, ' ')+1:])
	if err != nil {
		return Header{}, ErrMissing
	}
	r.unread = size + 1
	id, _, _ := strings.Cut(line, " ")
	return Header{ID: id, Size: size}, nil
}

// WriteTo copies the content of the current object to w. Unlike io.CopyN, it allocates no buffer.
func (r *Reader) WriteTo(w io.Writer) (written int64, err error) {
	for r.unread > 1 {
		available := max(r.input.Buffered(), 1)
		chunk, err := r.input.Peek(min(available, r.unread-1))
		if err != nil {
			return written, err
		}
		n, err := w.Write(chunk)
		_, _ = r.input.Discard(n) // discarding peeked bytes cannot fail
		r.unread -= n
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
