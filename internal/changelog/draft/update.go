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

// An editor changes one entry step by step, reading it again after each.
type editor struct {
	snapshot *sweep.Snapshot
	index    int
	stuck    bool // an edit could not be made, or would have broken the file
}

func (e *editor) entry() *sweep.Entry { return e.snapshot.Entry(e.snapshot.EntryBlocks()[e.index]) }

func (e *editor) apply(edits []sweep.Edit) {
	var batch fix.Batch
	batch.Add(edits)
	next := sweep.LoadChangelog(batch.Apply()[e.snapshot.Changelog.Path], nil)
	if len(edits) == 0 || len(next.EntryBlocks()) != len(e.snapshot.EntryBlocks()) || next.EntryBlocks()[e.index].Broken() {
		e.stuck = true
		return
	}
	e.snapshot = next
}

// add appends the texts that a list lacks.
func (e *editor) add(field string, texts []string) {
	key, list := e.entry().Node.Field(field)
	missing := slices.DeleteFunc(wording.AppendNew(nil, texts...), func(text string) bool {
		return slices.ContainsFunc(list.Items(), func(item yamldoc.Node) bool { return item.Text() == text })
	})
	if len(missing) > 0 {
		e.apply(entrytext.AppendItems(key, list, missing))
	}
}

// remove drops the items for which stale holds, but never a list's last one. It returns their texts.
func (e *editor) remove(field string, stale func(yamldoc.Node) bool) (removed []string) {
	for !e.stuck {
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

// isDrafted reports whether a bullet is an earlier draft's, with nothing that a person has added.
func (c content) isDrafted(bullet yamldoc.Node) bool {
	addsTo := func(wanted string) bool {
		rest, ok := strings.CutPrefix(bullet.Text(), wanted)
		// The grammar allows these marks within a value, but after a whole value they start a remark.
		return ok && rest != "" && strings.IndexByte("/:@#+=", rest[0]) >= 0
	}
	hasComment := strings.Contains(bullet.Span().Text(), " #") // on the first line of a block scalar
	return entrytext.IsDrafted(bullet.Text()) && !hasComment && !slices.ContainsFunc(c.bullets, addsTo)
}

// update changes only what an earlier draft wrote, and adds what is missing.
func update(head *sweep.Snapshot, own *sweep.Entry, c content, request Request) (Outcome, error) {
	var outcome Outcome
	e := &editor{snapshot: head, index: slices.Index(head.EntryBlocks(), own.Block)}
	var draftedKeys []string
	missing := slices.Clone(c.bullets)
	for _, bullet := range own.Description {
		// A bullet that goes on after the drafted words still says them.
		i := slices.IndexFunc(c.bullets, func(wanted string) bool { return extends(bullet.Value, wanted) })
		switch {
		case c.isDrafted(bullet.Node):
			draftedKeys = append(draftedKeys, entrytext.Subjects(bullet.Value)...)
		case i >= 0:
			missing = slices.DeleteFunc(missing, func(wanted string) bool { return wanted == c.bullets[i] })
		case entrytext.Subjects(bullet.Value) != nil && strings.Contains(bullet.Value, " -> "):
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("the bullet at line %d has your own words, so it is kept; check that it still holds", bullet.Span().Line()))
		}
	}
	isStale := func(key string) bool { return slices.Contains(draftedKeys, key) && !slices.Contains(c.keys, key) }
	if len(c.keys) == 0 && !slices.ContainsFunc(own.Keys, func(key sweep.Text) bool { return !isStale(key.Value) }) {
		return outcome, errors.New("no config changes what runs any more; delete the drafted entry, or name the keys to sweep anyway")
	}
	e.add("config-keys", slices.DeleteFunc(slices.Clone(c.keys), own.Names))
	e.remove("config-keys", func(key yamldoc.Node) bool { return isStale(key.Text()) })
	e.add("description", slices.Concat(request.Messages, missing))
	for _, bullet := range e.remove("description", func(bullet yamldoc.Node) bool {
		return c.isDrafted(bullet) && !slices.Contains(c.bullets, bullet.Text()) && !slices.Contains(request.Messages, bullet.Text())
	}) {
		outcome.Notes = append(outcome.Notes, "took out a drafted bullet that no longer holds: "+bullet)
	}
	if own.Node.Get("scenario-type").IsSet() {
		e.add("scenario-type", c.types)
	} else if slices.Contains(c.types, sweep.VideoGeneration) {
		e.apply(addField(e.entry(), "scenario-type", "["+strings.Join(wording.AppendNew(slices.Clone(own.ScenarioTypes), c.types...), ", ")+"]"))
	}
	if request.AppendOnly {
		e.setAppendOnly()
	}
	if _, numbered := sweep.ParseLink(own.Link.Value); !numbered && request.Link.Number != "" && own.Link.Node.IsSet() {
		e.apply(e.entry().Relink(request.Link))
	}
	if e.stuck {
		return outcome, errors.New("the new entry is written in a way that cannot be edited in place; update it by hand, or delete it and run again")
	}
	outcome.Text = e.snapshot.Changelog.Text
	outcome.Entry = e.entry()
	return outcome, nil
}

// extends reports whether a bullet is a drafted one, alone or with words after it, and not one whose last value merely starts the same.
func extends(bullet, drafted string) bool {
	rest, ok := strings.CutPrefix(bullet, drafted)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, ".-_"))
	return ok && (first > unicode.MaxASCII || !unicode.In(first, unicode.Letter, unicode.Digit))
}
