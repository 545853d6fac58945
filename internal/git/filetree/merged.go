package filetree

import (
	"errors"
	"io/fs"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
)

// Merged returns the files of ours and theirs, merged in memory as they are read. Where
// the two conflict it follows resolved, a later tree that holds both. It does not follow renames.
func Merged(ancestor, ours, theirs, resolved *Tree) *Tree {
	return newTree(merged{ancestor, ours, theirs, resolved}, "")
}

type merged struct{ ancestor, ours, theirs, resolved *Tree }

func (m merged) list(dir string, _ entry) ([]entry, error) {
	ancestor, ancestorErr := m.ancestor.entriesByName(dir)
	ours, oursErr := m.ours.entriesByName(dir)
	theirs, theirsErr := m.theirs.entriesByName(dir)
	resolved, resolvedErr := m.resolved.entriesByName(dir)
	var entries []entry
	add := func(name string) {
		a := ancestor[name]
		o := ours[name]
		t := theirs[name]
		result := o
		switch {
		case same(o, t), same(a, t):
		case same(a, o):
			result = t
		case o.Name == "" || t.Name == "" || o.Dir != t.Dir || o.link || t.link:
			// A conflict that no merge of lines can settle: take the side that is like the resolved tree.
			if r := resolved[name]; r.Name == "" {
				result = entry{}
			} else if t.Name != "" && (o.Name == "" || r.Dir != o.Dir || same(r, t)) {
				result = t
			}
			if result.Dir {
				result.ID = "" // the other side may have deleted some of its files
			}
		default:
			result.ID = ""
		}
		if result.Name != "" {
			entries = append(entries, result)
		}
	}
	for name := range ours {
		add(name)
	}
	for name := range theirs {
		if ours[name].Name == "" {
			add(name)
		}
	}
	return entries, errors.Join(ancestorErr, oursErr, theirsErr, resolvedErr)
}

// same reports whether two entries are known to have equal content, or are both absent.
func same(a, b entry) bool { return a == b && (a.ID != "" || a.Name == "") }

func (t *Tree) entriesByName(dir string) (map[string]entry, error) {
	_, self, _, err := t.walk(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !self.Dir {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entries, err := t.folder(dir, self)
	byName := make(map[string]entry, len(entries))
	for _, e := range entries {
		byName[e.Name] = e
	}
	return byName, err
}

func (m merged) read(name string, self entry) (string, error) {
	trees := []*Tree{m.ancestor, m.ours, m.theirs, m.resolved}
	texts := make([]string, len(trees))
	for i, tree := range trees {
		at, found, _, err := tree.walk(name)
		if err == nil && at == name && !found.Dir {
			texts[i], err = tree.source.read(name, found)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		if same(found, self) {
			return texts[i], nil
		}
	}
	return textdiff.Merge(texts[0], texts[1], texts[2], texts[3]), nil
}
