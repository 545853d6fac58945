package merge

import (
	"regexp"
	"strings"
)

// markerLine also takes the longer markers of the attribute conflict-marker-size.
var markerLine = regexp.MustCompile(`^(?:(?:<{7,}|\|{7,}|>{7,})(?: .*)?|={7,})$`)

// marker returns the character of a conflict marker, or 0 for another line.
func marker(line string) byte {
	if line == "" || strings.IndexByte("<|=>", line[0]) < 0 || !markerLine.MatchString(visible(line)) {
		return 0
	}
	return line[0]
}

// markers returns the lines that are conflict markers.
func markers(text string) []string {
	var found []string
	for line := range strings.Lines(text) {
		if marker(line) != 0 {
			found = append(found, visible(line))
		}
	}
	return found
}

// views are a text with conflict markers, taken apart.
type views struct {
	// ours and theirs are the text with each conflict decided for that side.
	ours, theirs string
	// quoted are the parts of the ancestor that the styles diff3 and zdiff3 show.
	quoted []string
}

// readViews fails if a marker is missing or out of place.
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
