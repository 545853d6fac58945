package merge

import (
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
)

// Targets yields a file as each of the branches that exist has it.
func Targets(repo *git.Repo, branches []string, path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, branch := range branches {
			commit, err := repo.Commit(branch)
			if err != nil {
				continue
			}
			if text, err := filetree.Commit(repo, commit).Read(path); err == nil && !yield(text) {
				return
			}
		}
	}
}

// Conflicted resolves a changelog that git has left with conflict markers. It
// works from the index's three stages, since git keeps lines that both entries
// share outside the markers. It fails if the marked text has been edited since.
func Conflicted(repo *git.Repo, branches []string, path, marked string) (resolved string, ok bool, err error) {
	if !strings.Contains(marked, "\n=======") {
		return "", false, nil
	}
	out, err := repo.Run("ls-files", "--unmerged", "-z", "--", path)
	var stages []string
	for record := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		if fields := strings.Fields(record); len(fields) > 2 && err == nil {
			var text string
			text, err = repo.Blob(fields[1])
			stages = append(stages, text)
		}
	}
	if err != nil || len(stages) != 3 || hasOwnLines(marked, stages) {
		return "", false, err
	}
	resolved, ok = Appended(stages[0], stages[1], stages[2], Targets(repo, branches, path))
	return resolved, ok, nil
}

func hasOwnLines(marked string, stages []string) bool {
	known := map[string]bool{}
	for line := range strings.Lines(strings.Join(stages, "\n")) {
		known[strings.TrimRight(line, "\r\n")] = true
	}
	for line := range strings.Lines(marked) {
		isMarker := slices.ContainsFunc([]string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"}, func(marker string) bool { return strings.HasPrefix(line, marker) })
		if !isMarker && !known[strings.TrimRight(line, "\r\n")] {
			return true
		}
	}
	return false
}
