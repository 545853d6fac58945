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
	Message string // what is wrong with the YAML
	Help    string // how to correct the YAML

	cause  *fault
	layout *layout
}

// Fix yields the edits that correct the error, in order: each range with its replacement.
// Only stray tabs have a fix, since no other correction is certain to keep the meaning.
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

// Error returns the path, line number, message and help on one line.
func (e *Error) Error() string {
	// Count the newlines here, because File's line index could be larger than a file that exceeds a limit.
	line := 1 + strings.Count(e.At.File.Text[:e.At.Start], "\n")
	return fmt.Sprintf("%s:%d: %s; %s", e.At.File.Path, line, e.Message, e.Help)
}

// A fault is a syntax error whose offsets are relative to the parsed text, and not yet to a file.
type fault struct {
	start, end    int
	message, help string
	limit         bool // the text exceeds a limit, and may be valid YAML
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

// isUTF16Or32 reports whether text starts with a UTF-16 byte order mark, or has zero bytes where wide encodings have them.
func isUTF16Or32(text string) bool {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return true
	}
	if len(text) < 4 {
		return false
	}
	isBigEndian := text[0] == 0 && text[2] == 0
	isLittleEndian := text[1] == 0 && text[3] == 0
	return isBigEndian || isLittleEndian
}

func encodingFault(text string) *fault {
	switch {
	case isUTF16Or32(text):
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

// unprintableFault returns a fault for the first character that YAML forbids everywhere, even in a comment, or nil.
func unprintableFault(text string) *fault {
	for at, r := range text {
		if !isPrintable(r) {
			return &fault{start: at, end: at + utf8.RuneLen(r), message: fmt.Sprintf("the invisible control character %U cannot be loaded", r),
				help: fmt.Sprintf(`remove it, or write it as \u%04X inside double quotes`, r)}
		}
	}
	return nil
}

func isPrintable(r rune) bool {
	switch {
	case r < ' ':
		return r == '\t' || r == '\n' || r == '\r'
	case r >= 0x7F && r < 0xA0:
		return r == 0x85
	}
	return r != 0xFFFE && r != 0xFFFF
}
