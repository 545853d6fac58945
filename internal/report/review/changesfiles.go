package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/changedfiles"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type fileChange struct {
	Path   string              `json:"path"`
	Kind   changedfiles.Kind   `json:"kind"`
	Status changedfiles.Status `json:"status"`
	// Configs are those that the file reaches. Unless Certain, some of them may not use it, and others may.
	Configs []string `json:"configs"`
	Certain bool     `json:"certain"`
	// Lines are those that an edit takes out and puts in, each after "- " or "+ ".
	Lines []string `json:"lines"`
	Error string   `json:"error"`

	// toldByConfigs is set for shared defaults whose changed values the configs list already.
	toldByConfigs bool
}

func describeFiles(change *diff.Change) []fileChange {
	files := []fileChange{}
	for _, file := range changedfiles.Of(change) {
		keys, certain := file.Configs(change.Head)
		f := fileChange{Path: file.Path, Kind: file.Kind, Status: file.Status, Configs: report.NotNil(keys), Certain: certain, Lines: report.NotNil(file.Lines())}
		if file.Err != nil {
			f.Error = file.Err.Error()
		}
		f.toldByConfigs = file.Kind == changedfiles.Defaults && slices.ContainsFunc(change.Configs(), func(config *diff.ConfigChange) bool {
			return slices.ContainsFunc(config.Effects, func(e diff.Effect) bool { return strings.Contains(e.Detail, "defaults "+path.Base(file.Path)) })
		})
		files = append(files, f)
	}
	return files
}

// The short form tells of so many files one by one, and shows so many of their lines in all.
const (
	mostFiles     = 6
	mostFileLines = 18
)

// fileGroups has a group for each file. Where there are many, and for those that are not read, it has one for each kind.
func (c *Changes) fileGroups(full bool) (groups []group, brief bool) {
	isRead := func(f fileChange) bool { return f.Status != changedfiles.Changed }
	read := report.CountFunc(c.Files, isRead)
	var kinds []string
	paths := map[string][]string{}
	for _, f := range c.Files {
		if isRead(f) && (full || read <= mostFiles) || f.Error != "" {
			lines, cut := f.describe(full, max(4, mostFileLines/read))
			groups = append(groups, group{f.Path, lines})
			brief = brief || cut
			continue
		}
		kind := fileNoun(f.Kind) + "\t" + string(f.Status)
		kinds = wording.AppendNew(kinds, kind)
		paths[kind] = append(paths[kind], f.Path)
		brief = brief || isRead(f)
	}
	for _, kind := range kinds {
		noun, status, _ := strings.Cut(kind, "\t")
		shown := fewUnless(full, paths[kind], 4)
		groups = append(groups, group{wording.Count(len(paths[kind]), noun) + " " + status, shown})
		brief = brief || len(shown) < len(paths[kind])
	}
	return groups, brief
}

func fewUnless(full bool, items []string, limit int) []string {
	if full {
		return items
	}
	return wording.Few(items, limit)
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

func (f fileChange) describe(full bool, most int) (lines []string, brief bool) {
	keys := fewUnless(full, f.Configs, 3)
	first := strings.TrimPrefix(fileNoun(f.Kind), "other ") + " " + string(f.Status)
	switch {
	case len(keys) > 0 && f.Certain:
		first += ", used by " + wording.And(keys)
	case len(keys) > 0:
		first += ", which may reach " + wording.And(keys)
	case f.Certain:
		first += ", used by no config"
	default:
		first += "; which configs it reaches cannot be told"
	}
	lines = []string{first}
	brief = len(keys) < len(f.Configs)
	if f.Error != "" {
		lines = append(lines, "its values cannot be compared: "+f.Error)
	}
	if f.toldByConfigs {
		return lines, brief
	}
	for i, line := range f.Lines {
		if !full && i == most && len(f.Lines) > most+1 {
			return append(lines, fmt.Sprintf("and %d more lines", len(f.Lines)-most)), true
		}
		if clipped := wording.Clip(line, 200); !full && clipped != line {
			line = clipped
			brief = true
		}
		lines = append(lines, line)
	}
	return lines, brief
}

// fileTally counts the files by kind, as in "1 script and 2 other files changed".
func (c *Changes) fileTally() string {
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
