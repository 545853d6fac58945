// Package shell parses bash scripts. It never runs them.
package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// A Fault is a byte range at which a shell script is broken, or will not do what its author meant.
type Fault struct {
	Start, End    int
	Message, Help string
	// Doubtful is set if bash may accept the script despite the fault.
	Doubtful bool
}

// A Script is the result of parsing a shell script.
type Script struct {
	// Syntax is the script's syntax tree, or nil if the script does not parse.
	Syntax *syntax.File
	Faults []Fault
	// Unread says why the script could not be parsed although bash may accept it. UnreadAt is the offset of the cause.
	Unread   string
	UnreadAt int

	// text is the script as it was parsed, in which some expansions may be masked.
	text string
}

// Limits on a script's size and on the number of masked expansions, which bound the time that parsing takes.
const (
	maxSize  = 2 << 20
	maxMasks = 50
)

// Parse parses a bash script and finds its faults. It runs nothing.
func Parse(text string) Script {
	if len(text) > maxSize {
		return Script{Unread: "it is beyond the limit of 2 MiB"}
	}
	script := parseMasking(maskInvalidBytes(blankBOM(text)))
	script.Faults = append(carriageReturns(text), script.Faults...)
	return script
}

func parseMasking(text string) Script {
	for range maxMasks {
		file, err := parse(text)
		if err == nil {
			return Script{Syntax: file, Faults: lostArguments(file, text), text: text}
		} else if errors.Is(err, errTooDeep) {
			return Script{Unread: err.Error()}
		}
		at, reason := locate(err)
		masked, ok := maskExpansion(text, at)
		if !ok {
			return describeParseError(text, min(at, len(text)), reason, err)
		}
		text = masked
	}
	return Script{Unread: "it has too many expansions that only bash can read"}
}

// carriageReturns finds CRLF line ends, which the parser ignores and bash does not.
func carriageReturns(text string) []Fault {
	at := strings.Index(text, "\r\n")
	if at < 0 {
		return nil
	}
	return []Fault{{
		Start:   strings.LastIndexByte(text[:at], '\n') + 1,
		End:     at,
		Message: "the script has CRLF line ends, and bash takes each CR for a part of its line's last word",
		Help:    "save it with LF line ends; the line *.sh text eol=lf in .gitattributes has git see to that",
		// If only a few lines end in CRLF, they may be in comments or a here-document, where a CR is harmless.
		Doubtful: 2*strings.Count(text, "\r\n") < strings.Count(text, "\n"),
	}}
}

// blankBOM replaces a byte order mark with spaces, so that all offsets stay the same.
func blankBOM(text string) string {
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		return "   " + rest
	}
	return text
}

// maskInvalidBytes replaces each byte that is not UTF-8 with a ?, so that all offsets stay the same.
// Bash accepts any byte, and the parser does not.
func maskInvalidBytes(text string) string {
	masked := []byte(text)
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\ufffd") {
			masked[at] = '?'
		}
	}
	return string(masked)
}

func locate(err error) (offset int, reason string) {
	if parse, ok := errors.AsType[syntax.ParseError](err); ok {
		return int(parse.Pos.Offset()), parse.Text
	}
	if other, ok := errors.AsType[syntax.LangError](err); ok {
		return int(other.Pos.Offset()), other.Feature
	}
	return 0, err.Error()
}

// describeParseError turns the parser's error into a fault.
// The parser is stricter than bash in places, so an error that is not about structure only marks the script as unread.
func describeParseError(text string, at int, reason string, err error) Script {
	end := at + strings.IndexAny(text[at:]+"\n", " \t\r\n")
	fault := Fault{
		Start:   at,
		End:     end,
		Message: fmt.Sprintf("the script does not parse (%s), so its jobs would fail once they are scheduled", reason),
		Help:    "bash -n shows the same fault; look for a missing or stray quote, bracket, fi or done",
	}
	_, isParseError := errors.AsType[syntax.ParseError](err)
	switch {
	case strings.Contains(reason, "unclosed here-document"):
		fault.Message = "this here-document is never closed, so it swallows the rest of the script"
		fault.Doubtful = true
		fault.Help = "put its end marker alone on a line, without indentation"
	case !isParseError || !isStructural(reason):
		line := 1 + strings.Count(text[:at], "\n")
		return Script{Unread: fmt.Sprintf("line %d has syntax that only bash can judge (%s)", line, reason), UnreadAt: at}
	}
	return Script{Faults: []Fault{fault}}
}

// structuralErrors are parts of the parser's messages for faults that bash refuses too.
var structuralErrors = []string{
	"without closing quote", "without matching", "must end with",
	"must be followed by a statement", "must be followed by a word", "must be followed by `",
	"can only be used", "can only immediately follow", "can only contain words",
	"statements must be separated", "is not a valid word", "case patterns must", "array element values must be words",
}

func isStructural(reason string) bool {
	return slices.ContainsFunc(structuralErrors, func(part string) bool { return strings.Contains(reason, part) })
}
