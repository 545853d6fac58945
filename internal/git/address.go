package git

import (
	"regexp"
	"strings"
)

// A remoteAddress is a remote's URL without its credentials and port. A remote that is a local folder has the zero address.
type remoteAddress struct {
	host, path string
	isSSH      bool
}

var (
	// urlForm matches scheme://user:password@host:port/path. The port may be empty, and a password may contain anything.
	urlForm = regexp.MustCompile(`^([A-Za-z+]+)://(?:[^/]*@|[^/]*:.*@)?([^/:@]+)(?::\d*)?/(.*)$`)
	// scpForm matches user@host:path, and [user@host:port]:path.
	scpForm = regexp.MustCompile(`^\[?(?:[^/:]*@)?([^/:@\]]+)(?::\d+\])?:(.*)$`)
	// gitHubAlias matches the names that people with several accounts give GitHub in ~/.ssh/config, such as github.com-work and work-github.
	gitHubAlias    = regexp.MustCompile(`^(github\.com[-_][\w-]+|[\w-]*github[\w-]*|[\w-]+[-_]github\.com)$`)
	repositoryPath = regexp.MustCompile(`^[\w.-]+/[\w.-]+$`)
)

func parseAddress(url string) remoteAddress {
	if parts := urlForm.FindStringSubmatch(url); parts != nil {
		return remoteAddress{host: strings.ToLower(parts[2]), path: parts[3], isSSH: strings.Contains(parts[1], "ssh")}
	}
	if parts := scpForm.FindStringSubmatch(url); parts != nil && !strings.Contains(url, "://") {
		return remoteAddress{host: strings.ToLower(parts[1]), path: parts[2], isSSH: true}
	}
	return remoteAddress{}
}

// isGitHub reports whether the host is github.com, a subdomain such as ssh.github.com, or a usual SSH alias of GitHub.
func (a remoteAddress) isGitHub() bool {
	if a.host == "github.com" || strings.HasSuffix(a.host, ".github.com") {
		return true
	}
	return a.isSSH && gitHubAlias.MatchString(a.host)
}

// isSSHAlias reports whether the address uses SSH and its host is not a domain name.
func (a remoteAddress) isSSHAlias() bool { return a.isSSH && !strings.Contains(a.host, ".") }

// repository returns the address's path as OWNER/NAME, or "" if the path has another form.
func (a remoteAddress) repository() string {
	return repositoryPath.FindString(strings.TrimSuffix(strings.Trim(a.path, "/"), ".git"))
}
