// Package redact removes passwords and tokens from addresses. It does not use net/url, which refuses
// many passwords that git accepts. From an ambiguous address, the package removes too much rather than too little.
package redact

import (
	"regexp"
	"strings"
)

var (
	scheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://`)
	// quotedURL matches a URL in a message. A password may contain spaces and quotes, so the match runs to the line's last @.
	quotedURL = regexp.MustCompile(`[A-Za-z][A-Za-z0-9+.-]*://(?:.*@)?(?:[^\s'"?#]*[?#]\S*[^\s'":]|[^\s'"]*)`)
)

// URL returns an address without its user name, password, query and fragment. The scheme is optional, as in user@host:path.
func URL(address string) string {
	prefix := scheme.FindString(address)
	rest := address[len(prefix):]
	start := strings.LastIndexByte(rest, '@') + 1
	end := strings.IndexAny(rest, "?#")
	if end < 0 {
		end = len(rest)
	}
	if end < start {
		// Either the URL's password contains a ?, or its query contains an @. So no part of the URL is certainly safe to show.
		return prefix + "***"
	}
	return prefix + rest[start:end]
}

// Message removes the credentials from each URL in another program's message.
func Message(text string) string { return quotedURL.ReplaceAllStringFunc(text, URL) }
