package sweep

import (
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
	ID   string // a hash of the content, or empty if unknown
}

func (e DirEntry) isFile() bool { return e.Name != "" && !e.Dir }

// hasSameID reports whether the IDs of two files or folders prove that their content is equal.
func (e DirEntry) hasSameID(other DirEntry) bool { return e.ID != "" && e.ID == other.ID }

// A Layout names the files to lint, by paths or by patterns as for Glob. Load searches for the files of an empty field.
type Layout struct {
	Changelog string
	Masters   []string
	Runners   string
	// Root is the folder to prefer where several could be the project's root.
	Root string
}

const changelogName = "perf-changelog.yaml"

// discover resolves a layout's patterns and empty fields to plain paths. It also returns the project's root.
func discover(files Files, given Layout) (root string, found Layout, err error) {
	found.Changelog, err = findChangelog(files, given)
	if err != nil {
		return "", found, err
	}
	root = path.Dir(found.Changelog)
	patterns := given.Masters
	if patterns == nil {
		patterns = masterPatterns(root)
	}
	found.Masters, err = Glob(files, patterns...)
	if err != nil {
		return "", found, err
	}
	if given.Runners != "" {
		found.Runners, err = onlyMatch(files, "runners", given.Runners, given.Root)
	} else if len(found.Masters) > 0 {
		found.Runners = path.Join(path.Dir(found.Masters[0]), "runners.yaml")
	}
	return root, found, err
}

func findChangelog(files Files, given Layout) (string, error) {
	if given.Changelog != "" {
		return onlyMatch(files, "changelog", given.Changelog, given.Root)
	}
	root, err := findRoot(files, given.Root)
	return path.Join(root, changelogName), err
}

// onlyMatch returns the single file that matches the pattern of a Layout field, or the pattern itself if no file matches.
// Several matches are an error, unless exactly one match is in the preferred folder.
func onlyMatch(files Files, field, pattern, preferred string) (string, error) {
	matches, err := Glob(files, pattern)
	if err != nil || len(matches) == 0 {
		return pattern, err
	}
	inPreferred := slices.DeleteFunc(slices.Clone(matches), func(name string) bool { return !strings.HasPrefix(name, preferred+"/") })
	if len(inPreferred) == 1 {
		return inPreferred[0], nil
	}
	if len(matches) > 1 {
		const format = "files.%s fits both %s and %s, and a project has only one; narrow that pattern in .sweeplint.yaml"
		return "", ambiguousError{fmt.Errorf(format, field, matches[0], matches[1])}
	}
	return matches[0], nil
}

// An ambiguousError reports that a repository seems to contain several projects. Layout.Root chooses among the projects.
type ambiguousError struct{ error }

func isAmbiguous(err error) bool { return errors.As(err, &ambiguousError{}) }

func masterPatterns(root string) []string {
	return []string{path.Join(root, "configs/*-master.yaml"), path.Join(root, ".github/configs/*-master.yaml")}
}

// findRoot searches the repository's top folder and its subfolders for the project's root. It prefers a folder with
// a changelog and masters, then a folder with only a changelog, then a folder with only masters.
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
			best = score
			roots = []string{entry.Name}
		case score == best && roots[0] != ".":
			roots = append(roots, entry.Name)
		}
	}
	if len(roots) > 1 {
		return "", ambiguousError{fmt.Errorf("both %s/ and %s/ look like the project's root; set files.changelog in .sweeplint.yaml", roots[0], roots[1])}
	}
	return roots[0], nil
}

// rootScore rates a folder as the project's root: 2 points for a changelog, and 1 for any master.
func rootScore(files Files, dir string) (int, error) {
	changelogs, err := Glob(files, path.Join(dir, changelogName))
	if err != nil {
		return 0, err
	}
	masters, err := Glob(files, masterPatterns(dir)...)
	return 2*len(changelogs) + min(len(masters), 1), err
}

// insideRepo reports whether a relative path from a linted file cannot escape, through "..", from the folder that it is joined to.
func insideRepo(name string) bool { return fs.ValidPath(path.Clean(name)) }
