package sides

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

// mergeFollowingRenames merges two trees, after moving each side's edited files to the paths that the other side renamed them to.
func (s *Sides) mergeFollowingRenames(ancestor, ours, theirs mergeSide, resolved *filetree.Tree) (*filetree.Tree, error) {
	ourMoves, err := s.movesFor(ancestor.commit, ours.commit, theirs.commit, resolved)
	if err != nil {
		return nil, err
	}
	theirMoves, err := s.movesFor(ancestor.commit, theirs.commit, ours.commit, resolved)
	if err != nil {
		return nil, err
	}
	allMoves := maps.Clone(ourMoves)
	maps.Copy(allMoves, theirMoves)
	ancestorFiles := filetree.Moved(ancestor.files, allMoves)
	ourFiles := filetree.Moved(ours.files, ourMoves)
	theirFiles := filetree.Moved(theirs.files, theirMoves)
	return filetree.Merged(ancestorFiles, ourFiles, theirFiles, resolved), nil
}

// A mergeSide is one of a merge's three inputs. If its files merge several commits, commit is the first of those commits.
// The commit is nil for the ancestor of unrelated histories.
type mergeSide struct {
	commit *git.Commit
	files  *filetree.Tree
}

// movesFor returns the new paths of the files that one side has written, and whose path or folder the other side has renamed.
// A file counts only if the resolved tree has it at the new path and not at the old path.
func (s *Sides) movesFor(ancestor, writer, renamer *git.Commit, resolved *filetree.Tree) (map[string]string, error) {
	moves := map[string]string{}
	if ancestor == nil {
		return moves, nil
	}
	written, err := s.Repo.WrittenFiles(ancestor, writer)
	if err != nil {
		return nil, err
	}
	gone := slices.DeleteFunc(written, resolved.Has)
	if len(gone) == 0 {
		return moves, nil // no file needs to move, so skip git's slow search for renames
	}
	renames, err := s.Repo.Renames(ancestor, renamer)
	if err != nil {
		return nil, err
	}
	destinations := destinationsOf(renames)
	for _, name := range gone {
		candidates := candidatePaths(name, destinations)
		if i := slices.IndexFunc(candidates, resolved.Has); i >= 0 {
			moves[name] = candidates[i]
		}
	}
	return moves, nil
}

// destinationsOf maps each renamed file to its new paths. A folder counts as renamed if a file moved out of it and kept its name.
func destinationsOf(renames []git.Rename) map[string][]string {
	destinations := map[string][]string{}
	for _, rename := range renames {
		for rename.From != "." && !slices.Contains(destinations[rename.From], rename.To) {
			destinations[rename.From] = append(destinations[rename.From], rename.To)
			if path.Base(rename.From) != path.Base(rename.To) {
				break
			}
			rename = git.Rename{From: path.Dir(rename.From), To: path.Dir(rename.To)}
		}
	}
	return destinations
}

// candidatePaths returns the possible new paths of a file: first by its own rename, then by a rename of each folder above it.
func candidatePaths(name string, destinations map[string][]string) (candidates []string) {
	for part := name; part != "."; part = path.Dir(part) {
		for _, destination := range destinations[part] {
			candidates = append(candidates, path.Join(destination, strings.TrimPrefix(name, part)))
		}
	}
	return candidates
}
