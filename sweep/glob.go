package sweep

import (
	"path"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
)

// Glob returns the files that match any of the patterns, each once, in the order of the patterns.
// A * matches any text within one element of a path. An element that is just ** matches any number of folders.
func Glob(files Files, patterns ...string) ([]string, error) {
	var matches []string
	for _, pattern := range patterns {
		found, err := globBelow(files, ".", path.Clean(pattern))
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	return sets.Distinct(matches, func(name string) string { return name }), nil
}

func globBelow(files Files, dir, pattern string) ([]string, error) {
	part, rest, nested := strings.Cut(pattern, "/")
	if nested && !strings.Contains(part, "*") {
		return globBelow(files, path.Join(dir, part), rest)
	}
	entries, err := files.List(dir)
	var matches []string
	anyDepth := nested && part == "**"
	if err == nil && anyDepth {
		matches, err = globBelow(files, dir, rest)
	}
	for _, entry := range entries {
		if err != nil {
			return nil, err
		}
		name := path.Join(dir, entry.Name)
		var below []string
		switch {
		case !wildcard.Match(part, entry.Name):
		case !nested:
			if !entry.Dir {
				below = []string{name}
			}
		case anyDepth:
			// A ** does not follow symbolic links, because a link to a parent folder would form a cycle.
			if entry.Dir {
				below, err = globBelow(files, name, pattern)
			}
		case entry.Dir || isLinkToFolder(files, name):
			below, err = globBelow(files, name, rest)
		}
		matches = append(matches, below...)
	}
	return matches, err
}

// isLinkToFolder reports whether an entry that is not itself a folder links to a folder inside the repository.
func isLinkToFolder(files Files, name string) bool {
	entries, err := files.List(name)
	return err == nil && len(entries) > 0
}
