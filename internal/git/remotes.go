package git

import (
	"os"
	"path/filepath"
	"strings"
)

// GitHubRepository returns the OWNER/NAME of a remote on github.com, or "".
func (r *Repo) GitHubRepository(remote string) string {
	if address := r.addressOf(remote); address.isGitHub() {
		return address.repository()
	}
	return ""
}

// PossibleGitHubRepository returns the OWNER/NAME of a remote on github.com or behind any SSH alias, or "".
// An alias may point to another server, so the caller needs more evidence, such as links to that repository.
func (r *Repo) PossibleGitHubRepository(remote string) string {
	if address := r.addressOf(remote); address.isGitHub() || address.isSSHAlias() {
		return address.repository()
	}
	return ""
}

// addressOf returns a remote's address. It reads .git/config directly, and starts git only if the URL there may be rewritten or included.
func (r *Repo) addressOf(remote string) remoteAddress {
	settings := readGitFile(r.commonDir, "config")
	writtenURL := plainURL(settings, remote)
	written := parseAddress(writtenURL)
	mayExist := strings.Contains(settings, `"`+remote+`"`) || strings.Contains(settings, "[include")
	if written.isGitHub() || !mayExist || isOnDisk(writtenURL) {
		return written
	}
	// Git follows includes, and applies the insteadOf settings that rewrite URLs.
	url, err := r.Run("remote", "get-url", "--", remote)
	if err != nil {
		return written
	}
	return parseAddress(strings.TrimSpace(url))
}

// isOnDisk reports whether a remote's URL is the absolute path of an existing folder or bundle, and so not a short form of another URL.
func isOnDisk(url string) bool {
	if !filepath.IsAbs(url) {
		return false
	}
	_, err := os.Stat(url)
	return err == nil
}

// plainURL returns a remote's URL from the text of .git/config, or "" if the text is not in the format that git writes.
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
	return strings.Contains(readGitFile(r.commonDir, "packed-refs"), " "+Remotes+remote+"/")
}
