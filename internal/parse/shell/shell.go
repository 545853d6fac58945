// Package shell parses bash scripts. It never runs them.
package shell

import (
	"errors"
	"fmt"
	"strings"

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
	// Unread says why the text could be neither parsed nor faulted.
	Unread string
}

// Limits keep the recursive parser within its time and stack.
const (
	maxSize    = 2 << 20
	maxNesting = 10_000
	maxRepairs = 50
)

// Parse reads a script as bash would before it runs any of it.
func Parse(text string) Script {
	if len(text) > maxSize || openBrackets(text) > maxNesting {
		return Script{Unread: "it is beyond the limit of 2 MiB, or nested too deeply"}
	}
	text = withoutMark(text)
	for range maxRepairs {
		file, err := syntax.NewParser(syntax.Variant(syntax.LangBash), syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
		if err == nil {
			return Script{Syntax: file, Faults: brokenContinuations(file, text)}
		}
		at, reason := locate(err)
		if masked, ok := maskExpansion(text, at); ok {
			text = masked
			continue
		}
		return refusal(text, min(at, len(text)), reason, err)
	}
	return Script{Unread: "it has too many expansions that only bash can read"}
}

// withoutMark blanks a byte order mark, which keeps every offset.
func withoutMark(text string) string {
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		return "   " + rest
	}
	return text
}

func openBrackets(text string) (deepest int) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', '}', ']':
			depth = max(0, depth-1)
		}
	}
	return deepest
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
		fault.Message, fault.Doubtful = "this here-document is never closed, so it swallows the rest of the script", true
		fault.Help = "put its end marker alone on a line, without indentation"
	case !isParseError || !isStructural(reason):
		return Script{Unread: fmt.Sprintf("line %d has syntax that only bash can judge (%s)", 1+strings.Count(text[:at], "\n"), reason)}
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

// SameCommands reports whether two scripts differ in nothing but comments, blank lines and layout.
func SameCommands(a, b string) bool {
	if a, b = withoutComments(a), withoutComments(b); a == b {
		return true
	}
	printed := func(text string) string {
		var out strings.Builder
		// The text itself is parsed again, since Parse may have masked parts that differ.
		if Parse(text).Syntax == nil {
			return text
		}
		file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
		if err != nil || syntax.NewPrinter(syntax.SingleLine(true)).Print(&out, file) != nil {
			return text
		}
		return directives(text) + out.String()
	}
	return printed(a) == printed(b)
}

// withoutComments drops blank lines and whole-line comments, but not one that ends a continued command.
func withoutComments(text string) string {
	var kept strings.Builder
	continued := false
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		if words := strings.TrimSpace(line); continued || words != "" && (words[0] != '#' || isDirective(words)) {
			kept.WriteString(line + "\n")
			continued = strings.HasSuffix(line, `\`)
		}
	}
	return kept.String()
}

func isDirective(line string) bool {
	return strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "#SBATCH")
}

func directives(text string) (found string) {
	for line := range strings.Lines(text) {
		if isDirective(line) {
			found += line
		}
	}
	return found
}
