package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An editor changes one changelog entry step by step, and parses the changelog again after each step.
type editor struct {
	snapshot *sweep.Snapshot
	index    int
	failed   bool // an edit could not be made, or would have broken the changelog
}

func (e *editor) entry() *sweep.Entry { return e.snapshot.Entry(e.snapshot.EntryBlocks()[e.index]) }

func (e *editor) apply(edits []sweep.Edit) {
	var batch fix.Batch
	batch.Add(edits)
	next := sweep.LoadChangelog(batch.Apply()[e.snapshot.Changelog.Path], nil)
	if len(edits) == 0 || len(next.EntryBlocks()) != len(e.snapshot.EntryBlocks()) || next.EntryBlocks()[e.index].Broken() {
		e.failed = true
		return
	}
	e.snapshot = next
}

// add appends to a list field of the entry the texts that the list lacks.
func (e *editor) add(field string, texts []string) {
	key, list := e.entry().Node.Field(field)
	missing := slices.DeleteFunc(wording.AppendNew(nil, texts...), func(text string) bool {
		return slices.ContainsFunc(list.Items(), func(item yamldoc.Node) bool { return item.Text() == text })
	})
	if len(missing) > 0 {
		e.apply(entrytext.AppendItems(key, list, missing))
	}
}

// remove removes the stale items from a list field of the entry, but never the last remaining item.
// It returns the removed texts.
func (e *editor) remove(field string, stale func(yamldoc.Node) bool) (removed []string) {
	for !e.failed {
		list := e.entry().Node.Get(field)
		i := slices.IndexFunc(list.Items(), stale)
		if i < 0 || list.Len() == 1 {
			break
		}
		removed = append(removed, list.Item(i).Text())
		e.apply(removeItem(list, i))
	}
	return removed
}

func (e *editor) setAppendOnly() {
	if !e.entry().AppendOnly {
		e.apply(appendOnlyEdits(e.entry()))
	}
}

func appendOnlyEdits(entry *sweep.Entry) []sweep.Edit {
	if flag := entry.Node.Get("append-only"); flag.IsSet() {
		return []sweep.Edit{{At: flag.Span(), Text: "true"}}
	}
	return addField(entry, "append-only", "true")
}

// isDrafted reports whether sweeplint drafted a bullet, and the author has added nothing to the bullet.
func (c content) isDrafted(bullet yamldoc.Node) bool {
	addsTo := func(wanted string) bool {
		rest, ok := strings.CutPrefix(bullet.Text(), wanted)
		// A drafted value may contain these characters, but after a complete drafted bullet they start the author's remark.
		return ok && rest != "" && strings.IndexByte("/:@#+=", rest[0]) >= 0
	}
	// A block scalar may have a YAML comment on its first line.
	hasComment := strings.Contains(bullet.Span().Text(), " #")
	return entrytext.IsDrafted(bullet.Text()) && !hasComment && !slices.ContainsFunc(c.bullets, addsTo)
}

// update brings an existing entry up to date. It adds what is missing, and removes only text that an earlier draft wrote.
func update(head *sweep.Snapshot, own *sweep.Entry, c content, request Request) (Outcome, error) {
	var outcome Outcome
	e := &editor{snapshot: head, index: slices.Index(head.EntryBlocks(), own.Block)}
	var draftedKeys []string
	missing := slices.Clone(c.bullets)
	for _, bullet := range own.Description {
		// If the author appended text to a drafted bullet, do not draft the bullet again.
		i := slices.IndexFunc(c.bullets, func(wanted string) bool { return extends(bullet.Value, wanted) })
		switch {
		case c.isDrafted(bullet.Node):
			draftedKeys = append(draftedKeys, entrytext.Subjects(bullet.Value)...)
		case i >= 0:
			missing = slices.DeleteFunc(missing, func(wanted string) bool { return wanted == c.bullets[i] })
		case entrytext.Subjects(bullet.Value) != nil && strings.Contains(bullet.Value, " -> "):
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("the bullet at line %d has your own words, so it is kept; check that it still holds",
				bullet.Span().Line()))
		}
	}
	isStale := func(key string) bool { return slices.Contains(draftedKeys, key) && !slices.Contains(c.keys, key) }
	keepsKey := slices.ContainsFunc(own.Keys, func(key sweep.Text) bool { return !isStale(key.Value) })
	if len(c.keys) == 0 && !keepsKey {
		return outcome, errors.New("no config changes what runs any more; delete the drafted entry, or name the keys to sweep anyway")
	}
	e.add("config-keys", slices.DeleteFunc(slices.Clone(c.keys), own.Names))
	e.remove("config-keys", func(key yamldoc.Node) bool { return isStale(key.Text()) })
	e.add("description", slices.Concat(request.Messages, missing))
	isStaleBullet := func(bullet yamldoc.Node) bool {
		return c.isDrafted(bullet) && !slices.Contains(c.bullets, bullet.Text()) && !slices.Contains(request.Messages, bullet.Text())
	}
	for _, bullet := range e.remove("description", isStaleBullet) {
		outcome.Notes = append(outcome.Notes, "took out a drafted bullet that no longer holds: "+bullet)
	}
	if own.Node.Get("scenario-type").IsSet() {
		e.add("scenario-type", c.types)
	} else if slices.Contains(c.types, sweep.VideoGeneration) {
		types := wording.AppendNew(slices.Clone(own.ScenarioTypes), c.types...)
		e.apply(addField(e.entry(), "scenario-type", "["+strings.Join(types, ", ")+"]"))
	}
	if request.AppendOnly {
		e.setAppendOnly()
	}
	if _, numbered := sweep.ParseLink(own.Link.Value); !numbered && request.Link.Number != "" && own.Link.Node.IsSet() {
		e.apply(e.entry().Relink(request.Link))
	}
	if e.failed {
		return outcome, errors.New("the new entry is written in a way that cannot be edited in place; update it by hand, or delete it and run again")
	}
	outcome.Text = e.snapshot.Changelog.Text
	outcome.Entry = e.entry()
	return outcome, nil
}

// extends reports whether a bullet is the drafted text, alone or followed by more words.
// A bullet whose last value only starts like the drafted value does not count.
func extends(bullet, drafted string) bool {
	rest, ok := strings.CutPrefix(bullet, drafted)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, ".-_"))
	continuesValue := first <= unicode.MaxASCII && unicode.In(first, unicode.Letter, unicode.Digit)
	return ok && !continuesValue
}
