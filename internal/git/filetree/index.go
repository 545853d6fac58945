package filetree

import (
	"errors"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

var errBare = errors.New("a bare repository has no working tree or index; pass --head REV")

// Index returns the staged files.
func Index(repo *git.Repo) (*Tree, error) {
	if repo.Bare {
		return nil, errBare
	}
	records, err := listFiles(repo)
	if err != nil {
		return nil, err
	}
	var intended []string
	if slices.ContainsFunc(records, func(r record) bool { return isEmptyBlob(r.id) && strings.HasSuffix(r.name, ".yaml") }) {
		// After git add -N, the index holds an empty file that will not be committed.
		out, err := repo.Run("diff-files", "-z", "--name-only", "--diff-filter=A")
		if err != nil {
			return nil, err
		}
		intended = strings.Split(out, "\x00")
	}
	source := index{listing{}, repo}
	for _, r := range records {
		if !slices.Contains(intended, r.name) {
			source.add(r.name, gitEntry("", r.mode, r.id))
		}
	}
	source.nameFolders(".", executables(records))
	return newTree(source, ""), nil
}

func isEmptyBlob(id string) bool {
	return id == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" || id == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
}

type index struct {
	listing
	repo *git.Repo
}

func (i index) read(_ string, self entry) (string, error) {
	if self.ID == "" {
		return "", errors.New("it has unresolved merge conflicts; resolve and stage it, or run sweeplint --fix without --staged")
	}
	return i.repo.Blob(self.ID)
}

// A record is a path in git's list. Its ID is empty if it is untracked or unmerged.
type record struct {
	name, mode, id string
	dirty          bool
}

func listFiles(repo *git.Repo, flags ...string) ([]record, error) {
	out, err := repo.Run(append([]string{"ls-files", "-z", "-v", "--stage", "--cached"}, flags...)...)
	var records []record
	for line := range strings.SplitSeq(out, "\x00") {
		if len(line) < 3 {
			continue
		}
		tag := line[0]
		r := record{name: line[2:]}
		if tag != '?' {
			details, name, _ := strings.Cut(r.name, "\t")
			fields := strings.Fields(details)
			// H is unmodified, and S is outside a sparse checkout. Lower case means that git was told not to look.
			r = (record{name: name, mode: fields[0], dirty: tag != 'H' && tag != 'S'})
			if fields[2] == "0" {
				r.id = fields[1]
			}
		}
		switch last := len(records) - 1; {
		case strings.HasSuffix(r.name, "/"):
		case last >= 0 && records[last].name == r.name:
			records[last].dirty = true
		default:
			records = append(records, r)
		}
	}
	return records, err
}
