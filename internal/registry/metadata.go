package registry

import (
	"maps"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// Metadata is what an image's configuration says about how the image was built. Any part may contain a secret.
type Metadata struct {
	// Settings has the labels and the environment variables. A label wins over a variable of the same name.
	Settings map[string]string
	// History has the command of each build step, oldest first.
	History []string
	// Created is the build date. A reproducible build states no date, or a made-up date such as 1970.
	Created time.Time
	// Architectures are the processor architectures of the image's Linux builds, if the image has an index.
	Architectures []string
}

// HasBuildDate reports whether the image states a date on which an engine can have been built.
func (m Metadata) HasBuildDate() bool {
	const firstPlausibleYear = 2020
	return m.Created.Year() >= firstPlausibleYear
}

// getMetadata reads an image's configuration. For a multi-platform index it reads the first build.
func getMetadata(ref name.Reference, options ...remote.Option) (reply, error) {
	descriptor, err := remote.Get(ref, options...)
	if err != nil {
		return reply{}, err
	}
	m := reply{Resolution: found(descriptor.Descriptor)}
	// An image without an index is read directly, because it has labels even if it states no platform.
	builds := []build{{open: descriptor.Image}}
	if !descriptor.MediaType.IsImage() {
		builds, err = buildsOf(descriptor)
		if err != nil || len(builds) == 0 {
			return m, err
		}
	}
	config, err := builds[0].config()
	if err != nil {
		return m, err
	}
	m.metadata = metadataOf(config)
	for _, b := range builds {
		if b.platform != nil && b.platform.OS == "linux" {
			m.metadata.Architectures = append(m.metadata.Architectures, b.platform.Architecture)
		}
	}
	return m, nil
}

func metadataOf(config *v1.ConfigFile) Metadata {
	metadata := Metadata{Settings: map[string]string{}, Created: config.Created.Time}
	for _, variable := range config.Config.Env {
		name, value, _ := strings.Cut(variable, "=")
		metadata.Settings[name] = value
	}
	maps.Copy(metadata.Settings, config.Config.Labels)
	for _, step := range config.History {
		metadata.History = append(metadata.History, step.CreatedBy)
	}
	return metadata
}
