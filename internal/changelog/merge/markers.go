package merge

import (
	"regexp"
	"strings"
)

// markerLine matches a git conflict marker, including the longer markers of the attribute conflict-marker-size.
var markerLine = regexp.MustCompile(`^(?:(?:<{7,}|\|{7,}|>{7,})(?: .*)?|={7,})$`)

// marker returns the character of which a conflict marker's line is made, or 0 if the line is no marker.
func marker(line string) byte {
	if line == "" || strings.IndexByte("<|=>", line[0]) < 0 || !markerLine.MatchString(visible(line)) {
		return 0
	}
	return line[0]
}

// markers returns the lines of a text that are git conflict markers.
func markers(text string) []string {
	var found []string
	for line := range strings.Lines(text) {
		if marker(line) != 0 {
			found = append(found, visible(line))
		}
	}
	return found
}

// views is a text with conflict markers, split into the version of each side.
type views struct {
	// ours and theirs are the text with every conflict resolved in favour of that side.
	ours, theirs string
	// quoted are the parts of the common ancestor that git's conflict styles diff3 and zdiff3 show.
	quoted []string
}

// readViews splits a text at its conflict markers. It returns false if a marker is missing or out of order.
func readViews(marked string) (v views, ok bool) {
	const outside = '>'
	mayFollow := map[byte]string{outside: "<", '<': "|=", '|': "=", '=': ">"}
	var ours, theirs, quoted strings.Builder
	section := byte(outside)
	for line := range strings.Lines(marked) {
		switch next := marker(line); {
		case next != 0 && !strings.ContainsRune(mayFollow[section], rune(next)):
			return views{}, false
		case next != 0:
			if section == '|' {
				v.quoted = append(v.quoted, quoted.String())
				quoted.Reset()
			}
			section = next
		case section == '<':
			ours.WriteString(line)
		case section == '|':
			quoted.WriteString(line)
		case section == '=':
			theirs.WriteString(line)
		default:
			ours.WriteString(line)
			theirs.WriteString(line)
		}
	}
	v.ours = ours.String()
	v.theirs = theirs.String()
	return v, section == outside
}
