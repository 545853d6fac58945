package yamldoc

import (
	"fmt"
	"strings"
)

// directive consumes a line that starts with %. PyYAML accepts any version 1.x and ignores unknown directives.
// The parser does neither, so such lines are rewritten.
func (l *lexer) directive() {
	start := l.at
	l.at = l.skipAll(start+1, nameCharacters)
	switch name := l.text[start+1 : l.at]; {
	case name == "" || !l.endsWord(l.at):
	case name == "TAG":
		for range 2 {
			l.skipBlanks()
			l.skipWord()
		}
	case name == "YAML":
		l.skipBlanks()
		version := l.at
		l.skipWord()
		major, minor, _ := strings.Cut(l.text[version:l.at], ".")
		if strings.TrimLeft(major, "0") != "1" || minor == "" || strings.Trim(minor, digits) != "" {
			l.refuse(start, l.at, "the %YAML directive names no version 1.x, and no other can be loaded", "remove this line")
		}
		l.rewrite(version, l.at, "1.1")
	case strings.HasPrefix(l.text[l.at:], "\t"):
		// Turn the directive into a comment. skipBlanks then records the tab after the directive's name as a stray tab.
		l.rewrite(start, l.at, "#")
		l.skipBlanks()
		l.skipLine()
	default:
		// An unknown directive still requires a "---" line, so replace it with a %TAG directive that has no effect.
		l.skipLine()
		l.rewrite(start, l.at, fmt.Sprintf("%%TAG !unused-%d! x", start))
	}
}
