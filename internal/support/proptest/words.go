package proptest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// An Author generates unique words, so that a test can trace each word through a command's edits.
// Use one Author for all texts of a test case. The zero Author is ready.
type Author struct{ written int }

// Word returns a word that the Author has not returned before.
func (a *Author) Word() string {
	a.written++
	return fmt.Sprintf("word%dz", a.written)
}

var word = regexp.MustCompile(`word\d+z`)

// Words returns an Author's words in a text, in order. It ignores links, keys and other text that a command may rewrite.
func Words(text string) []string { return word.FindAllString(text, -1) }

// Lost returns the Words of before that after lacks. With the texts swapped, it finds deleted words that have come back.
func Lost(before, after string) []string {
	kept := Words(after)
	return slices.DeleteFunc(Words(before), func(w string) bool { return slices.Contains(kept, w) })
}

// Entry generates a changelog entry with unique words in its bullets, and sometimes in comments above, within and below the entry.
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

// Edit applies one random edit to a text, which must not be empty. It deletes, moves or copies a line, or adds
// a word to a line, in a comment or as a new bullet. The result need not be valid YAML.
func (a *Author) Edit(t *rapid.T, text string) string {
	lines := slices.Collect(strings.Lines(text))
	at := rapid.IntRange(0, len(lines)-1).Draw(t, "edited line")
	line := lines[at]
	content := strings.TrimRight(line, "\r\n")
	ending := line[len(content):]
	kinds := []string{"delete", "move", "copy", "reword", "comment after", "comment above", "bullet"}
	switch kind := rapid.SampledFrom(kinds).Draw(t, "edit"); kind {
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
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		lines[at] = indent + "- " + a.Word() + "\n" + line
	}
	return strings.Join(lines, "")
}

// Respace randomly adds and removes trailing white space and empty lines, as editors do on saving.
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
