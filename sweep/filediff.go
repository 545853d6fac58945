package sweep

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A FileDiff lists the files that differ between two snapshots. It is safe for concurrent use.
// A rule gets the same lists from the methods of diff.Change.
type FileDiff struct {
	base, head   *Snapshot
	byPattern    memo.Map[string, []string]
	changedLinks func() []string
}

// CompareFiles returns the FileDiff of two snapshots. It reads nothing yet.
func CompareFiles(base, head *Snapshot) *FileDiff {
	d := &FileDiff{base: base, head: head}
	d.changedLinks = sync.OnceValue(d.findChangedLinks)
	return d
}

// Matching returns the added, edited and deleted files that match any of the patterns. Paths and patterns are as in Snapshot.ProjectPaths.
// Matching follows symbolic links and a move of the whole project, and skips folders that are equal on both sides.
func (d *FileDiff) Matching(patterns ...string) []string {
	var changed []string
	for _, pattern := range patterns {
		files := d.byPattern.Get(pattern, func() []string { return d.find(pattern) })
		changed = append(changed, files...)
	}
	return sets.Sorted(changed)
}

// Recipes returns the added, edited and deleted recipe files, relative to the project's root.
func (d *FileDiff) Recipes() []string { return d.Matching(recipePatterns...) }

// Defaults returns the added, edited and deleted files of shared defaults, relative to the project's root.
func (d *FileDiff) Defaults() []string { return d.Matching(yamlFilesIn(srt.DefaultsFolder)...) }

func (d *FileDiff) find(pattern string) []string {
	changed := differingFiles(d.base, d.head, pattern)
	for _, name := range d.changedLinks() {
		if wildcard.Match(pattern, name) {
			changed = append(changed, name)
		}
	}
	return changed
}

// differingFiles returns the files that match a pattern, and that differ or exist on one side only.
// With a nil base, it returns all matching files of the head.
func differingFiles(base, head *Snapshot, pattern string) []string {
	literal, _, starred := strings.Cut(pattern, "*")
	mayContainMatch := func(folder string) bool {
		afterStar := starred && strings.HasPrefix(folder, literal)
		return afterStar || strings.HasPrefix(literal, folder+"/")
	}
	differs := func(file string, was, is DirEntry) bool {
		switch {
		case !was.isFile() || !is.isFile():
			return was.isFile() != is.isFile()
		case was.ID != "" && is.ID != "":
			return was.ID != is.ID
		}
		return base.peek(file) != head.peek(file)
	}
	var changed []string
	var walk func(dir string)
	walk = func(dir string) {
		before := base.list(dir)
		after := head.list(dir)
		for _, name := range sets.KeysOfEither(before, after) {
			was := before[name]
			is := after[name]
			if was.hasSameID(is) {
				continue
			}
			file := dir + name
			isFolder := was.Dir || is.Dir
			if isFolder && name != ".git" && mayContainMatch(file) {
				walk(file + "/")
			}
			if wildcard.Match(pattern, file) && differs(file, was, is) {
				changed = append(changed, file)
			}
		}
	}
	// The walk starts at the top, so that an unchanged folder is skipped before its content is listed.
	if strings.HasPrefix(pattern, "/") {
		walk("/")
	} else {
		walk("")
	}
	return changed
}

// peek reads a file only to compare it with another file. Unlike File, peek does not record a read error, since no rule may need the file.
func (s *Snapshot) peek(name string) string {
	text, err := s.files.Read(s.InRepository(name))
	if err != nil {
		return "\x00unreadable"
	}
	return text
}

// findChangedLinks returns the files behind symbolic links whose content differs.
// Comparing folder IDs misses these files, because a link's folder keeps its ID when the link's target is edited.
func (d *FileDiff) findChangedLinks() []string {
	if !d.mayChangeOtherFiles("/") {
		return nil
	}
	isUnchanged := func(name string) bool { return d.base.peek(name) == d.head.peek(name) }
	return slices.DeleteFunc(slices.Clone(d.head.linkedFiles()), isUnchanged)
}

// mayChangeOtherFiles reports whether any file below dir may differ, apart from the masters and the changelog. It reads no file.
// Most changes touch no other file, and so need no search for symbolic links.
func (d *FileDiff) mayChangeOtherFiles(dir string) bool {
	before := d.base.list(dir)
	after := d.head.list(dir)
	return slices.ContainsFunc(sets.KeysOfEither(before, after), func(name string) bool {
		was := before[name]
		is := after[name]
		file := dir + name
		switch {
		case was.hasSameID(is), name == ".git", slices.Contains(d.head.ownPaths(), file[1:]):
			return false
		case was.Dir && is.Dir:
			return d.mayChangeOtherFiles(file + "/")
		}
		return !d.head.isLink(file) || d.base.RealPath(file[1:]) != d.head.RealPath(file[1:])
	})
}

// Strays returns the changed changelogs and masters in a second folder that looks like the project's root.
// Paths start at the repository's root.
func (d *FileDiff) Strays() []string {
	if !d.head.discovered {
		return nil
	}
	top := d.head.list("/")
	roots := []string{"."}
	for _, name := range d.head.Names(".") {
		if top[name].Dir && !strings.HasPrefix(name, ".") {
			roots = append(roots, name)
		}
	}
	var strays []string
	for _, root := range roots {
		if root != d.head.Root && !top[root].hasSameID(d.base.list("/")[root]) {
			strays = append(strays, d.straysIn(root)...)
		}
	}
	return strays
}

func (d *FileDiff) straysIn(root string) (strays []string) {
	patterns := []string{"/" + path.Join(root, changelogName)}
	for _, master := range d.head.Masters {
		for _, pattern := range masterPatterns(root) {
			patterns = append(patterns, "/"+path.Join(path.Dir(pattern), path.Base(master.Path)))
		}
	}
	for _, name := range d.Matching(patterns...) {
		if file := d.head.ProjectFile(name); file != nil && !d.head.isLinkedToOwnFile(file.Path) {
			strays = append(strays, file.Path)
		}
	}
	return strays
}
