package yamldoc

import (
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// An Error says where and why a text is not loadable YAML.
type Error struct {
	At      Span
	Message string
	Help    string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: %s; %s", e.At.File.Path, e.At.Line(), e.Message, e.Help)
}

// A fault is an Error relative to the text that was parsed.
type fault struct {
	start, end    int
	message, help string
	limit         bool // the text may be valid, but is refused
	unknownAnchor bool
}

func lineFault(text string, at int, message, help string) *fault {
	start := lineStart(text, at)
	line := strings.TrimRight(text[start:nextLine(text, start)], " \t\r\n")
	indent := len(line) - len(strings.TrimLeft(line, " "))
	return &fault{start: start + indent, end: start + len(line), message: message, help: help}
}

func depthFault(at int) *fault {
	return &fault{start: at, end: at, limit: true, message: fmt.Sprintf("nesting is deeper than the limit of %d levels", maxDepth), help: "flatten the data"}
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

var parserPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// syntaxFault locates and explains the parser's refusal of text.
func syntaxFault(text string, err error) *fault {
	problem := parserPrefix.ReplaceAllString(err.Error(), "")
	if strings.Contains(problem, "exceeded max depth") {
		// The parser's own line will do: bisecting would parse a huge file many times.
		line, _ := strconv.Atoi(parserPrefix.FindStringSubmatch(err.Error())[1])
		at := 0
		for ; line > 1; line-- {
			at = nextLine(text, at)
		}
		return depthFault(at)
	}
	if at := conflictMarker(text); at >= 0 {
		return lineFault(text, at, "a merge conflict marker is left in the file", "finish the merge and remove the <<<<<<<, ======= and >>>>>>> lines; --fix does it where both sides appended changelog entries")
	}
	at := faultyLine(text)
	if before := refusal(text[:at]); strings.Contains(before, "unexpected end of stream") {
		// A quote that was left open ran on into this line.
		at, problem = faultyLine(text[:at]), "unexpected end of stream"
	}
	return explain(text, at, problem)
}

// refusal returns the parser's complaint about text. The empty line in front
// makes it name where the enclosing block began even when that is line 1.
func refusal(text string) string {
	if _, _, err := decode("\n" + strings.TrimPrefix(text, BOM)); err != nil {
		return err.Error()
	}
	return ""
}

// faultyLine returns the start of the first line with which text is refused
// for the same reason as when whole. The parser's own line is often that of
// the enclosing block, far above.
func faultyLine(text string) int {
	starts := NewFile("", text, nil).lineStarts()
	reason := refusal(text)
	return starts[sort.Search(len(starts)-1, func(i int) bool { return refusal(text[:starts[i+1]]) == reason })]
}

func conflictMarker(text string) int {
	for at := 0; at < len(text); at = nextLine(text, at) {
		line := strings.TrimRight(text[at:nextLine(text, at)], "\r\n")
		if marker, _, _ := strings.Cut(line, " "); marker == "<<<<<<<" || marker == ">>>>>>>" || marker == "=======" {
			return at
		}
	}
	return -1
}

// explain words a fault on the line that starts at the given offset.
func explain(text string, at int, problem string) *fault {
	f := lineFault(text, at, "invalid YAML: "+problem, "check the indentation and quoting of this line and the one above")
	line := text[f.start:f.end]
	// A word with a full-width colon is read as text, and the parser stumbles only on the next line.
	above := lineFault(text, max(at-1, 0), "", "")
	switch {
	case strings.HasPrefix(problem, "unknown anchor"):
		f.unknownAnchor = true
		f.help = "define the anchor above its alias, or quote a value that starts with *"
	case strings.HasPrefix(line, "\t") || strings.Contains(problem, "tab character"):
		f.message, f.help = "a tab indents this line, which YAML forbids", "indent with spaces"
	case markFullWidth(text, f):
	case !strings.Contains(text[above.start:above.end], ": ") && markFullWidth(text, above):
		return above
	case strings.HasPrefix(line, "- config-keys:") && f.start > at:
		f.message, f.help = "`- config-keys:` is indented, so it does not start a new entry", "move the dash to the first column and the entry's fields to the third"
	case strings.Contains(problem, "unexpected end of stream"), strings.Contains(problem, "unexpected document indicator"):
		f.message, f.help = "a quote opened on this line is not closed", `close it, and write a quote inside the text as \"`
	case strings.Contains(problem, "unknown escape"):
		f.help = `write a backslash inside double quotes as \\, or use single quotes`
	case strings.Contains(problem, "expected ',' or"):
		f.help = "close the bracket or brace that opens here, and put a comma between its items"
	case strings.Contains(problem, "mapping values are not allowed"):
		f.help = "quote text that holds a colon and a space; if this is a key, line it up with the others and check the colon on the line above"
	case strings.Contains(problem, "control characters"):
		f.help = "remove the invisible control character from this line"
	}
	return f
}

// markFullWidth narrows f to full-width punctuation that stands outside quotes and comments.
func markFullWidth(text string, f *fault) bool {
	const fullWidth, ascii = "：，－［］｛｝“”‘’　\u00a0", `:,-[]{}""''  `
	line := text[f.start:f.end]
	if end := strings.IndexAny(line, `"'#`); end >= 0 {
		line = line[:end]
	}
	i := strings.IndexAny(line, fullWidth)
	if i < 0 {
		return false
	}
	r, size := utf8.DecodeRuneInString(line[i:])
	plain := ascii[utf8.RuneCountInString(fullWidth[:strings.IndexRune(fullWidth, r)])]
	f.start, f.end = f.start+i, f.start+i+size
	f.message = fmt.Sprintf("the full-width or typographic %q (%U) is not YAML punctuation", string(r), r)
	f.help = fmt.Sprintf("write the ASCII %q", string(plain))
	return true
}
