package yamldoc

import (
	"path"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the byte order mark that some editors put before UTF-8 text.
const BOM = "\xef\xbb\xbf"

// A File is the text of one file on one side of a change.
type File struct {
	Path string // the file's path from the repository's root, with slashes
	Text string

	cache     *Cache
	linesOnce sync.Once
	lines     []int
	wholeOnce sync.Once
	whole     *Block
	treeOnce  sync.Once
	tree      *tree
	splitOnce sync.Once
	blocks    []*Block
	end       int

	mu      sync.Mutex
	refusal error
}

// NewFile returns a file that shares parsed blocks with other files through cache, which may be nil.
// Nothing is parsed yet. Path and Text must not be changed afterwards.
func NewFile(path, text string, cache *Cache) *File {
	return &File{Path: path, Text: text, cache: cache, end: len(text)}
}

// A Span is the half-open byte range [Start, End) of a file. An empty Span is a position to insert at.
// An absent node has the zero Span, on which Text and Line must not be called.
type Span struct {
	File       *File
	Start, End int
}

// A Position is a line and a column in characters, both counted from 1.
type Position struct{ Line, Column int }

// Span returns the range [start, end) of the file.
func (f *File) Span(start, end int) Span { return Span{f, start, end} }

// Text returns the source text that the span covers.
func (s Span) Text() string { return s.File.Text[s.Start:s.End] }

// Line returns the line on which the span starts, counted from 1.
func (s Span) Line() int { return s.File.Position(s.Start).Line }

// FirstLine returns the part of the span that is on its first line.
func (s Span) FirstLine() Span {
	if s.File != nil {
		s.End = max(s.Start, min(s.End, s.File.LineAt(s.Start).End))
	}
	return s
}

// Contains reports whether another span starts inside this span.
func (s Span) Contains(other Span) bool {
	return s.File == other.File && s.Start <= other.Start && other.Start < s.End
}

// Position converts a byte offset to a line and column. As in git, only LF ends a line. As in
// editors, a byte order mark takes no column.
func (f *File) Position(offset int) Position {
	line := sort.SearchInts(f.lineStarts(), offset+1)
	before := f.Text[f.lines[line-1]:offset]
	if line == 1 {
		before = strings.TrimPrefix(before, BOM)
	}
	return Position{line, utf8.RuneCountInString(before) + 1}
}

func (f *File) lineStarts() []int {
	f.linesOnce.Do(func() {
		f.lines = append(make([]int, 0, strings.Count(f.Text, "\n")+1), 0)
		for at := 0; at < len(f.Text); {
			at = nextLine(f.Text, at)
			if f.Text[at-1] == '\n' {
				f.lines = append(f.lines, at)
			}
		}
	})
	return f.lines
}

// LineAt returns the line that contains an offset, without the line ending or a byte order mark.
func (f *File) LineAt(offset int) Span {
	start := max(lineStart(f.Text, offset), bomLength(f.Text))
	end := start + len(strings.TrimRight(f.Text[start:nextLine(f.Text, start)], "\r\n"))
	return f.Span(start, end)
}

// NextLine returns the start of the line after the line that contains an offset.
func (f *File) NextLine(offset int) int { return nextLine(f.Text, offset) }

// Newline returns the line ending of the file's first line. A fix that adds lines should use this ending.
func (f *File) Newline() string {
	if strings.HasSuffix(f.Text[:nextLine(f.Text, 0)], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Refusal returns an error if a part of the file that was parsed so far exceeds a limit on size or depth.
// A check then ends with exit status 2 if the file is in the head, so a rule need not call Refusal.
func (f *File) Refusal() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.refusal
}

func bomLength(text string) int { return len(text) - len(strings.TrimPrefix(text, BOM)) }

func lineStart(text string, offset int) int {
	return strings.LastIndexByte(text[:offset], '\n') + 1
}

func nextLine(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

// IsBlank reports whether the file contains only comments and empty lines.
func (f *File) IsBlank() bool {
	for at := bomLength(f.Text); at < len(f.Text); at = nextLine(f.Text, at) {
		if !isCommentLine(f.Text[at:]) && !isMarker(f.Text[at:], "---") {
			return false
		}
	}
	return true
}

// IsYAML reports whether a path has the extension of a YAML file.
func IsYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }
