package diff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// mostCompared is how many deleted files a new one is compared with, so that moving a whole folder takes linear time.
const mostCompared = 8

// movedFrom returns the base's file of the same name or else, as git does, a deleted file that shares half of the lines.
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
	return c.deleted.Get(pattern, func() *deletedFiles { return c.indexDeleted(pattern) }).mostLike(file)
}

// deletedFiles finds the base's deleted files by what they hold.
type deletedFiles struct {
	byText, byName, byLine map[string][]*yamldoc.File
}

func (c *Change) indexDeleted(pattern string) *deletedFiles {
	d := &deletedFiles{map[string][]*yamldoc.File{}, map[string][]*yamldoc.File{}, map[string][]*yamldoc.File{}}
	for _, name := range c.Files(pattern) {
		old := c.Base.ProjectFile(name)
		if old == nil || c.Head.ProjectFile(name) != nil {
			continue
		}
		d.byText[old.Text], d.byName[path.Base(name)] = append(d.byText[old.Text], old), append(d.byName[path.Base(name)], old)
		for line := range strings.Lines(old.Text) {
			if holders := d.byLine[line]; len(holders) == 0 || holders[len(holders)-1] != old {
				d.byLine[line] = append(holders, old)
			}
		}
	}
	return d
}

// mostLike returns the deleted file that shares most lines with a new one, if that is half or more. Among equals, one with its name wins.
func (d *deletedFiles) mostLike(file *yamldoc.File) *yamldoc.File {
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
	// The lines that fewest files have say most about where this one came from.
	groups := [][]*yamldoc.File{named}
	for line := range strings.Lines(file.Text) {
		groups = append(groups, d.byLine[line])
	}
	slices.SortStableFunc(groups, func(a, b []*yamldoc.File) int { return cmp.Compare(len(a), len(b)) })
	var candidates []*yamldoc.File
	for _, group := range groups {
		for _, old := range group[:min(len(group), mostCompared)] {
			if len(candidates) < mostCompared && !slices.Contains(candidates, old) {
				candidates = append(candidates, old)
			}
		}
	}
	var best *yamldoc.File
	bestShare := 0.5
	for _, old := range candidates {
		if share := sharedLines(old.Text, file.Text); share > bestShare || share == bestShare && (best == nil || path.Base(old.Path) == path.Base(file.Path)) {
			best = old
			bestShare = share
		}
	}
	return best
}

// sharedLines returns the share of the longer text's lines that the other has too.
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
