package proptest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// An Author writes words that occur nowhere else, so that a test can tell where each has gone.
// One Author serves all the texts of a test case. The zero Author is ready.
type Author struct{ written int }

// Word returns a new word.
func (a *Author) Word() string {
	a.written++
	return fmt.Sprintf("word%dz", a.written)
}

var word = regexp.MustCompile(`word\d+z`)

// Words returns an Author's words in a text, in order. Links, keys and other text that a command may rightly rewrite are none.
func Words(text string) []string { return word.FindAllString(text, -1) }

// Lost returns the Words of before that after lacks. With the texts swapped, it finds deleted words that have come back.
func Lost(before, after string) []string {
	kept := Words(after)
	return slices.DeleteFunc(Words(before), func(w string) bool { return slices.Contains(kept, w) })
}

// Entry draws a changelog entry like the function Entry, with words in its bullets, and perhaps in comments above, within and below it.
func (a *Author) Entry(t *rapid.T, link string) string {
	maybe := func(label, form string) string {
		if !rapid.Bool().Draw(t, label) {
			return ""
		}
		return fmt.Sprintf(form, a.Word())
	}
	lines := slices.Collect(strings.Lines(Entry(t, a.Word(), link)))
	bullet := slices.IndexFunc(lines, word.MatchString)
	indent, _, _ := strings.Cut(lines[bullet], "-")
	lines = slices.Insert(lines, bullet+1, maybe("second bullet", indent+"- %s\n"), maybe("comment within", "  # %s\n"))
	return maybe("comment above", "# %s\n") + strings.Join(lines, "") + maybe("comment below", "  # %s\n")
}

// Edit draws one edit of a text, which must not be empty. It deletes, moves or copies a line, or types a word
// into a line, after it or on a new one. The result need not be YAML. Edit part of a text to aim at that part.
func (a *Author) Edit(t *rapid.T, text string) string {
	lines := slices.Collect(strings.Lines(text))
	at := rapid.IntRange(0, len(lines)-1).Draw(t, "edited line")
	line := lines[at]
	content := strings.TrimRight(line, "\r\n")
	ending := line[len(content):]
	switch kind := rapid.SampledFrom([]string{"delete", "move", "copy", "reword", "comment after", "comment above", "bullet"}).Draw(t, "edit"); kind {
	case "delete":
		lines = slices.Delete(lines, at, at+1)
	case "move", "copy":
		if kind == "move" {
			lines = slices.Delete(lines, at, at+1)
		}
		lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "new place"), line)
	case "reword":
		lines[at] = word.ReplaceAllString(line, "$0 "+a.Word())
	case "comment after":
		lines[at] = content + " # " + a.Word() + ending
	case "comment above":
		lines[at] = "# " + a.Word() + "\n" + line
	case "bullet":
		lines[at] = line[:len(line)-len(strings.TrimLeft(line, " "))] + "- " + a.Word() + "\n" + line
	}
	return strings.Join(lines, "")
}

// Respace draws what editors do unasked: white space at the ends of lines comes and goes, and so do empty lines.
func Respace(t *rapid.T, text string) string {
	lines := slices.Collect(strings.Lines(text))
	for range min(len(lines), rapid.IntRange(0, 3).Draw(t, "respaced lines")) {
		at := rapid.IntRange(0, len(lines)-1).Draw(t, "respaced line")
		endings := []string{"\n", " \n", "\n\n", "\n  \n"}
		lines[at] = strings.TrimRight(lines[at], " \t\r\n")
		if lines[at] == "" {
			endings = append(endings, "")
		}
		lines[at] += rapid.SampledFrom(endings).Draw(t, "ending")
	}
	return strings.Join(lines, "")
}
