package sweep

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
)

func EachPattern(patterns []string, find func(pattern string) []string) []string {
	var found []string
	for _, pattern := range patterns {
		found = append(found, find(pattern)...)
	}
	return sets.Sorted(found)
}

// DifferingFiles returns the files that fit a pattern, and differ or exist on one side only. Base may be nil.
func DifferingFiles(base, head *Snapshot, pattern string) []string {
	var changed []string
	literal, _, starred := strings.Cut(pattern, "*")
	var walk func(dir string)
	walk = func(dir string) {
		before := base.List(dir)
		after := head.List(dir)
		for _, name := range sets.KeysOfEither(before, after) {
			was := before[name]
			is := after[name]
			file := dir + name
			if was.ID != "" && was.ID == is.ID {
				continue
			}
			if (was.Dir || is.Dir) && (strings.HasPrefix(literal, file+"/") || starred && strings.HasPrefix(file, literal)) && name != ".git" {
				walk(file + "/")
			}
			wasFile := was.Name != "" && !was.Dir
			isFile := is.Name != "" && !is.Dir
			if wildcard.Match(pattern, file) && (wasFile != isFile || isFile && (was.ID != "" && is.ID != "" || base.Peek(file) != head.Peek(file))) {
				changed = append(changed, file)
			}
		}
	}
	// Starting at the top finds an unchanged folder before anything in it is listed.
	if strings.HasPrefix(pattern, "/") {
		walk("/")
	} else {
		walk("")
	}
	return changed
}

// Peek reads a file only to compare it. A failure to read it is an error only once a rule needs the file.
func (s *Snapshot) Peek(name string) string {
	text, err := s.files.Read(s.InRepository(name))
	if err != nil {
		return "\x00unreadable"
	}
	return text
}
