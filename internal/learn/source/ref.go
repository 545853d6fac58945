package source

import "strings"

// A Ref names a commit by its ID or by a release's tag. The text comes from a linted repository or an image's
// label, so a Ref contains only characters that have no special meaning to git, and never starts with a dash.
type Ref struct{ id, tag string }

const (
	hexDigits = "0123456789abcdef"
	// shortestID is the length to which git abbreviates by default.
	shortestID   = 7
	sha1Length   = 40
	sha256Length = 64
	longestTag   = 128
)

// ParseID parses a commit's ID, which may be abbreviated.
func ParseID(text string) (Ref, bool) {
	text = strings.ToLower(text)
	if len(text) < shortestID || len(text) > sha256Length || strings.Trim(text, hexDigits) != "" {
		return Ref{}, false
	}
	return Ref{id: text}, true
}

// ParseTag parses a release's tag: v, a digit, and then letters, digits, dots and dashes.
func ParseTag(text string) (Ref, bool) {
	if len(text) < 2 || len(text) > longestTag {
		return Ref{}, false
	}
	startsLikeVersion := text[0] == 'v' && '0' <= text[1] && text[1] <= '9'
	hasPlainCharacters := strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyz.-") == ""
	gitRefuses := strings.Contains(text, "..") || strings.HasSuffix(text, ".") || strings.HasSuffix(text, ".lock")
	if !startsLikeVersion || !hasPlainCharacters || gitRefuses {
		return Ref{}, false
	}
	return Ref{tag: text}, true
}

// ParseRef parses a commit's ID or a release's tag.
func ParseRef(text string) (Ref, bool) {
	if ref, ok := ParseID(text); ok {
		return ref, true
	}
	return ParseTag(text)
}

// FullID returns the commit's ID if the Ref is an unabbreviated ID, and otherwise "".
func (r Ref) FullID() string {
	if len(r.id) == sha1Length || len(r.id) == sha256Length {
		return r.id
	}
	return ""
}

// String returns "tag v1.2" or "commit 1a2b3c4".
func (r Ref) String() string {
	if r.tag != "" {
		return "tag " + r.tag
	}
	return "commit " + r.id
}
