package draft

import (
	"errors"
	"slices"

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
func update(head *sweep.Snapshot, own *sweep.Entry, p plan, request Request) (string, error) {
	e := &editor{snapshot: head, index: slices.Index(head.EntryBlocks(), own.Block)}
	var drafted []string
	for _, bullet := range own.Description {
		drafted = append(drafted, Subjects(bullet.Value)...)
	}
	if len(p.keys) == 0 && len(drafted) > 0 {
		return "", errors.New("no config changes what runs any more; delete the drafted entry, or name the keys to sweep anyway")
	}
	e.add("config-keys", slices.DeleteFunc(slices.Clone(p.keys), own.Names))
	e.remove("config-keys", func(key string) bool { return slices.Contains(drafted, key) && !slices.Contains(p.keys, key) })
	e.add("description", slices.Concat(request.Messages, p.bullets))
	e.remove("description", func(bullet string) bool { return Subjects(bullet) != nil && !slices.Contains(p.bullets, bullet) })
	if own.Node.Get("scenario-type").IsSet() {
		e.add("scenario-type", p.types)
	} else if slices.Contains(p.types, sweep.VideoGeneration) {
		e.apply(addField(e.entry(), "scenario-type", wording.AppendNew(slices.Clone(own.ScenarioTypes), p.types...)))
	}
	if _, numbered := sweep.ParseLink(own.Link.Value); !numbered && request.Link.Number != "" && own.Link.Node.IsSet() {
		e.apply(e.entry().Relink(request.Link))
	}
	if e.stuck {
		return "", errors.New("the new entry is written in a way that cannot be edited in place; update it by hand, or delete it and run again")
	}
	return e.snapshot.Changelog.Text, nil
}
