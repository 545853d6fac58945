package git

import (
	"os"
	"path/filepath"
	"strings"
)

// The prefixes of full ref names. A short name could also mean a tag, or a local branch called origin/main.
const (
	Heads   = "refs/heads/"
	Remotes = "refs/remotes/"
)

// ShortRef returns a branch's name as people write it.
func ShortRef(ref string) string { return strings.TrimPrefix(strings.TrimPrefix(ref, Heads), Remotes) }

// Merging returns the IDs of the commits that are being merged into HEAD.
func (r *Repo) Merging() []string { return strings.Fields(readState(r.GitDir, "MERGE_HEAD")) }

// Branch returns the name of the branch that is checked out or being rebased, or "".
func (r *Repo) Branch() (string, error) {
	for _, state := range []string{"rebase-merge/head-name", "rebase-apply/head-name"} {
		if branch, ok := strings.CutPrefix(readState(r.GitDir, state), Heads); ok {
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

// symbolicRef spares a process where refs are files, since git never packs a symbolic one.
func (r *Repo) symbolicRef(dir, name string) (string, error) {
	if _, err := os.Stat(filepath.Join(r.commonDir, "reftable")); err == nil {
		return r.runOrNone("symbolic-ref", "--quiet", name)
	}
	_, ref, _ := strings.Cut(readState(dir, name), "ref: ")
	return ref, nil
}

// Tracked returns the remote's ref that a local branch pulls from, or "".
func (r *Repo) Tracked(branch string) (string, error) {
	if !strings.Contains(readState(r.commonDir, "config"), `[branch "`+branch+`"]`) {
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

// readState returns the text of one of git's own files, most of which exist only at times.
func readState(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.TrimSpace(string(text))
}
