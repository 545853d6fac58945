package filetree

import (
	"errors"
	"io/fs"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
)

// Merged returns the three-way merge of ours and theirs, computed in memory as files are read. Conflicts are
// resolved as in resolved, a later tree that contains both sides. Merged does not follow renames.
func Merged(ancestor, ours, theirs, resolved *Tree) *Tree {
	return newTree(mergedSource{ancestor, ours, theirs, resolved}, "")
}

type mergedSource struct{ ancestor, ours, theirs, resolved *Tree }

func (m mergedSource) list(dir string, _ entry) ([]entry, error) {
	ancestor, ancestorErr := m.ancestor.entriesByName(dir)
	ours, oursErr := m.ours.entriesByName(dir)
	theirs, theirsErr := m.theirs.entriesByName(dir)
	resolved, resolvedErr := m.resolved.entriesByName(dir)
	var entries []entry
	for _, name := range sets.KeysOfEither(ours, theirs) {
		result := mergeEntries(ancestor[name], ours[name], theirs[name], resolved[name])
		if result.exists() {
			entries = append(entries, result)
		}
	}
	return entries, errors.Join(ancestorErr, oursErr, theirsErr, resolvedErr)
}

// mergeEntries returns the merged entry for one name. The result has no ID if its content differs from both sides.
func mergeEntries(ancestor, ours, theirs, resolved entry) entry {
	switch {
	case same(ours, theirs), same(ancestor, theirs):
		return ours
	case same(ancestor, ours):
		return theirs
	}
	bothExist := ours.exists() && theirs.exists()
	eitherIsLink := ours.link || theirs.link
	if bothExist && ours.Dir == theirs.Dir && !eitherIsLink {
		ours.ID = ""
		return ours
	}
	result := resolveConflict(ours, theirs, resolved)
	if result.Dir {
		result.ID = "" // the other side may have deleted some of the folder's files
	}
	return result
}

// resolveConflict returns the side that matches the resolved tree, for a conflict that merging lines cannot resolve.
func resolveConflict(ours, theirs, resolved entry) entry {
	switch {
	case !resolved.exists():
		return entry{}
	case !theirs.exists():
		return ours
	case !ours.exists(), resolved.Dir != ours.Dir, same(resolved, theirs):
		return theirs
	}
	return ours
}

// same reports whether two entries are known to have equal content, or are both absent.
func same(a, b entry) bool {
	isKnown := a.ID != "" || !a.exists()
	return a == b && isKnown
}

func (t *Tree) entriesByName(dir string) (map[string]entry, error) {
	_, self, _, err := t.walk(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !self.Dir {
		return nil, nil
	}
	entries, err := t.folder(dir, self)
	byName := make(map[string]entry, len(entries))
	for _, e := range entries {
		byName[e.Name] = e
	}
	return byName, err
}

func (m mergedSource) read(name string, self entry) (string, error) {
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
