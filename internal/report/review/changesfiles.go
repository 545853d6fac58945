package review

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/sweeplint/sweeplint/internal/changelog/changedfiles"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type fileChange struct {
	Path   string              `json:"path"`
	Kind   changedfiles.Kind   `json:"kind"`
	Status changedfiles.Status `json:"status"`
	// Configs are the keys of the configs that use the file. If Certain is false, the list is a guess, and may be too long or too short.
	Configs []string `json:"configs"`
	Certain bool     `json:"certain"`
	// Lines are the removed and the added lines of the file, each prefixed with "- " or "+ ".
	Lines []string `json:"lines"`
	Error string   `json:"error"`

	// shownInConfigs is set for a shared defaults file whose changed values are already listed under the configs.
	shownInConfigs bool
}

func describeFiles(change *diff.Change) []fileChange {
	files := []fileChange{}
	for _, file := range changedfiles.Of(change) {
		keys, certain := file.Configs(change.Head)
		f := fileChange{
			Path:           file.Path,
			Kind:           file.Kind,
			Status:         file.Status,
			Configs:        report.NotNil(keys),
			Certain:        certain,
			Lines:          report.NotNil(file.Lines()),
			shownInConfigs: file.Kind == changedfiles.Defaults && isNamedByAnEffect(change, file.Path),
		}
		if file.Err != nil {
			f.Error = file.Err.Error()
		}
		files = append(files, f)
	}
	return files
}

// isNamedByAnEffect reports whether the description of any config's change names a shared defaults file.
func isNamedByAnEffect(change *diff.Change, defaultsPath string) bool {
	name := "defaults " + path.Base(defaultsPath)
	for _, config := range change.Configs() {
		for _, effect := range config.Effects {
			if strings.Contains(effect.Detail, name) {
				return true
			}
		}
	}
	return false
}

// Without --full, at most maxFiles files are described separately, with about maxFileLines changed lines in all, each cut to maxLineWidth characters.
const (
	maxFiles     = 6
	maxFileLines = 18
	maxLineWidth = 200
)

// isCompared reports whether the two versions of the file were compared. Of other files it is only known that they changed.
func (f fileChange) isCompared() bool { return f.Status != changedfiles.Changed }

// fileItems returns one item for each changed file. Files that were not compared are grouped by kind, and so are all files if there are many.
func (c *Changes) fileItems(short *shortener) (items []report.Item) {
	compared := 0
	for _, f := range c.Files {
		compared += counts.OneIf(f.isCompared())
	}
	var grouped []fileChange
	for _, f := range c.Files {
		ownItem := f.Error != ""
		if !ownItem && f.isCompared() {
			ownItem = !short.exceeds(compared, maxFiles)
		}
		if !ownItem {
			grouped = append(grouped, f)
			continue
		}
		item := report.Group(f.Path, f.describeUse(short))
		if f.Error != "" {
			item.Children = append(item.Children, report.Group("its values cannot be compared: "+f.Error))
		}
		if !f.shownInConfigs {
			maxLines := max(4, maxFileLines/max(1, compared))
			item.Children = append(item.Children, f.lineItems(short, maxLines)...)
		}
		items = append(items, item)
	}
	return append(items, groupFiles(grouped, short)...)
}

// groupFiles returns one item for each kind and status of file, which lists the files' paths.
func groupFiles(files []fileChange, short *shortener) (items []report.Item) {
	type group struct{ noun, status string }
	var groups []group
	paths := map[group][]string{}
	for _, f := range files {
		g := group{fileNoun(f.Kind), string(f.Status)}
		if paths[g] == nil {
			groups = append(groups, g)
		}
		paths[g] = append(paths[g], f.Path)
	}
	for _, g := range groups {
		title := wording.Count(len(paths[g]), g.noun) + " " + g.status
		items = append(items, report.Group(title, short.few(paths[g], 4)...))
	}
	return items
}

// describeUse says what happened to a file and which configs use the file.
func (f fileChange) describeUse(short *shortener) string {
	keys := wording.And(short.few(f.Configs, 3))
	text := strings.TrimPrefix(fileNoun(f.Kind), "other ") + " " + string(f.Status)
	switch {
	case len(f.Configs) > 0 && f.Certain:
		return text + ", used by " + keys
	case len(f.Configs) > 0:
		return text + ", which may reach " + keys
	case f.Certain:
		return text + ", used by no config"
	}
	return text + "; it is not known which configs it reaches"
}

// lineItems returns the removed and the added lines of a file.
func (f fileChange) lineItems(short *shortener, maxLines int) (items []report.Item) {
	for i, line := range f.Lines {
		if i == maxLines && short.exceeds(len(f.Lines), maxLines+1) {
			return append(items, report.Group(fmt.Sprintf("and %d more lines", len(f.Lines)-maxLines)))
		}
		if short.exceeds(utf8.RuneCountInString(line), maxLineWidth) {
			line = wording.Clip(line, maxLineWidth)
		}
		items = append(items, report.Item{Line: report.Code(line)})
	}
	return items
}

func fileNoun(kind changedfiles.Kind) string {
	switch kind {
	case changedfiles.Defaults:
		return "shared defaults file"
	case changedfiles.Other:
		return "other file"
	}
	return string(kind)
}

// fileCounts counts the changed files by kind, as in "1 script and 2 other files changed".
func (c *Changes) fileCounts() string {
	var nouns []string
	counts := map[string]int{}
	for _, f := range c.Files {
		nouns = wording.AppendNew(nouns, fileNoun(f.Kind))
		counts[fileNoun(f.Kind)]++
	}
	for i, noun := range nouns {
		nouns[i] = wording.Count(counts[noun], noun)
	}
	return wording.And(nouns) + " changed"
}
