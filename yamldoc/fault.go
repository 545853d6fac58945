package yamldoc

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// An Error says where and why a text is not loadable YAML.
type Error struct {
	At      Span
	Message string // what is wrong
	Help    string // what to do about it

	cause  *fault
	layout *layout
}

// Fix yields, in order, the ranges to replace and the text for each, where the
// fault has a remedy that is certain to keep the meaning. Only stray tabs have one.
func (e *Error) Fix() iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		if e.cause == nil {
			return
		}
		for _, change := range e.cause.fix {
			if !yield(e.layout.span(e.At.File, change.start, change.end), change.text) {
				return
			}
		}
	}
}

// Error gives the path, line, message and help in one line.
func (e *Error) Error() string {
	// Counted, since an index of the lines of a refused file can be larger than the file.
	line := 1 + strings.Count(e.At.File.Text[:e.At.Start], "\n")
	return fmt.Sprintf("%s:%d: %s; %s", e.At.File.Path, line, e.Message, e.Help)
}

// A fault is an Error relative to the text that was parsed.
type fault struct {
	start, end    int
	message, help string
	limit         bool // the text may be valid, but is refused
	unknownAnchor bool
	fix           []edit
}

func lineFault(text string, at int, message, help string) *fault {
	start := max(lineStart(text, at), bomLength(text))
	line := strings.TrimRight(text[start:nextLine(text, start)], " \t\r\n")
	return &fault{start: start + indentation(line), end: start + len(line), message: message, help: help}
}

func secondDocumentFault(text string, at int) *fault {
	return lineFault(text, at, "a second YAML document starts here, and only one can be loaded", "remove the --- or ... line between the two")
}

func encodingFault(text string) *fault {
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"),
		len(text) >= 4 && (text[0] == 0 && text[2] == 0 || text[1] == 0 && text[3] == 0):
		return &fault{message: "the file is saved as UTF-16 or UTF-32, and only UTF-8 can be loaded", help: "save it as UTF-8"}
	case utf8.ValidString(text):
		return nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			return &fault{start: at, end: at + 1, message: fmt.Sprintf("byte 0x%02X is not valid UTF-8", text[at]), help: "save the file as UTF-8"}
		}
		at += size
	}
}

// unprintableFault finds the first character that YAML allows nowhere, not even in a comment.
func unprintableFault(text string) *fault {
	for at, r := range text {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7F && r < 0xA0 && r != 0x85 || r == 0xFFFE || r == 0xFFFF {
			return &fault{start: at, end: at + utf8.RuneLen(r), message: fmt.Sprintf("the invisible control character %U cannot be loaded", r),
				help: fmt.Sprintf(`remove it, or write it as \u%04X inside double quotes`, r)}
		}
	}
	return nil
}
