package source

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// IsLocal reports whether a place is on this machine, so that reading the source needs no network.
func (p Place) IsLocal() bool {
	if p == "" || p == Off {
		return false
	}
	return !p.isURL() || strings.HasPrefix(string(p), "file://")
}

// gitHubURL captures OWNER/NAME in any URL by which git reaches a repository on GitHub.
var gitHubURL = memo.Regexp(`^(?:\w+://)?(?:[^/]*@)?(?i:github\.com)[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)

// CompareURL returns the address of GitHub's page that lists the commits from one commit to another. It returns "" for a place that is not on GitHub.
func (p Place) CompareURL(from, to string) string {
	match := gitHubURL().FindStringSubmatch(string(p))
	if match == nil || !p.isURL() {
		return ""
	}
	return "https://github.com/" + match[1] + "/compare/" + from + "..." + to
}
