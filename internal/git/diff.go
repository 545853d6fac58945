package git

import "strings"

// WrittenFiles returns the paths of the files that are added or modified between two commits.
func (r *Repo) WrittenFiles(from, to *Commit) ([]string, error) {
	out, err := r.Run("diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=AM", from.ID, to.ID)
	return strings.FieldsFunc(out, isNul), err
}

// A Rename is a file's old and new path.
type Rename struct{ From, To string }

// Renames returns the files that git detects as renamed between two commits.
func (r *Repo) Renames(from, to *Commit) ([]Rename, error) {
	out, err := r.Run("diff-tree", "-r", "-z", "--name-status", "--find-renames", "--diff-filter=R", from.ID, to.ID)
	var renames []Rename
	for fields := strings.FieldsFunc(out, isNul); len(fields) >= 3; fields = fields[3:] {
		renames = append(renames, Rename{From: fields[1], To: fields[2]})
	}
	return renames, err
}

func isNul(r rune) bool { return r == 0 }
