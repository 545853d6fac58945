package merge

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A side is one of the two changelogs being merged.
type side struct {
	file *yamldoc.File
	// added are the entries that this side has and the common ancestor lacks.
	added []*sweep.Entry
	// appendedAt is the offset at which the ancestor's text ends, or -1 if the side did more than append and change
	// whitespace.
	appendedAt int
}

// sides are the three parsed versions of a changelog that is being merged.
type sides struct {
	cache        *yamldoc.Cache
	ancestor     *sweep.Snapshot
	ours, theirs side
}

func (v Versions) read() *sides {
	s := &sides{cache: &yamldoc.Cache{}}
	s.ancestor = sweep.LoadChangelog(v.Ancestor, s.cache)
	s.ours = s.readSide(v.Ours)
	s.theirs = s.readSide(v.Theirs)
	return s
}

func (s *sides) readSide(text string) side {
	snapshot := sweep.LoadChangelog(text, s.cache)
	old := s.ancestor.Changelog
	read := appendedTo(visibleLines(old.Text[:old.ContentEnd()]), snapshot)
	if read.appendedAt < 0 {
		read.added = diff.Compare(s.ancestor, snapshot, nil).Changelog().Added
	}
	return read
}

// appendedTo reads a changelog that should consist of the given old lines followed by whole entries and comments.
func appendedTo(old []string, snapshot *sweep.Snapshot) side {
	file := snapshot.Changelog
	blocks := snapshot.EntryBlocks()
	altered := side{file: file, appendedAt: -1}
	at := 0
	for line := range strings.Lines(file.Text[:file.ContentEnd()]) {
		if len(old) == 0 {
			break
		}
		at += len(line)
		if visible(line) == old[0] {
			old = old[1:]
		} else if visible(line) != "" {
			return altered
		}
	}
	kept := len(blocks)
	for kept > 0 && blocks[kept-1].Start >= at {
		kept--
	}
	if len(old) > 0 || !entrylines.IsLineBased(blocks) {
		return altered
	}
	// Appended lines that continue the last old entry are an edit of that entry.
	if kept > 0 && entrylines.Core(blocks[kept-1]).End > at {
		return altered
	}
	return side{file, snapshot.Entries(blocks[kept:]), at}
}

// appended returns the non-blank lines that a side adds after the common ancestor's text.
func (s side) appended() []string { return visibleLines(s.file.Text[s.appendedAt:s.file.ContentEnd()]) }

// visible returns a line without the byte order mark and trailing whitespace, which editors add and remove by themselves.
func visible(line string) string {
	return strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), " \t\r\n")
}

// visibleLines returns a text's non-blank lines, without trailing whitespace.
func visibleLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = visible(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func looksSame(a, b string) bool { return slices.Equal(visibleLines(a), visibleLines(b)) }

// A pair is the two sides of a merge in the order in which they are joined: the target branch first.
type pair struct {
	target, branch side
	targetIsTheirs bool
}

var errNotAppended = errors.New("old entries or comments were changed, and not only appended to")

// pair decides which side of a merge is the target branch.
// If the target branches' texts do not show that, the checked-out side is the target.
func (s *sides) pair(targets iter.Seq[string]) (pair, error) {
	p := pair{target: s.ours, branch: s.theirs}
	isTheirs, known := s.findTarget(targets)
	if isTheirs {
		p = pair{s.theirs, s.ours, true}
	}
	// A side that is known to be the target branch is kept byte for byte, so it may have edited old entries, as to correct a link.
	mayLoseTargetEdits := p.target.appendedAt < 0 && !known
	if p.branch.appendedAt < 0 || mayLoseTargetEdits {
		return pair{}, errNotAppended
	}
	return p, nil
}
