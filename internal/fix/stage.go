package fix

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// Overwrites reports whether a rewrite of the staged text would touch something on disk that is not staged.
func Overwrites(repo *git.Repo, r Rewrite) bool {
	text, err := r.onDisk(repo.Root)
	if err != nil || text == r.Before {
		return err != nil
	}
	// Other line endings are an edit too, unless they are git's own conversion.
	added, addedErr := repo.Feed(text, "hash-object", "--stdin", "--path="+r.Path)
	staged, stagedErr := repo.Feed(r.Before, "hash-object", "--stdin", "--no-filters")
	return addedErr != nil || stagedErr != nil || added != staged
}

// WriteStaged is Write for rewrites of staged texts, which it also stages.
//
// It gives git the new texts themselves, since git add would also take what
// else is on disk, such as the file's mode.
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
		_, _ = repo.Run(refresh...) // only notes the files' times, which git status would also do
		return nil
	})
}

// indexRecord stores the new text, and returns the input for git update-index that stages it with the mode that is staged now.
func indexRecord(repo *git.Repo, r Rewrite) (string, error) {
	out, err := repo.Run("ls-files", "--stage", "-z", "--", r.Path)
	if err != nil {
		return "", err
	}
	mode := "100644"
	staged := ""
	fields := strings.Fields(out) // mode, object, stage and name
	if len(fields) > 2 {
		mode = fields[0]
		staged, err = repo.Blob(fields[1])
		if err != nil {
			return "", err
		}
	}
	if staged != r.Before || len(fields) > 2 && fields[2] != "0" {
		return "", ErrChanged
	}
	id, err := repo.Feed(r.After, "hash-object", "-w", "--stdin", "--no-filters")
	return fmt.Sprintf("%s %s\t%s\x00", mode, strings.TrimSpace(id), r.Path), err
}
