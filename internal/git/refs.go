package git

import (
	"os"
	"path/filepath"
	"strings"
)

// The prefixes of full ref names. Full names are used because a short name such as origin/main could also be a tag or a local branch.
const (
	Heads   = "refs/heads/"
	Remotes = "refs/remotes/"
)

// ShortRef returns a branch's name without refs/heads/ or refs/remotes/.
func ShortRef(ref string) string { return strings.TrimPrefix(strings.TrimPrefix(ref, Heads), Remotes) }

// Merging returns the IDs of the commits that are being merged into HEAD.
func (r *Repo) Merging() []string { return strings.Fields(readGitFile(r.GitDir, "MERGE_HEAD")) }

// Branch returns the name of the branch that is checked out or being rebased, or "".
func (r *Repo) Branch() (string, error) {
	for _, state := range []string{"rebase-merge/head-name", "rebase-apply/head-name"} {
		if branch, ok := strings.CutPrefix(readGitFile(r.GitDir, state), Heads); ok {
			return branch, nil
		}
	}
	ref, err := r.symbolicRef(r.GitDir, "HEAD")
	return ShortRef(ref), err
}

// RemoteHead returns the name of the branch that a remote's HEAD points to, or "".
func (r *Repo) RemoteHead(remote string) (string, error) {
	ref, err := r.symbolicRef(r.commonDir, Remotes+remote+"/HEAD")
	return strings.TrimPrefix(ref, Remotes+remote+"/"), err
}

// symbolicRef returns the target of a symbolic ref, or "". Git never packs a symbolic ref, so
// the ref's file is read directly, unless the repository uses the reftable format.
func (r *Repo) symbolicRef(dir, name string) (string, error) {
	if _, err := os.Stat(filepath.Join(r.commonDir, "reftable")); err == nil {
		return r.runOrNone("symbolic-ref", "--quiet", name)
	}
	_, ref, _ := strings.Cut(readGitFile(dir, name), "ref: ")
	return ref, nil
}

// Tracked returns the remote's ref that a local branch pulls from, or "".
func (r *Repo) Tracked(branch string) (string, error) {
	if !strings.Contains(readGitFile(r.commonDir, "config"), `[branch "`+branch+`"]`) {
		return "", nil
	}
	out, err := r.Run("for-each-ref", "--count=1", "--format=%(upstream)", Heads+branch)
	if !strings.HasPrefix(out, Remotes) {
		return "", err
	}
	return strings.TrimSpace(out), err
}

// WasPushed reports whether a remote's ref was last moved by a push from this clone, and not by a fetch.
func (r *Repo) WasPushed(ref string) (bool, error) {
	out, err := r.Run("log", "--walk-reflogs", "--max-count=1", "--no-show-signature", "--format=%gs", ref, "--")
	return strings.TrimSpace(out) == "update by push", err
}

// readGitFile returns the text of a file in the git directory, such as MERGE_HEAD, or "" if the file does not exist.
func readGitFile(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.TrimSpace(string(text))
}
