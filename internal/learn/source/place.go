package source

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// The names of the sources that are not inference engines.
const (
	Dynamo   = "dynamo"
	SrtSlurm = "srt-slurm"
)

// Names returns the names of all sources.
func Names() []string { return append(enginesource.Names(), SrtSlurm) }

// Official returns the repository in which a source is developed.
func Official(name string) Place {
	repository := enginesource.Repository(name)
	if name == SrtSlurm {
		repository = "NVIDIA/srt-slurm"
	}
	return Place("https://github.com/" + repository + ".git")
}

// A Place is the location of a source: a URL, a folder, or Off.
type Place string

// Off is the place of a source that is never read.
const Off Place = "off"

// ParsePlace parses a URL, a folder's path or "off".
func ParsePlace(text string) (Place, error) {
	scheme, _, hasScheme := strings.Cut(text, "://")
	unknownScheme := hasScheme && !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, scheme)
	// Git runs a helper program for an address of the form transport::address.
	namesHelper := !hasScheme && Place(text).isURL() && strings.Contains(text, "::")
	switch {
	case text == "":
		return "", errors.New("it is empty")
	case text[0] == '-':
		return "", errors.New("it starts with a dash")
	case unknownScheme, namesHelper:
		return "", errors.New("its scheme is not https, http, ssh, git or file")
	}
	return Place(text), nil
}

// isURL reports whether git would treat the place as a URL, which includes the form host:path.
func (p Place) isURL() bool {
	before, _, hasColon := strings.Cut(string(p), ":")
	return hasColon && !strings.Contains(before, "/") && filepath.VolumeName(string(p)) == ""
}

// From resolves a place that is a relative path against dir. Any other place is returned unchanged.
func (p Place) From(dir string) Place {
	if p == Off || p.isURL() || filepath.IsAbs(string(p)) {
		return p
	}
	return Place(dir + string(filepath.Separator) + string(p))
}

// String returns the place without any credentials.
func (p Place) String() string {
	if p.isURL() {
		return redact.URL(string(p))
	}
	return string(p)
}

// hasCredentials reports whether the place's URL has a user other than git, a password, a query or a fragment.
func (p Place) hasCredentials() bool {
	scheme, rest, hasScheme := strings.Cut(string(p), "://")
	if hasScheme {
		return p.String() != scheme+"://"+strings.TrimPrefix(rest, "git@")
	}
	return p.String() != strings.TrimPrefix(string(p), "git@")
}

// httpUser matches the user and password of an HTTP URL. An SSH user is not matched, since the path may start at that user's home.
var httpUser = memo.Regexp(`^(https?://)[^/]*@`)

// Key returns a cache key that is equal for the usual spellings of a place, whatever the password.
// The key may contain a token from the URL's query, so only a hash of the key may be stored.
func (p Place) Key() string {
	if p.isURL() {
		address := httpUser().ReplaceAllString(string(p), "$1")
		return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
	}
	if absolute, err := filepath.Abs(string(p)); err == nil {
		return absolute
	}
	return string(p)
}

// PlacesFrom returns a copy of the sources' places in which each relative folder is resolved against dir.
func PlacesFrom(places map[string]Place, dir string) map[string]Place {
	resolved := map[string]Place{}
	for name, place := range places {
		resolved[name] = place.From(dir)
	}
	return resolved
}
