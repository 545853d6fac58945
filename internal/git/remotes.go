package git

import (
	"os"
	"path/filepath"
	"strings"
)

// These read git's files themselves, since every check asks and starting git would slow it down.

// GitHubRepository returns the OWNER/NAME of a remote on github.com, or "".
func (r *Repo) GitHubRepository(remote string) string {
	if address := r.addressOf(remote); address.isGitHub() {
		return address.repository()
	}
	return ""
}

// PossibleGitHubRepository is GitHubRepository, but also accepts any SSH alias, which may stand for GitHub or for another server.
// The caller needs other evidence, such as links to that repository.
func (r *Repo) PossibleGitHubRepository(remote string) string {
	if address := r.addressOf(remote); address.isGitHub() || address.isSSHAlias() {
		return address.repository()
	}
	return ""
}

// addressOf returns a remote's address. It starts git only where the plain URL in the clone's configuration may not be the whole truth.
func (r *Repo) addressOf(remote string) remoteAddress {
	settings := readState(r.commonDir, "config")
	written := parseAddress(plainURL(settings, remote))
	mayExist := strings.Contains(settings, `"`+remote+`"`) || strings.Contains(settings, "[include")
	if written.isGitHub() || !mayExist {
		return written
	}
	// Git follows includes, and expands a short form by insteadOf.
	url, err := r.Run("remote", "get-url", "--", remote)
	if err != nil {
		return written
	}
	return parseAddress(strings.TrimSpace(url))
}

// plainURL returns a remote's URL from a configuration that is laid out as git writes it.
func plainURL(settings, remote string) string {
	_, section, _ := strings.Cut(settings, "\n"+`[remote "`+remote+`"]`)
	section, _, _ = strings.Cut(section, "\n[")
	for line := range strings.Lines(section) {
		key, url, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "url" && !strings.ContainsAny(url, `#;"\`) {
			return strings.TrimSpace(url)
		}
	}
	return ""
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
