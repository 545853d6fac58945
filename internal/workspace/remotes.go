package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/learn/source"
)

// trustedRemotes say what is contacted and believed. A change's author must not choose that, so they never come from the head.
type trustedRemotes struct {
	config.Remotes
	// The notes say why a section is not as the user may expect. They are shown only by a command that uses the section.
	registriesNote, sourcesNote string
}

// TrustedRegistries returns the registries that a check may contact.
func (v *View) TrustedRegistries() config.Registries {
	if v.remotes.registriesNote != "" {
		v.Notes = append(v.Notes, v.remotes.registriesNote)
	}
	return v.remotes.Registries
}

// readRemotes reads the base's remotes. A section that is broken allows nothing: the
// change that mends it must be able to pass, but not with remotes of its own.
func (v *View) readRemotes() trustedRemotes {
	if v.source.path == "" {
		return trustedRemotes{Remotes: anchored(v.Config.Remotes, v.Root)}
	}
	text, err := v.baseConfigText()
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	registries, registriesErr := config.ParseRegistries(v.source.name, text)
	sources, sourcesErr := config.ParseSources(v.source.name, text)

	var trusted trustedRemotes
	if err := cmp.Or(err, registriesErr); err != nil {
		trusted.registriesNote = "no registry is allowed, since the base's configuration cannot be read: " + err.Error()
		registries = config.Registries{Allow: []string{}}
	}
	if err := cmp.Or(err, sourcesErr); err != nil {
		trusted.sourcesNote = "all sources are off, since the base's configuration cannot be read: " + err.Error()
		for _, name := range source.Names() {
			sources[name] = source.Off
		}
	} else if !maps.Equal(sources, cmp.Or(v.headConfig, v.Config).Sources) {
		trusted.sourcesNote = "sources in " + v.source.name + " count once they are on the target branch; until then, pass --source"
	}
	trusted.Remotes = anchored(config.Remotes{Registries: registries, Sources: sources}, v.Root)
	return trusted
}

// anchored returns remotes in which each relative folder is taken from root.
func anchored(remotes config.Remotes, root string) config.Remotes {
	sources := map[string]source.Place{}
	for name, place := range remotes.Sources {
		sources[name] = place.From(root)
	}
	remotes.Sources = sources
	return remotes
}
