package git

import (
	"os"
	"path/filepath"
	"strings"
)

// These read git's files themselves, since every check asks and starting git would slow it down.

// GitHubRepository returns the OWNER/NAME of a remote on github.com, or "".
func (r *Repo) GitHubRepository(remote string) string {
	_, section, _ := strings.Cut(readState(r.commonDir, "config"), `[remote "`+remote+`"]`)
	section, _, _ = strings.Cut(section, "\n[")
	for line := range strings.Lines(section) {
		if key, url, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "url" {
			return repositoryIn(strings.Trim(url, " \t\r\n\""))
		}
	}
	return ""
}

// repositoryIn reads https://github.com/OWNER/NAME and git@github.com:OWNER/NAME.git, and the forms between them.
func repositoryIn(url string) string {
	if _, rest, hasScheme := strings.Cut(url, "://"); hasScheme {
		url = rest
	}
	rest, onGitHub := strings.CutPrefix(url[strings.LastIndexByte(url, '@')+1:], "github.com")
	if !onGitHub || strings.IndexAny(rest, ":/") != 0 {
		return ""
	}
	repository := strings.TrimSuffix(strings.Trim(rest[1:], "/"), ".git")
	if strings.Count(repository, "/") != 1 {
		return ""
	}
	return repository
}

// HasRefsOf reports whether the clone may have branches of a remote.
func (r *Repo) HasRefsOf(remote string) bool {
	for _, name := range []string{Remotes + remote, "reftable"} {
		if _, err := os.Stat(filepath.Join(r.commonDir, name)); err == nil {
			return true
		}
	}
	return strings.Contains(readState(r.commonDir, "packed-refs"), " "+Remotes+remote+"/")
}
