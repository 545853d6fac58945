package workspace

import (
	"errors"
	"io/fs"
	"maps"

	"github.com/sweeplint/sweeplint/internal/core/config"
	"github.com/sweeplint/sweeplint/internal/input/source"
)

// TrustedRegistries returns the registries that a check may contact. A change's
// author chooses the images, so these come from the base and never from the head.
func (v *View) TrustedRegistries() (config.Registries, error) {
	if v.source.path == "" {
		return v.Config.Registries, nil
	}
	text, err := v.baseConfigText()
	if err != nil {
		return config.Registries{}, err
	}
	registries, err := config.ParseRegistries(v.source.name, text)
	if err != nil {
		// With the base's configuration broken, the change that mends it must be able to pass, but not by rules of its own.
		v.Notes = append(v.Notes, "no registry is allowed, since the base's configuration cannot be read: "+err.Error())
		return config.Registries{Allow: []string{}}, nil
	}
	return registries, nil
}

// TrustedSources is TrustedRegistries for the places of the sources. Its folders are relative to Root.
func (v *View) TrustedSources() (map[string]source.Place, error) {
	if v.source.path == "" {
		return v.Config.Sources, nil
	}
	text, err := v.baseConfigText()
	if err != nil {
		return nil, err
	}
	places, err := config.ParseSources(v.source.name, text)
	if err != nil {
		v.Notes = append(v.Notes, "all sources are off, since the base's configuration cannot be read: "+err.Error())
		for _, name := range source.Names() {
			places[name] = source.Off
		}
	} else if !maps.Equal(places, v.Config.Sources) {
		v.Notes = append(v.Notes, "sources in "+v.source.name+" count once they are on the target branch; until then, pass --source")
	}
	return places, nil
}

// baseConfigText returns the base's configuration file, which is empty if there is no base or no such file.
func (v *View) baseConfigText() (string, error) {
	if v.Base == nil {
		return "", nil
	}
	text, err := v.Base.Files.Read(v.source.path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}
