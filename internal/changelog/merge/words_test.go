package merge

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

// A fork is two changelogs that were edited from a common ancestor.
type fork struct {
	Versions
	target, branch string
	// targets is empty where the target branch cannot be found.
	targets []string
}

// drawFork generates two sides that append entries and change whitespace.
// One side in every editOdds also gets an edit at a random place.
func drawFork(t *rapid.T, author *proptest.Author, editOdds int) fork {
	ancestor := appendAll(strings.Join(proptest.History(t), ""), author.Entry(t, "9"))
	if rapid.Bool().Draw(t, "last comment") {
		ancestor += "# " + author.Word() + "\n"
	}
	var shared []string
	if rapid.IntRange(0, 3).Draw(t, "stacked") == 3 {
		shared = append(shared, author.Entry(t, "10"))
	}
	grow := func(link string) string {
		parts := slices.Concat([]string{proptest.Respace(t, ancestor)}, shared, []string{author.Entry(t, link)})
		if rapid.IntRange(1, editOdds).Draw(t, "edits") == editOdds {
			at := rapid.IntRange(0, len(parts)-1).Draw(t, "edited part")
			parts[at] = author.Edit(t, parts[at])
		}
		return appendAll(parts[0], parts[1:]...)
	}
	f := fork{target: grow("30"), branch: grow(rapid.SampledFrom([]string{"20", "XXX"}).Draw(t, "link"))}
	f.Versions = (Versions{ancestor, f.target, f.branch})
	if rapid.Bool().Draw(t, "on the branch") {
		f.Ours, f.Theirs = f.Theirs, f.Ours
	}
	if rapid.IntRange(0, 4).Draw(t, "no target") < 4 {
		f.targets = []string{f.target}
	}
	return f
}

// expectWords fails if the result lacks a word that was written and that neither side deleted from the ancestor.
func (f fork) expectWords(t *rapid.T, written, result string) {
	deleted := slices.Concat(proptest.Lost(f.Ancestor, f.Ours), proptest.Lost(f.Ancestor, f.Theirs))
	for _, word := range proptest.Lost(written, result) {
		if !slices.Contains(deleted, word) {
			t.Fatalf("%s of\n%s\nis lost in\n%s", word, written, result)
		}
	}
}

func TestDriverLosesNoWord(t *testing.T) {
	merged := 0
	proptest.Check(t, func(t *rapid.T) {
		f := drawFork(t, &proptest.Author{}, 2)
		result, err := f.Merge(runGit(""), slices.Values(f.targets))
		if err != nil || (result.Conflict != nil) != (len(markers(result.Text)) > 0) {
			t.Fatalf("got %v, %v:\n%s", err, result.Conflict, result.Text)
		}
		f.expectWords(t, f.Ours+f.Theirs, result.Text)
		if result.Conflict == nil {
			merged++
		}
	})
	if merged == 0 {
		t.Error("nothing was merged")
	}
}

func splitAfterMarkers(text string) (parts []string) {
	start := 0
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if marker(line) != 0 || end == len(text) {
			parts = append(parts, text[start:end])
			start = end
		}
	}
	return parts
}

func TestResolvingKeepsEveryEdit(t *testing.T) {
	carried := 0
	proptest.Check(t, func(t *rapid.T) {
		author := &proptest.Author{}
		f := drawFork(t, author, 8)
		conflict, marked, ok := conflicted(t, f.Versions, rapid.SampledFrom(styles).Draw(t, "style"))
		if !ok {
			t.Skip("git merges it")
		}
		resolve := func(text string) string {
			got, err := conflict.Resolve(text, slices.Values(f.targets))
			if (got == "") == (err == nil) {
				t.Fatalf("got %q, %v for\n%s", got, err, text)
			}
			return got
		}
		unedited := resolve(marked)
		if want, _ := joined(f.Versions, f.targets...); unedited != want {
			t.Fatalf("the driver gives\n%s\nand the markers\n%s\ngive\n%s", want, marked, unedited)
		}
		// Most random edits of the whole file would hit old lines, so each section between conflict markers is edited
		// separately.
		parts := splitAfterMarkers(marked)
		for range 8 {
			edited := slices.Clone(parts)
			at := rapid.IntRange(0, len(parts)-1).Draw(t, "part")
			edited[at] = author.Edit(t, parts[at])
			text := strings.Join(edited, "")
			if rapid.Bool().Draw(t, "saved with CRLF") {
				text = crlf(text)
			}
			resolved := resolve(text)
			if resolved == "" {
				continue
			}
			f.expectWords(t, text, resolved)
			if back := proptest.Lost(resolved, text); len(back) > 0 {
				t.Fatalf("%q, deleted in\n%s\nis back in\n%s", back, text, resolved)
			}
			if resolved != unedited {
				carried++
			}
		}
	})
	if carried == 0 {
		t.Error("no edit was carried into a resolution")
	}
}
