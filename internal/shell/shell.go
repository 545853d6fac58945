// Package shell parses bash scripts. It never runs them.
package shell

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// A Fault is a place, in bytes, where a script will not do what it seems to.
type Fault struct {
	Start, End    int
	Message, Help string
	// Doubtful is set where bash may accept the text.
	Doubtful bool
}

// A Script is the outcome of parsing.
type Script struct {
	// Syntax is nil if the text does not parse.
	Syntax *syntax.File
	Faults []Fault
	// Unread says why the text could be neither parsed nor faulted, and UnreadAt where.
	Unread   string
	UnreadAt int

	// text is what was parsed, in which some expansions may be masked.
	text string
}

// Limits keep the parser within its time.
const (
	maxSize    = 2 << 20
	maxRepairs = 50
)

// Parse reads a script as bash would before it runs any of it.
func Parse(text string) Script {
	if len(text) > maxSize {
		return Script{Unread: "it is beyond the limit of 2 MiB"}
	}
	script := parseMasking(maskInvalidBytes(withoutMark(text)))
	script.Faults = append(carriageReturns(text), script.Faults...)
	return script
}

func parseMasking(text string) Script {
	for range maxRepairs {
		file, err := parse(text)
		if err == nil {
			return Script{Syntax: file, Faults: lostArguments(file, text), text: text}
		} else if errors.Is(err, errTooDeep) {
			return Script{Unread: err.Error()}
		}
		at, reason := locate(err)
		masked, ok := maskExpansion(text, at)
		if !ok {
			return refusal(text, min(at, len(text)), reason, err)
		}
		text = masked
	}
	return Script{Unread: "it has too many expansions that only bash can read"}
}

// carriageReturns finds CRLF line ends, which the parser passes over and bash does not.
func carriageReturns(text string) []Fault {
	at := strings.Index(text, "\r\n")
	if at < 0 {
		return nil
	}
	return []Fault{{
		Start: strings.LastIndexByte(text[:at], '\n') + 1, End: at,
		Message: "the script has CRLF line ends, and bash takes each CR for a part of its line's last word",
		Help:    "save it with LF line ends; the line *.sh text eol=lf in .gitattributes has git see to that",
		// A few of them may stand in comments or a here-document, where they do no harm.
		Doubtful: 2*strings.Count(text, "\r\n") < strings.Count(text, "\n"),
	}}
}

// withoutMark blanks a byte order mark, which keeps every offset.
func withoutMark(text string) string {
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		return "   " + rest
	}
	return text
}

// maskInvalidBytes puts a ? in place of each byte that is not UTF-8, which keeps every offset. Bash takes any byte, and the parser does not.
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

// refusal words the parser's complaint. It is stricter than bash in places, so only complaints about structure are certain.
func refusal(text string, at int, reason string, err error) Script {
	end := at + strings.IndexAny(text[at:]+"\n", " \t\r\n")
	fault := Fault{Start: at, End: end, Message: fmt.Sprintf("the script does not parse (%s), so its jobs would fail once they are scheduled", reason),
		Help: "bash -n shows the same fault; look for a missing or stray quote, bracket, fi or done"}
	_, isParseError := errors.AsType[syntax.ParseError](err)
	switch {
	case strings.Contains(reason, "unclosed here-document"):
		fault.Message = "this here-document is never closed, so it swallows the rest of the script"
		fault.Doubtful = true
		fault.Help = "put its end marker alone on a line, without indentation"
	case !isParseError || !isStructural(reason):
		return Script{Unread: fmt.Sprintf("line %d has syntax that only bash can judge (%s)", 1+strings.Count(text[:at], "\n"), reason), UnreadAt: at}
	}
	return Script{Faults: []Fault{fault}}
}

func isStructural(reason string) bool {
	for _, words := range []string{
		"without closing quote", "without matching", "must end with", "must be followed by a statement", "must be followed by a word", "must be followed by `",
		"can only be used", "can only immediately follow", "can only contain words", "statements must be separated", "is not a valid word", "case patterns must",
		"array element values must be words",
	} {
		if strings.Contains(reason, words) {
			return true
		}
	}
	return false
}
