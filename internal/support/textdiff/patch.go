package textdiff

import (
	"fmt"
	"strconv"
	"strings"
)

const contextLines = 3

// Patch returns a diff of one file in the format of git apply, or "" if the texts are equal.
func Patch(path, before, after string, created bool) string {
	oldLines := Lines(before)
	newLines := Lines(after)
	hunks := Hunks(oldLines, newLines)
	if len(hunks) == 0 {
		return ""
	}
	var out strings.Builder
	oldName := quotePath("a/" + path)
	newName := quotePath("b/" + path)
	fmt.Fprintf(&out, "diff --git %s %s\n", oldName, newName)
	if created {
		out.WriteString("new file mode 100644\n")
		oldName = "/dev/null"
	}
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", oldName, newName)
	for len(hunks) > 0 {
		n := 1
		for n < len(hunks) && hunks[n].OldStart-hunks[n-1].OldEnd <= 2*contextLines {
			n++
		}
		writeGroup(&out, hunks[:n], oldLines, newLines)
		hunks = hunks[n:]
	}
	return out.String()
}

// writeGroup writes hunks that are close enough to share their context.
func writeGroup(out *strings.Builder, group []Hunk, oldLines, newLines []string) {
	first := group[0]
	last := group[len(group)-1]
	lead := min(contextLines, first.OldStart)
	trail := min(contextLines, len(oldLines)-last.OldEnd)
	oldRange := lineRange(first.OldStart-lead, last.OldEnd+trail)
	newRange := lineRange(first.NewStart-lead, last.NewEnd+trail)
	fmt.Fprintf(out, "@@ -%s +%s @@\n", oldRange, newRange)
	at := first.OldStart - lead
	for _, hunk := range group {
		writeLines(out, " ", oldLines[at:hunk.OldStart])
		writeLines(out, "-", oldLines[hunk.OldStart:hunk.OldEnd])
		writeLines(out, "+", newLines[hunk.NewStart:hunk.NewEnd])
		at = hunk.OldEnd
	}
	writeLines(out, " ", oldLines[at:at+trail])
}

func lineRange(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

func writeLines(out *strings.Builder, mark string, lines []string) {
	for _, line := range lines {
		out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// quotePath quotes a path in git's C style if the path contains a space, a quote, a backslash or an unprintable character.
func quotePath(path string) string {
	needsQuotes := func(r rune) bool { return strings.ContainsRune(` "\`, r) || !strconv.IsPrint(r) }
	if !strings.ContainsFunc(path, needsQuotes) {
		return path
	}
	var out strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
