package fix

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// Overwrites reports whether writing a fix of a staged file would overwrite unstaged changes on disk.
func Overwrites(repo *git.Repo, r Rewrite) bool {
	text, err := r.onDisk(repo.Root)
	if err != nil || text == r.Before {
		return err != nil
	}
	// Changed line endings count as an unstaged change, unless git's own conversion explains the difference.
	added, addedErr := repo.Feed(text, "hash-object", "--stdin", "--path="+r.Path)
	staged, stagedErr := repo.Feed(r.Before, "hash-object", "--stdin", "--no-filters")
	return addedErr != nil || stagedErr != nil || added != staged
}

// WriteStaged writes fixes of staged files to disk, as Write does, and stages the new texts.
//
// It passes the texts to git directly, since git add would also stage other changes on disk, such as a file's mode.
func WriteStaged(repo *git.Repo, rewrites []Rewrite) error {
	return writeThen(repo.Root, rewrites, func() error {
		var records strings.Builder
		refresh := []string{"add", "--refresh", "--"}
		for _, r := range rewrites {
			record, err := indexRecord(repo, r)
			if err != nil {
				return fmt.Errorf("cannot stage %s: %w", r.Path, err)
			}
			records.WriteString(record)
			refresh = append(refresh, r.Path)
		}
		if _, err := repo.Feed(records.String(), "update-index", "-z", "--index-info"); err != nil {
			return fmt.Errorf("cannot stage the fixes, so none is made: %w", err)
		}
		_, _ = repo.Run(refresh...) // this only refreshes the files' times in the index, which git status also does
		return nil
	})
}

// indexRecord stores a file's new text as a git object, and returns the input for git update-index that stages the object
// with the file's staged mode.
func indexRecord(repo *git.Repo, r Rewrite) (string, error) {
	out, err := repo.Run("ls-files", "--stage", "-z", "--", r.Path)
	if err != nil {
		return "", err
	}
	mode := "100644"
	staged := ""
	fields := strings.Fields(out) // git ls-files prints mode, object, stage and name
	if len(fields) > 2 {
		mode = fields[0]
		staged, err = repo.Blob(fields[1])
		if err != nil {
			return "", err
		}
	}
	isUnmerged := len(fields) > 2 && fields[2] != "0"
	if staged != r.Before || isUnmerged {
		return "", errChanged
	}
	id, err := repo.Feed(r.After, "hash-object", "-w", "--stdin", "--no-filters")
	return fmt.Sprintf("%s %s\t%s\x00", mode, strings.TrimSpace(id), r.Path), err
}
