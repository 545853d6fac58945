package yamldoc

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

func conflictMarker(text string) int {
	for at := 0; at < len(text); at = nextLine(text, at) {
		line := strings.TrimRight(text[at:nextLine(text, at)], "\r\n")
		if marker, _, _ := strings.Cut(line, " "); marker == "<<<<<<<" || marker == ">>>>>>>" || marker == "=======" {
			return at
		}
	}
	return -1
}

func openQuoteFault(text string, at int) *fault {
	return lineFault(text, at, "a quote opened on this line is not closed", `close it, and write a quote inside the text as \"`)
}

const (
	missingColon = "could not find expected ':'" // the parser's own message
	outdented    = "this line has a value, and yet the next one is indented below it"
)

// explain returns a fault with a plain message and help for the parser's problem on the line that starts at an offset.
func explain(text string, at int, problem string) *fault {
	f := lineFault(text, at, "invalid YAML: "+problem, "check the indentation and quoting of this line and the one above")
	line := text[f.start:f.end]
	// The parser reads a key with a full-width colon as text and fails only on the next line, so check the line above too.
	above := lineFault(text, max(at-1, 0), "", "")
	switch {
	case strings.HasPrefix(problem, "unknown anchor"):
		f.unknownAnchor = true
		f.help = "define the anchor above its alias, or quote a value that starts with *"
	case markFullWidth(text, f):
	case !strings.Contains(text[above.start:above.end], ": ") && markFullWidth(text, above):
		return above
	case strings.HasPrefix(line, "- config-keys:") && f.start > at:
		f.message = "`- config-keys:` is indented, so it does not start a new entry"
		f.help = "move the dash to the first column and the entry's fields to the third"
	case strings.Contains(problem, "unexpected end of stream"), strings.Contains(problem, "unexpected document indicator"):
		return openQuoteFault(text, at)
	case problem == outdented:
		f.help = "line it up with the keys that it belongs to"
	case strings.Contains(problem, "alphabetic or numeric character"):
		f.message = "& or * starts an anchor or alias here, whose name may hold only ASCII letters, digits, - and _"
		f.help = "rename it, or quote a value that starts with & or *"
	case strings.HasPrefix(line, "%"):
		f.message = "a line that starts with % is a directive, and this one cannot be loaded: " + problem
		f.help = "remove it, or quote text that starts with %"
	case strings.Contains(problem, "cannot start any token"):
		f.message = "a value starts with a character that YAML reserves, such as @, ` or %"
		f.help = "quote the value"
	case strings.Contains(problem, "tag"):
		f.message = "! starts a type tag here, which cannot be loaded"
		f.help = "quote a value that starts with !"
	case problem == missingColon:
		f.help = "put a colon and a space after the key; indent text that continues the line above"
	case strings.Contains(problem, "expected ',' or"):
		f.help = "close the bracket or brace that opens here, and put a comma between its items"
	case strings.Contains(problem, "mapping values are not allowed"):
		f.help = "quote text that holds a colon and a space; if this is a key, line it up with the others and check the colon on the line above"
	}
	return f
}

// markFullWidth looks on a fault's line for full-width punctuation outside quotes and comments.
// If it finds such a character, it points the fault at the character and returns true.
func markFullWidth(text string, f *fault) bool {
	const fullWidth = "：，－［］｛｝“”‘’　\u00a0"
	const ascii = `:,-[]{}""''  ` // the replacement for each full-width character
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
	f.start += i
	f.end = f.start + size
	f.message = fmt.Sprintf("the full-width or typographic %q (%U) is not YAML punctuation", string(r), r)
	f.help = fmt.Sprintf("write the ASCII %q", string(plain))
	return true
}
