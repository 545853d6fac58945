package registry

import (
	"path"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/sweeplint/sweeplint/lint"
)

func found(descriptor v1.Descriptor) lint.Resolution {
	return lint.Resolution{
		Status:    lint.Found,
		Digest:    descriptor.Digest.String(),
		MediaType: string(descriptor.MediaType),
		Index:     descriptor.MediaType.IsIndex(),
	}
}

// headManifest looks a manifest up with a HEAD request. It falls back to GET only if the registry does not support HEAD,
// or the headers do not describe a manifest.
func headManifest(ref name.Reference, options ...remote.Option) (reply, error) {
	descriptor, err := remote.Head(ref, options...)
	if err == nil && isManifest(descriptor.MediaType) {
		return reply{Resolution: found(*descriptor)}, nil
	}
	if err != nil && !getMaySucceed(err) {
		return reply{}, err
	}
	full, err := remote.Get(ref, options...)
	if err != nil {
		return reply{}, err
	}
	// An index lists its platforms, so recording them now saves a second GET later.
	if full.MediaType.IsIndex() {
		return withBuilds(full)
	}
	return reply{Resolution: found(full.Descriptor)}, nil
}

func getManifest(ref name.Reference, options ...remote.Option) (reply, error) {
	descriptor, err := remote.Get(ref, options...)
	if err != nil {
		return reply{}, err
	}
	return withBuilds(descriptor)
}

func withBuilds(descriptor *remote.Descriptor) (reply, error) {
	m := reply{Resolution: found(descriptor.Descriptor), complete: true}
	builds, err := buildsOf(descriptor)
	for _, b := range builds {
		platform := path.Join(b.platform.OS, b.platform.Architecture, b.platform.Variant)
		m.Builds = append(m.Builds, lint.Build{Digest: b.digest.String(), Platform: platform})
	}
	return m, err
}

// A build is an image's manifest for one platform.
type build struct {
	digest   v1.Hash
	platform *v1.Platform
	open     func() (v1.Image, error)
}

func (b build) config() (*v1.ConfigFile, error) {
	image, err := b.open()
	if err != nil {
		return nil, err
	}
	return image.ConfigFile()
}

// ifImage returns a list with just this build, or an empty list if the manifest is not a runnable image, such as an attestation
// with the platform unknown/unknown. If the index states no platform, the platform is read from the build's configuration.
func (b build) ifImage() ([]build, error) {
	if b.platform == nil {
		config, err := b.config()
		if err != nil {
			return nil, err
		}
		b.platform = config.Platform()
	}
	if b.platform == nil || b.platform.OS == "" || b.platform.OS == "unknown" {
		return nil, nil
	}
	return []build{b}, nil
}

// maxIndexDepth limits how deeply image indexes may be nested.
const maxIndexDepth = 4

func buildsOf(descriptor *remote.Descriptor) ([]build, error) {
	switch {
	case descriptor.MediaType.IsIndex():
		index, err := descriptor.ImageIndex()
		if err != nil {
			return nil, err
		}
		return buildsIn(index, maxIndexDepth)
	case descriptor.MediaType.IsImage():
		return build{digest: descriptor.Digest, open: descriptor.Image}.ifImage()
	}
	return nil, nil
}

func buildsIn(index v1.ImageIndex, depth int) ([]build, error) {
	if depth == 0 {
		return nil, errNoManifest
	}
	listing, err := index.IndexManifest()
	if err != nil {
		return nil, err
	}
	var builds []build
	for _, child := range listing.Manifests {
		var more []build
		isImage := child.MediaType.IsImage() && child.ArtifactType == ""
		switch {
		case child.MediaType.IsIndex():
			var inner v1.ImageIndex
			inner, err = index.ImageIndex(child.Digest)
			if err == nil {
				more, err = buildsIn(inner, depth-1)
			}
		case child.Platform != nil || isImage:
			open := func() (v1.Image, error) { return index.Image(child.Digest) }
			more, err = build{child.Digest, child.Platform, open}.ifImage()
		}
		if err != nil {
			return nil, childError(err)
		}
		builds = append(builds, more...)
	}
	return builds, nil
}

// childError converts "not found" for a manifest inside an index to another error, so that the image itself is not reported as absent.
func childError(err error) error {
	if failure(err, true).Status == lint.Absent {
		return errMissingBuild
	}
	return err
}
