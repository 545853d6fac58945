package catfile_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sweeplint/sweeplint/internal/git/catfile"
)

func TestObjectsAreReadSkippedOrMissing(t *testing.T) {
	output := "a1 blob 4\nx\ny\n\n" + "b2 blob 7\nskipped\n" + "my file 12 missing\n" + "c3 blob 0\n\n" + "d4 blob 9\ncut"
	objects := catfile.NewReader(iotest.OneByteReader(strings.NewReader(output)))
	for _, want := range []struct {
		id, content string
		skip        bool
		err         error
	}{
		{id: "a1", content: "x\ny\n"},
		{id: "b2", skip: true},
		{err: catfile.ErrMissing},
		{id: "c3"},
		{id: "d4", content: "cut", err: io.EOF},
	} {
		var content strings.Builder
		header, err := objects.Next()
		if err == nil && !want.skip {
			_, err = objects.WriteTo(&content)
		}
		if header.ID != want.id || content.String() != want.content || !errors.Is(err, want.err) {
			t.Errorf("got %+v, %q, %v; want %+v", header, content.String(), err, want)
		}
	}
}
