package source

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// The names of the sources that are no engines.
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

// A Place says where a source is: a URL, a folder, or Off.
type Place string

// Off is the place of a source that is never read.
const Off Place = "off"

// ParsePlace reads a URL, a folder's path or "off".
func ParsePlace(text string) (Place, error) {
	scheme, _, hasScheme := strings.Cut(text, "://")
	switch {
	case text == "":
		return "", errors.New("it is empty")
	case text[0] == '-':
		return "", errors.New("it starts with a dash")
	case hasScheme && !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, scheme), Place(text).IsURL() && !hasScheme && strings.Contains(text, "::"):
		return "", errors.New("its scheme is not https, http, ssh, git or file")
	}
	return Place(text), nil
}

// IsURL reports whether git would take the place for a URL, as it does host:path.
func (p Place) IsURL() bool {
	before, _, hasColon := strings.Cut(string(p), ":")
	return hasColon && !strings.Contains(before, "/") && filepath.VolumeName(string(p)) == ""
}

// From returns the place with a relative folder taken from dir.
func (p Place) From(dir string) Place {
	if p == Off || p.IsURL() || filepath.IsAbs(string(p)) {
		return p
	}
	return Place(dir + string(filepath.Separator) + string(p))
}

// String returns the place without any credentials.
func (p Place) String() string {
	if p.IsURL() {
		return redact.URL(string(p))
	}
	return string(p)
}

// hasCredentials reports whether String leaves out anything but the usual SSH user.
func (p Place) hasCredentials() bool {
	scheme, rest, hasScheme := strings.Cut(string(p), "://")
	if hasScheme {
		return p.String() != scheme+"://"+strings.TrimPrefix(rest, "git@")
	}
	return p.String() != strings.TrimPrefix(string(p), "git@")
}

// httpUser matches the user and password of an HTTP URL. An SSH user is not matched, since the path may start at that user's home.
var httpUser = regexp.MustCompile(`^(https?://)[^/]*@`)

// Key returns a text that is the same for the usual spellings of one place, and after its password has changed.
// It may contain a token from the URL's query, so only its hash may be stored.
func (p Place) Key() string {
	if p.IsURL() {
		address := httpUser.ReplaceAllString(string(p), "$1")
		return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
	}
	if absolute, err := filepath.Abs(string(p)); err == nil {
		return absolute
	}
	return string(p)
}
