// Package redact removes passwords and tokens from addresses. It does not use net/url, which refuses
// many passwords that git accepts. Where an address is ambiguous, it removes too much and never too little.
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
		// Either the password contains a ?, or the query contains an @. No part is sure to be public.
		return prefix + "***"
	}
	return prefix + rest[start:end]
}

// Message applies URL to the URLs in another program's message.
func Message(text string) string { return quotedURL.ReplaceAllStringFunc(text, URL) }
