package filetree

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// Links returns the paths of the symbolic links that are at or below the given paths. It does not follow links.
// The result is cached, and must not be modified.
func (t *Tree) Links(paths []string) ([]string, error) {
	return t.links.Try(strings.Join(paths, "\x00"), func() ([]string, error) { return t.findLinks(paths) })
}

func (t *Tree) findLinks(paths []string) (links []string, err error) {
	if commit, isCommit := t.source.(commitSource); isCommit {
		return commit.repo.Links(t.ID(), paths)
	}
	for _, name := range paths {
		at, found, _, err := t.walk(name)
		if err == nil && at == name {
			links, err = t.appendLinks(links, name, found)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return links, nil
}

func (t *Tree) appendLinks(links []string, name string, self entry) ([]string, error) {
	if self.link {
		return append(links, name), nil
	}
	if !self.Dir {
		return links, nil
	}
	entries, err := t.folder(name, self)
	for _, e := range entries {
		mayHaveLinks := e.Dir || e.link
		if mayHaveLinks && err == nil {
			links, err = t.appendLinks(links, path.Join(name, e.Name), e)
		}
	}
	return links, err
}
