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

// DockerHub is the registry of an image reference that has no host.
const DockerHub = "docker.io"

// An Image is a container image reference in Docker's or enroot's spelling.
type Image struct {
	// Host and Repository are as written. Host is empty if the reference leaves it out, which means Docker Hub.
	Host, Repository string
	// Tag and Digest may be empty. A digest has the form "sha256:...".
	Tag, Digest string
	// Enroot is set for enroot's spelling, in which # follows the host in place of a slash.
	Enroot bool
}

const lowerAlphanumeric = "abcdefghijklmnopqrstuvwxyz0123456789"

// Parse reads an image reference: [host(/|#)]repo[:tag][@sha256:D], or enroot's repo:sha256:D.
// The error says why the text cannot be pulled.
func Parse(text string) (Image, error) {
	if err := checkPullable(text); err != nil {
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
	} else if host, repository, ok := strings.Cut(rest, "/"); ok && looksLikeHost(host) {
		image.Host = host
		rest = repository
	}
	var tagged bool
	image.Repository, image.Tag, tagged = strings.Cut(rest, ":")
	switch {
	case !isValidHost(image.Host), image.Enroot && image.Host == "":
		return Image{}, fmt.Errorf("%q is not a registry host", image.Host)
	case tagged && !isTag(image.Tag):
		return Image{}, fmt.Errorf("the tag %q is not 1 to 128 letters, digits, dots, dashes and underscores", image.Tag)
	case !isRepository(image.Repository):
		return Image{}, fmt.Errorf("the repository %q is not made of lower-case letters and digits, joined by . _ - or /", image.Repository)
	}
	return image, nil
}

// looksLikeHost reports whether the text before a reference's first slash is a registry's host, by Docker's rule.
func looksLikeHost(text string) bool { return strings.ContainsAny(text, ".:") || text == "localhost" }

func isValidHost(host string) bool {
	_, err := name.NewRegistry(host)
	return err == nil && strings.Trim(host, wording.Alphanumeric+".:-[]") == ""
}

// checkPullable returns an error for text that is often written in place of an image, such as a file's path or a placeholder.
func checkPullable(text string) error {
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
	if tag == "" || len(tag) > 128 {
		return false
	}
	startsWell := tag[0] != '.' && tag[0] != '-'
	return startsWell && strings.Trim(tag, wording.Alphanumeric+"._-") == ""
}

func isRepository(repository string) bool {
	for part := range strings.SplitSeq(repository, "/") {
		hasValidCharacters := part != "" && strings.Trim(part, lowerAlphanumeric+"._-") == ""
		hasStraySeparator := strings.Trim(part, "._-") != part || strings.Contains(part, "..")
		if !hasValidCharacters || hasStraySeparator {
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

// Path returns the repository's path in its registry, such as library/ubuntu for the image ubuntu.
func (i Image) Path() string {
	if i.Registry() == DockerHub && !strings.Contains(i.Repository, "/") {
		return "library/" + i.Repository
	}
	return i.Repository
}

// ParsedTag returns the parts of the image's tag.
func (i Image) ParsedTag() Tag { return ParseTag(i.Tag) }

// Origin describes the image's repository: who publishes there, and which engine the images contain.
func (i Image) Origin() Repository { return repositoryOf(i.Registry() + "/" + i.Path()) }

// GPUMaker returns the GPU maker that the image is built for. It is empty if the image's name does not say.
func (i Image) GPUMaker() Maker { return i.Origin().gpuMaker(i.ParsedTag()) }

// SameRepository reports whether two images are in one repository, however they are spelt.
func (i Image) SameRepository(other Image) bool {
	return i.Registry() == other.Registry() && i.Path() == other.Path()
}

// DigestOnly reports whether the image has a digest and no tag, so that there is no tag to follow.
func (i Image) DigestOnly() bool { return i.Tag == "" && i.Digest != "" }

// Name returns the image's canonical name, which is the same for all spellings, with or without a digest beside the tag.
func (i Image) Name() string {
	if i.DigestOnly() {
		return i.Registry() + "/" + i.Path() + "@" + i.Digest
	}
	return i.Registry() + "/" + i.Path() + ":" + cmp.Or(i.Tag, "latest")
}

// String returns the image in its original spelling, with any digest after an @.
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

// Floats reports whether the image's tag is known to move to newer builds, as latest and nightly do.
func (i Image) Floats() bool {
	switch tag := strings.ToLower(i.Tag); tag {
	case "", "latest", "nightly", "dev", "main":
		return true
	default:
		return strings.HasSuffix(tag, "-latest")
	}
}

// Same reports whether two references may name the same image. It ignores spelling, and a digest that only one reference has.
func (i Image) Same(other Image) bool {
	if i.Digest != "" && other.Digest != "" {
		return i.Digest == other.Digest
	}
	if i.DigestOnly() || other.DigestOnly() {
		return i.SameRepository(other)
	}
	return i.Name() == other.Name()
}

// SameBuild is stricter than Same: a reference with only a digest does not match a reference with only a tag.
func (i Image) SameBuild(other Image) bool {
	if i.Digest != "" && other.Digest != "" {
		return i.Digest == other.Digest
	}
	return i.Name() == other.Name()
}

// WithVersionOf returns a reference with this image's repository and build, and the other image's version. That image need not exist.
// The result is false if it is unknown where the build belongs in the other image's tag.
func (i Image) WithVersionOf(other Image) (Image, bool) {
	build := i.ParsedTag().Build
	tag := other.ParsedTag()
	i.Digest = ""
	i.Tag = tag.withBuild(build)
	if build.Equal(tag.Build) {
		i.Tag = other.Tag
	}
	return i, i.Tag != ""
}
