package merge

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

var (
	errUnreadable     = errors.New("the entries of the two sides do not make a sound list")
	errCommentsDiffer = errors.New("both sides have the same entry, with other comments")
)

// join returns the target branch's changelog followed by what the branch appended, leaving out entries that both sides have.
func join(target, branch side) (string, error) {
	end := target.file.ContentEnd()
	newline := target.file.Newline()
	merged := target.file.Text[:end]
	unmatched := slices.Clone(target.added)
	entries := len(target.file.Blocks(yamldoc.List))
	add := func(text string) {
		text = trimBlankLines(text)
		if text != "" {
			text = strings.ReplaceAll(entrylines.Plain(text), "\n", newline)
			merged += entrylines.Separator(merged, newline) + entrylines.Terminated(text, newline)
		}
	}
	addComments := func(text string) {
		if !hasLines(target.file.Text[max(0, target.appendedAt):], text) {
			add(text)
		}
	}
	at := branch.appendedAt
	for _, entry := range branch.added {
		core := entrylines.Core(entry.Block)
		lead := branch.file.Text[at:core.Start]
		switch i := slices.IndexFunc(unmatched, func(e *sweep.Entry) bool { return repeats(entry, e) }); {
		case entry.Block.Broken() || entry.Fused():
			return "", errUnreadable
		case i < 0:
			add(lead + core.Text())
			entries++
		case !hasComments(unmatched[i].Block.Text(), core.Text()):
			return "", errCommentsDiffer
		default:
			addComments(lead)
			unmatched = slices.Delete(unmatched, i, i+1)
		}
		at = core.End
	}
	addComments(branch.file.Text[at:branch.file.ContentEnd()])
	if !hasLines(target.file.Text[end:], branch.file.Text[branch.file.ContentEnd():]) {
		return "", errNotAppended
	}
	merged += target.file.Text[end:]
	// Parse the result: an appended entry with another indentation would become part of the previous entry.
	result := sweep.LoadChangelog(merged, nil)
	if result.Changelog.Whole().Broken() || len(result.EntryBlocks()) != entries {
		return "", errUnreadable
	}
	return merged, nil
}

// repeats reports whether an entry duplicates another: the content is equal, and the link is equal or still a placeholder.
func repeats(entry, other *sweep.Entry) bool {
	addsNoLink := entry.Link.Value == other.Link.Value || !realLink.MatchString(entry.Link.Value)
	return addsNoLink && entry.Identity() == other.Identity()
}

// realLink matches a pr-link that is not a placeholder: the link has a number, or several words.
var realLink = regexp.MustCompile(`(^#?|/pull/)[1-9]|\s`)

// hasLines reports whether a text contains the non-blank lines of part in sequence, ignoring trailing whitespace.
func hasLines(text, part string) bool {
	wanted := visibleLines(part)
	framed := func(lines []string) string { return "\n" + strings.Join(lines, "\n") + "\n" }
	return len(wanted) == 0 || strings.Contains(framed(visibleLines(text)), framed(wanted))
}

// hasComments reports whether the first text contains everything that may be a YAML comment in the second text.
func hasComments(text, other string) bool {
	return !slices.ContainsFunc(visibleLines(other), func(line string) bool {
		_, comment, _ := strings.Cut(line, "#")
		return !strings.Contains(text, comment)
	})
}

func trimBlankLines(text string) string {
	lines := textdiff.Lines(text)
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "")
}
