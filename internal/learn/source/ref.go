package source

import "strings"

// A Ref names a commit by its ID or by a release's tag. The text comes from a linted repository or an image's
// label, so a Ref can only be made of characters that mean nothing to git, and never starts with a dash.
type Ref struct{ id, tag string }

const (
	hexDigits = "0123456789abcdef"
	// shortestID is the length to which git abbreviates by default.
	shortestID   = 7
	sha1Length   = 40
	sha256Length = 64
	longestTag   = 128
)

// ParseID reads a commit's ID, which may be abbreviated.
func ParseID(text string) (Ref, bool) {
	text = strings.ToLower(text)
	if len(text) < shortestID || len(text) > sha256Length || strings.Trim(text, hexDigits) != "" {
		return Ref{}, false
	}
	return Ref{id: text}, true
}

// ParseTag reads a release's tag: v, a digit, and then letters, digits, dots and dashes.
func ParseTag(text string) (Ref, bool) {
	if len(text) < 2 || len(text) > longestTag || text[0] != 'v' || text[1] < '0' || text[1] > '9' ||
		strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyz.-") != "" ||
		strings.Contains(text, "..") || strings.HasSuffix(text, ".") || strings.HasSuffix(text, ".lock") {
		return Ref{}, false
	}
	return Ref{tag: text}, true
}

// ParseRef reads an ID or a tag.
func ParseRef(text string) (Ref, bool) {
	if ref, ok := ParseID(text); ok {
		return ref, true
	}
	return ParseTag(text)
}

// FullID returns the commit's ID if the Ref gives all of it, and otherwise "".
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
