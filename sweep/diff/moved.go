package diff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// maxCandidates limits how many deleted files a new file is compared with, so that moving a whole folder takes linear time.
const maxCandidates = 8

// movedFrom returns the base's file with the same path or else, as git does, a deleted file that shares at least half of the lines.
func (c *Change) movedFrom(file *yamldoc.File) *yamldoc.File {
	name := c.Head.InProject(file.Path)
	if old := c.Base.ProjectFile(name); old != nil {
		return old
	}
	top, _, nested := strings.Cut(name, "/")
	if !nested {
		return nil
	}
	pattern := top + "/*" + path.Ext(name)
	return c.deleted.Get(pattern, func() *deletedFiles { return c.indexDeleted(pattern) }).mostSimilar(file)
}

// deletedFiles indexes the files that a change deletes, by their text, their base name and each of their lines.
type deletedFiles struct {
	byText, byName, byLine map[string][]*yamldoc.File
}

func (c *Change) indexDeleted(pattern string) *deletedFiles {
	d := &deletedFiles{
		byText: map[string][]*yamldoc.File{},
		byName: map[string][]*yamldoc.File{},
		byLine: map[string][]*yamldoc.File{},
	}
	for _, name := range c.Files(pattern) {
		old := c.Base.ProjectFile(name)
		if old == nil || c.Head.ProjectFile(name) != nil {
			continue
		}
		d.byText[old.Text] = append(d.byText[old.Text], old)
		d.byName[path.Base(name)] = append(d.byName[path.Base(name)], old)
		for line := range strings.Lines(old.Text) {
			if files := d.byLine[line]; len(files) == 0 || files[len(files)-1] != old {
				d.byLine[line] = append(files, old)
			}
		}
	}
	return d
}

// mostSimilar returns the deleted file that shares the most lines with a new file, or nil if no file shares half of the lines.
// In a tie, a deleted file with the new file's base name wins.
func (d *deletedFiles) mostSimilar(file *yamldoc.File) *yamldoc.File {
	named := d.byName[path.Base(file.Path)]
	if equal := d.byText[file.Text]; len(equal) == 1 {
		return equal[0]
	} else if len(equal) > 1 {
		i := slices.IndexFunc(named, func(old *yamldoc.File) bool { return old.Text == file.Text })
		if i >= 0 {
			return named[i]
		}
		return equal[0]
	}
	// Rare lines identify a moved file best, so take candidates from the smallest groups first.
	groups := [][]*yamldoc.File{named}
	for line := range strings.Lines(file.Text) {
		groups = append(groups, d.byLine[line])
	}
	slices.SortStableFunc(groups, func(a, b []*yamldoc.File) int { return cmp.Compare(len(a), len(b)) })
	var candidates []*yamldoc.File
	for _, group := range groups {
		for _, old := range group[:min(len(group), maxCandidates)] {
			if len(candidates) < maxCandidates && !slices.Contains(candidates, old) {
				candidates = append(candidates, old)
			}
		}
	}
	var best *yamldoc.File
	bestShare := 0.5
	for _, old := range candidates {
		share := sharedLines(old.Text, file.Text)
		winsTie := best == nil || path.Base(old.Path) == path.Base(file.Path)
		isPreferredTie := share == bestShare && winsTie
		if isPreferredTie || share > bestShare {
			best = old
			bestShare = share
		}
	}
	return best
}

// sharedLines returns the fraction of the longer text's lines that are also in the shorter text.
func sharedLines(a, b string) float64 {
	counts := map[string]int{}
	lengthA := 0
	lengthB := 0
	shared := 0
	for line := range strings.Lines(a) {
		counts[line]++
		lengthA++
	}
	for line := range strings.Lines(b) {
		lengthB++
		counts[line]--
		if counts[line] >= 0 {
			shared++
		}
	}
	return float64(shared) / float64(max(lengthA, lengthB, 1))
}
