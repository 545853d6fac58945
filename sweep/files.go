package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Files is a read-only tree of files: a commit, the index or a folder.
// Paths are slash-separated and relative to the repository's root, which is ".".
type Files interface {
	// Read returns a file's content, or an error that wraps fs.ErrNotExist.
	Read(path string) (string, error)
	// List returns a folder's entries sorted by name, and none if it does not exist.
	List(dir string) ([]DirEntry, error)
}

type noFiles struct{}

func (noFiles) Read(string) (string, error)     { return "", fs.ErrNotExist }
func (noFiles) List(string) ([]DirEntry, error) { return nil, nil }

// A DirEntry is a file or folder in Files.
type DirEntry struct {
	Name string
	Dir  bool
	ID   string // equal IDs mean equal content; empty if unknown
}

// A Layout names the files to lint. Empty fields are discovered.
type Layout struct {
	Changelog string
	Masters   []string // the file name may be a pattern
	Runners   string
	// Root is the folder to take for the project's root if it holds a changelog or a master, whatever other folders do.
	Root string
}

const changelogName = "perf-changelog.yaml"

// discover completes a layout, and returns the project's root.
func discover(files Files, given Layout) (root string, found Layout, err error) {
	if root = path.Dir(given.Changelog); given.Changelog == "" {
		if root, err = findRoot(files, given.Root); err != nil {
			return "", found, err
		}
	}
	found.Changelog = cmp.Or(given.Changelog, path.Join(root, changelogName))
	patterns := given.Masters
	if patterns == nil {
		patterns = masterPatterns(root)
	}
	if found.Masters, err = glob(files, patterns); err != nil {
		return "", found, err
	}
	if found.Runners = given.Runners; given.Runners == "" && len(found.Masters) > 0 {
		found.Runners = path.Join(path.Dir(found.Masters[0]), "runners.yaml")
	}
	return root, found, nil
}

func masterPatterns(root string) []string {
	return []string{path.Join(root, "configs/*-master.yaml"), path.Join(root, ".github/configs/*-master.yaml")}
}

// findRoot looks at the top and one level down. A folder with a changelog and
// masters beats one with a changelog, which beats one with masters.
func findRoot(files Files, preferred string) (string, error) {
	const complete = 3
	if preferred != "" {
		if score, err := rootScore(files, preferred); err != nil || score > 0 {
			return preferred, err
		}
	}
	best, err := rootScore(files, ".")
	if err != nil || best == complete {
		return ".", err
	}
	entries, err := files.List(".")
	if err != nil {
		return "", err
	}
	roots := []string{"."}
	for _, entry := range entries {
		if !entry.Dir || strings.HasPrefix(entry.Name, ".") {
			continue
		}
		switch score, err := rootScore(files, entry.Name); {
		case err != nil:
			return "", err
		case score > best:
			best, roots = score, []string{entry.Name}
		case score == best && roots[0] != ".":
			roots = append(roots, entry.Name)
		}
	}
	if len(roots) > 1 {
		return "", fmt.Errorf("both %s/ and %s/ %w", roots[0], roots[1], errTwoRoots)
	}
	return roots[0], nil
}

var errTwoRoots = errors.New("look like the project's root; set files.changelog in .sweeplint.yaml")

func rootScore(files Files, dir string) (int, error) {
	changelogs, err := glob(files, []string{path.Join(dir, changelogName)})
	if err != nil {
		return 0, err
	}
	masters, err := glob(files, masterPatterns(dir))
	return 2*len(changelogs) + min(len(masters), 1), err
}

func glob(files Files, patterns []string) ([]string, error) {
	var matches []string
	for _, pattern := range patterns {
		entries, err := files.List(path.Dir(pattern))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := path.Join(path.Dir(pattern), entry.Name)
			if !entry.Dir && Match(path.Base(pattern), entry.Name) && !slices.Contains(matches, name) {
				matches = append(matches, name)
			}
		}
	}
	return matches, nil
}

// Match reports whether the whole of name fits pattern, in which * stands for
// any text. It takes linear time, however many stars there are.
func Match(pattern, name string) bool {
	part, pattern, starred := strings.Cut(pattern, "*")
	if !starred {
		return part == name
	}
	name, ok := strings.CutPrefix(name, part)
	for ok {
		if part, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(name, part)
		}
		_, name, ok = strings.Cut(name, part)
	}
	return false
}

// MatchAny reports whether name fits one of the patterns.
func MatchAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Match(pattern, name) })
}

// insideRepo reports whether a path from a linted file stays below the folder that it is joined to.
func insideRepo(name string) bool { return fs.ValidPath(path.Clean(name)) }
