// Package merge joins two changelogs that have both been appended to.
package merge

import (
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/parse/entrylines"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A side is one of the two changelogs being merged.
type side struct {
	file *sweep.File
	// added are the entries that the ancestor lacks.
	added []*sweep.Entry
	// appendedAt is where the ancestor's text ends, or -1 if the side did more than append.
	appendedAt int
}

// Appended returns the target branch's changelog, byte for byte, followed by the
// other side's own entries. It fails if either side did more than add entries.
//
// Git does not say which of a and b is the target. It is the one whose new
// entries stand in the first of targets that tells them apart, or else a.
func Appended(ancestor, a, b string, targets iter.Seq[string]) (string, bool) {
	cache := &sweep.Cache{}
	base := sweep.LoadChangelog(ancestor, cache)
	first, firstOK := readSide(base, sweep.LoadChangelog(a, cache))
	second, secondOK := readSide(base, sweep.LoadChangelog(b, cache))
	if !firstOK || !secondOK {
		return "", false
	}
	known := false
	for text := range targets {
		target := sweep.LoadChangelog(text, cache)
		if holdsFirst, holdsSecond := holds(target, first, second), holds(target, second, first); holdsFirst != holdsSecond {
			if known = true; holdsSecond {
				first, second = second, first
			}
			break
		}
	}
	// Once a branch has been merged into the target, the target has other
	// entries in the middle of what is then the ancestor. Only the target may.
	if second.appendedAt < 0 || first.appendedAt < 0 && !known {
		return "", false
	}
	merged := join(first, second)
	return merged, !yamldoc.NewFile("", merged, nil).Whole().Broken()
}

func readSide(base, snapshot *sweep.Snapshot) (side, bool) {
	log := sweep.Compare(base, snapshot, nil).Changelog()
	s := side{file: snapshot.Changelog, added: log.Added, appendedAt: -1}
	altered := slices.ContainsFunc(log.Kept, func(k sweep.KeptEntry) bool {
		return k.Moved || strings.TrimRight(entrylines.Core(k.Old).Text(), "\r\n") != strings.TrimRight(entrylines.Core(k.New).Text(), "\r\n")
	})
	if altered || log.HeadBroken || log.BaseBroken || len(log.Deleted) > 0 || !entrylines.IsLineBased(snapshot.EntryBlocks()) {
		return s, false
	}
	// Blank lines at the ancestor's end do not count, since an editor may have trimmed them.
	old := strings.TrimRight(base.Changelog.Text[:base.Changelog.ContentEnd()], " \t\r\n")
	if strings.HasPrefix(s.file.Text, old) {
		if s.appendedAt = 0; old != "" {
			s.appendedAt = s.file.NextLine(len(old))
		}
	}
	return s, true
}

// holds reports whether a changelog has an entry that one side added and the other did not.
func holds(target *sweep.Snapshot, one, other side) bool {
	entries := target.Entries(target.EntryBlocks())
	return slices.ContainsFunc(one.added, func(entry *sweep.Entry) bool {
		same := func(e *sweep.Entry) bool { return e.Link.Value == entry.Link.Value && e.Identity() == entry.Identity() }
		return !slices.ContainsFunc(other.added, func(e *sweep.Entry) bool { return repeats(entry, e) }) && slices.ContainsFunc(entries, same)
	})
}

// repeats reports whether entry says nothing that other does not: it is the same, or still has a stand-in for the link.
func repeats(entry, other *sweep.Entry) bool {
	_, numbered := sweep.ParseLink(entry.Link.Value)
	return (entry.Link.Value == other.Link.Value || !numbered) && entry.Identity() == other.Identity()
}

func join(target, branch side) string {
	end, newline := target.file.ContentEnd(), target.file.Newline()
	merged, unmatched := target.file.Text[:end], slices.Clone(target.added)
	add := func(text string) {
		if text = trimBlankLines(text); text != "" {
			merged += entrylines.Separator(merged, newline) + entrylines.Terminated(text, newline)
		}
	}
	at := branch.appendedAt
	for _, entry := range branch.added {
		core := entrylines.Core(entry.Block)
		lead := branch.file.Text[min(at, core.Start):core.Start]
		if i := slices.IndexFunc(unmatched, func(e *sweep.Entry) bool { return repeats(entry, e) }); i < 0 {
			add(lead + core.Text())
		} else if unmatched = slices.Delete(unmatched, i, i+1); !strings.Contains(merged, trimBlankLines(lead)) {
			add(lead)
		}
		at = core.End
	}
	if rest := branch.file.Text[min(at, branch.file.ContentEnd()):branch.file.ContentEnd()]; !strings.Contains(target.file.Text, trimBlankLines(rest)) {
		add(rest)
	}
	return merged + target.file.Text[end:]
}

func trimBlankLines(text string) string {
	lines := slices.Collect(strings.Lines(text))
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "")
}
