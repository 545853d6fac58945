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
	if slices.ContainsFunc(records, record.isEmptyYAML) {
		// After git add -N, the index has an empty file that will not be committed.
		out, err := repo.Run("diff-files", "-z", "--name-only", "--diff-filter=A")
		if err != nil {
			return nil, err
		}
		intended = strings.Split(out, "\x00")
	}
	source := indexSource{listing{}, repo}
	for _, r := range records {
		if !slices.Contains(intended, r.name) {
			source.add(r.name, gitEntry("", r.mode, r.id))
		}
	}
	source.assignFolderIDs(".", executables(records))
	return newTree(source, ""), nil
}

// emptyFileIDs are the object IDs of an empty file under SHA-1 and SHA-256.
var emptyFileIDs = []string{"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"}

func (r record) isEmptyYAML() bool {
	return slices.Contains(emptyFileIDs, r.id) && strings.HasSuffix(r.name, ".yaml")
}

// An indexSource reads the staged files.
type indexSource struct {
	listing
	repo *git.Repo
}

func (i indexSource) read(_ string, self entry) (string, error) {
	if self.ID == "" {
		return "", errors.New("it has unresolved merge conflicts; resolve and stage it, or run sweeplint --fix without --staged")
	}
	return i.repo.Blob(self.ID)
}

// A record is one file in the output of git ls-files. An untracked or unmerged file has no ID.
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
		r := parseRecord(line)
		last := len(records) - 1
		switch {
		case strings.HasSuffix(r.name, "/"): // an untracked repository inside this repository
		case last >= 0 && records[last].name == r.name: // git repeats a modified or unmerged file
			records[last].dirty = true
		default:
			records = append(records, r)
		}
	}
	return records, err
}

// parseRecord parses "? NAME" or "TAG MODE ID STAGE\tNAME".
func parseRecord(line string) record {
	tag := line[0]
	if tag == '?' {
		return record{name: line[2:]}
	}
	details, name, _ := strings.Cut(line[2:], "\t")
	fields := strings.Fields(details)
	r := record{name: name, mode: fields[0]}
	// The tag H marks an unmodified file, and S a file outside a sparse checkout. A lower-case tag marks assume-unchanged.
	r.dirty = tag != 'H' && tag != 'S'
	if fields[2] == "0" {
		r.id = fields[1]
	}
	return r
}
