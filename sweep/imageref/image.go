package imageref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// DockerHub is the registry of an image that names none.
const DockerHub = "docker.io"

// An Image is a container image reference in Docker's or enroot's spelling.
type Image struct {
	Host       string // as written; empty for Docker Hub
	Repository string // as written
	Tag        string // may be empty
	Digest     string // "sha256:..." or empty
	// Enroot is set when a # follows the host, and not a slash.
	Enroot bool
}

const (
	lowerAlphanumeric = "abcdefghijklmnopqrstuvwxyz0123456789"
)

// Parse reads [host(/|#)]repo[:tag][@sha256:D], and enroot's repo:sha256:D.
// The error says why text cannot be pulled.
func Parse(text string) (Image, error) {
	if err := notAReference(text); err != nil {
		return Image{}, err
	}
	var image Image
	rest, digest, pinned := strings.Cut(text, "@")
	if before, hex, ok := strings.Cut(text, ":sha256:"); ok && !pinned {
		rest = before
		digest = "sha256:" + hex
		pinned = true
	}
	image.Digest = digest
	if pinned && !IsDigest(digest) {
		return Image{}, errors.New("its digest is not sha256: followed by 64 lower-case hex digits")
	}
	if host, repository, ok := strings.Cut(rest, "#"); ok {
		image.Host = host
		image.Enroot = true
		rest = repository
	} else if host, repository, ok := strings.Cut(rest, "/"); ok && (strings.ContainsAny(host, ".:") || host == "localhost") {
		image.Host = host
		rest = repository
	}
	var tagged bool
	image.Repository, image.Tag, tagged = strings.Cut(rest, ":")
	switch _, err := name.NewRegistry(image.Host); {
	case err != nil, strings.Trim(image.Host, wording.Alphanumeric+".:-[]") != "", image.Enroot && image.Host == "":
		return Image{}, fmt.Errorf("%q is not a registry host", image.Host)
	case tagged && !isTag(image.Tag):
		return Image{}, fmt.Errorf("the tag %q is not 1 to 128 letters, digits, dots, dashes and underscores", image.Tag)
	case !isRepository(image.Repository):
		return Image{}, fmt.Errorf("the repository %q is not made of lower-case letters and digits, joined by . _ - or /", image.Repository)
	}
	return image, nil
}

func notAReference(text string) error {
	bare := !strings.ContainsAny(text, "/:#@")
	last := text[strings.LastIndexByte(text, ':')+1:]
	switch {
	case text == "":
		return errors.New("it is empty")
	case strings.HasSuffix(text, ".sqsh"), strings.HasSuffix(text, ".sif"), strings.IndexByte("/.~", text[0]) >= 0:
		return errors.New("it is a file on one cluster, which nobody else can pull")
	case strings.Contains(text, "://"):
		return errors.New("it starts with a URL scheme, which the launcher adds itself")
	case slices.Contains([]string{"tbd", "todo", "pending", "placeholder", "xxx", "xxxx", "fixme"}, strings.ToLower(last)):
		return errors.New("it is a placeholder")
	case bare && strings.ContainsAny(text, "0123456789"), strings.HasPrefix(text, "sha256:"):
		return errors.New("it looks like a tag or digest without its repository")
	}
	return nil
}

// IsDigest reports whether text is a well-formed sha256 digest.
func IsDigest(text string) bool {
	hex, ok := strings.CutPrefix(text, "sha256:")
	return ok && len(hex) == 64 && strings.Trim(hex, "0123456789abcdef") == ""
}

func isTag(tag string) bool {
	return tag != "" && len(tag) <= 128 && tag[0] != '.' && tag[0] != '-' && strings.Trim(tag, wording.Alphanumeric+"._-") == ""
}

func isRepository(repository string) bool {
	for part := range strings.SplitSeq(repository, "/") {
		if part == "" || strings.Trim(part, lowerAlphanumeric+"._-") != "" || strings.Trim(part, "._-") != part || strings.Contains(part, "..") {
			return false
		}
	}
	return len(repository) <= 255
}

// CanonicalHost returns one name for all spellings of a registry's host.
func CanonicalHost(host string) string {
	host = strings.ToLower(host)
	switch host {
	case "", name.DefaultRegistry, "registry-1.docker.io":
		return DockerHub
	}
	return host
}

// Registry returns the image's canonical host.
func (i Image) Registry() string { return CanonicalHost(i.Host) }

// Path returns the repository as its registry names it.
func (i Image) Path() string {
	if i.Registry() == DockerHub && !strings.Contains(i.Repository, "/") {
		return "library/" + i.Repository
	}
	return i.Repository
}

// ParsedTag returns the parts of the image's tag.
func (i Image) ParsedTag() Tag { return ParseTag(i.Tag) }

// Origin returns what is known of the image's repository.
func (i Image) Origin() Repository { return RepositoryOf(i.Registry() + "/" + i.Path()) }

// GPUMaker returns the GPU maker that the image is built for. It is empty if the image's name does not say.
func (i Image) GPUMaker() Maker { return i.Origin().Maker(i.ParsedTag()) }

// SameRepository reports whether two images are in one repository, however they are spelt.
func (i Image) SameRepository(other Image) bool {
	return i.Registry() == other.Registry() && i.Path() == other.Path()
}

// DigestOnly reports whether the image has a digest and no tag, so that there is no tag to follow.
func (i Image) DigestOnly() bool { return i.Tag == "" && i.Digest != "" }

// Name is the same for all spellings of an image, with or without a digest beside its tag.
func (i Image) Name() string {
	if i.DigestOnly() {
		return i.Registry() + "/" + i.Path() + "@" + i.Digest
	}
	return i.Registry() + "/" + i.Path() + ":" + cmp.Or(i.Tag, "latest")
}

// String writes the image in its own spelling, with any digest after an @.
func (i Image) String() string {
	text := i.Repository
	switch {
	case i.Enroot:
		text = i.Host + "#" + text
	case i.Host != "":
		text = i.Host + "/" + text
	}
	if i.Tag != "" {
		text += ":" + i.Tag
	}
	if i.Digest != "" {
		text += "@" + i.Digest
	}
	return text
}

// Floats reports whether the tag plainly moves, as latest and nightly do.
func (i Image) Floats() bool {
	switch tag := strings.ToLower(i.Tag); tag {
	case "", "latest", "nightly", "dev", "main":
		return true
	default:
		return strings.HasSuffix(tag, "-latest")
	}
}

// Same reports whether nothing tells two images apart: spelling does not, nor a digest on one side only.
func (i Image) Same(other Image) bool {
	if i.Digest != "" && other.Digest != "" {
		return i.Digest == other.Digest
	}
	if i.DigestOnly() || other.DigestOnly() {
		return i.SameRepository(other)
	}
	return i.Name() == other.Name()
}

// SameBuild is Same without its benefit of the doubt: a digest alone is not taken for a tag of the same repository.
func (i Image) SameBuild(other Image) bool {
	if i.Digest != "" && other.Digest != "" {
		return i.Digest == other.Digest
	}
	return i.Name() == other.Name()
}

// WithVersionOf returns the image that has this image's repository and build, and the other's version. It need not exist.
// It fails if the other's tag has no known place for a build.
func (i Image) WithVersionOf(other Image) (Image, bool) {
	build := i.ParsedTag().Build
	tag := other.ParsedTag()
	i.Digest = ""
	i.Tag = tag.WithBuild(build)
	if build.Equal(tag.Build) {
		i.Tag = other.Tag
	}
	return i, i.Tag != ""
}
