package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// An editor changes one entry step by step, reading it again after each.
type editor struct {
	snapshot *sweep.Snapshot
	index    int
	stuck    bool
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
		return slices.ContainsFunc(list.Items(), func(item sweep.Node) bool { return item.Text() == text })
	})
	if len(missing) > 0 {
		e.apply(AppendItems(key, list, missing))
	}
}

// remove drops the items for which stale holds, but never a list's last one.
func (e *editor) remove(field string, stale func(string) bool) {
	for !e.stuck {
		list := e.entry().Node.Get(field)
		i := slices.IndexFunc(list.Items(), func(item sweep.Node) bool { return stale(item.Text()) })
		if i < 0 || list.Len() == 1 {
			return
		}
		e.apply(removeItem(list, i))
	}
}

// update changes only what an earlier draft wrote, and adds what is missing.
func update(head *sweep.Snapshot, own *sweep.Entry, c content, request Request, outcome Outcome) (Outcome, error) {
	e := &editor{snapshot: head, index: slices.Index(head.EntryBlocks(), own.Block)}
	var draftedKeys []string
	missing := slices.Clone(c.bullets)
	for _, bullet := range own.Description {
		// A bullet that goes on after the drafted words still says them.
		i := slices.IndexFunc(c.bullets, func(wanted string) bool { return extends(bullet.Value, wanted) })
		switch {
		case isDrafted(bullet.Value):
			draftedKeys = append(draftedKeys, Subjects(bullet.Value)...)
		case i >= 0:
			missing = slices.DeleteFunc(missing, func(wanted string) bool { return wanted == c.bullets[i] })
		case Subjects(bullet.Value) != nil && strings.Contains(bullet.Value, " -> "):
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("the bullet at line %d has your own words, so it is kept; check that it still holds", bullet.Span().Line()))
		}
	}
	if len(c.keys) == 0 && len(draftedKeys) > 0 {
		return outcome, errors.New("no config changes what runs any more; delete the drafted entry, or name the keys to sweep anyway")
	}
	e.add("config-keys", slices.DeleteFunc(slices.Clone(c.keys), own.Names))
	e.remove("config-keys", func(key string) bool { return slices.Contains(draftedKeys, key) && !slices.Contains(c.keys, key) })
	e.add("description", slices.Concat(request.Messages, missing))
	e.remove("description", func(bullet string) bool {
		return isDrafted(bullet) && !slices.Contains(c.bullets, bullet) && !slices.Contains(request.Messages, bullet)
	})
	if own.Node.Get("scenario-type").IsSet() {
		e.add("scenario-type", c.types)
	} else if slices.Contains(c.types, sweep.VideoGeneration) {
		e.apply(addField(e.entry(), "scenario-type", "["+strings.Join(wording.AppendNew(slices.Clone(own.ScenarioTypes), c.types...), ", ")+"]"))
	}
	if flag := e.entry().Node.Get("append-only"); request.AppendOnly && !own.AppendOnly && flag.IsSet() {
		e.apply([]sweep.Edit{{At: flag.Span(), Text: "true"}})
	} else if request.AppendOnly && !own.AppendOnly {
		e.apply(addField(e.entry(), "append-only", "true"))
	}
	if _, numbered := sweep.ParseLink(own.Link.Value); !numbered && request.Link.Number != "" && own.Link.Node.IsSet() {
		e.apply(e.entry().Relink(request.Link))
	}
	if e.stuck {
		return outcome, errors.New("the new entry is written in a way that cannot be edited in place; update it by hand, or delete it and run again")
	}
	outcome.Text = e.snapshot.Changelog.Text
	return outcome, nil
}

// extends reports whether a bullet is a drafted one with words after it, and not one whose last value merely starts the same.
func extends(bullet, drafted string) bool {
	rest, ok := strings.CutPrefix(bullet, drafted)
	rest = strings.TrimLeft(rest, ".,;:")
	return ok && (rest == "" || rest[0] == ' ' || rest[0] > unicode.MaxASCII)
}
