package lint

import (
	"fmt"
	"go/token"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep"
)

// places converts between spans and the positions that go/analysis uses.
type places struct {
	set *token.FileSet

	mu    sync.Mutex
	bases map[*sweep.File]int
	files map[int]*sweep.File

	// Many problems may share one large fix, which is converted once.
	encoded memo.Map[fixID, []analysis.TextEdit]
	decoded memo.Map[*analysis.TextEdit, []sweep.Edit]
}

func newPlaces() *places {
	return &places{set: token.NewFileSet(), bases: map[*sweep.File]int{}, files: map[int]*sweep.File{}}
}

func (p *places) encode(span sweep.Span) (start, end token.Pos) {
	if span.Start < 0 || span.End < span.Start || span.End > len(span.File.Text) {
		panic(fmt.Sprintf("bytes %d to %d are not a range of %s", span.Start, span.End, span.File.Path))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	base, ok := p.bases[span.File]
	if !ok {
		base = p.set.AddFile(span.File.Path, -1, len(span.File.Text)).Base()
		p.bases[span.File], p.files[base] = base, span.File
	}
	return token.Pos(base + span.Start), token.Pos(base + span.End)
}

func (p *places) decode(start, end token.Pos) sweep.Span {
	p.mu.Lock()
	defer p.mu.Unlock()
	base := p.set.File(start).Base()
	return p.files[base].Span(int(start)-base, int(end)-base)
}

// A fixID tells one slice of edits from another.
type fixID struct {
	first  *sweep.Edit
	length int
}

func (p *places) encodeFix(edits []sweep.Edit) []analysis.TextEdit {
	return p.encoded.Get(fixID{&edits[0], len(edits)}, func() (encoded []analysis.TextEdit) {
		for _, edit := range edits {
			start, end := p.encode(edit.At)
			encoded = append(encoded, analysis.TextEdit{Pos: start, End: end, NewText: []byte(edit.Text)})
		}
		return encoded
	})
}

func (p *places) decodeFix(edits []analysis.TextEdit) []sweep.Edit {
	return p.decoded.Get(&edits[0], func() (decoded []sweep.Edit) {
		for _, edit := range edits {
			decoded = append(decoded, sweep.Edit{At: p.decode(edit.Pos, edit.End), Text: string(edit.NewText)})
		}
		return decoded
	})
}
