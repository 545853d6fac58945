package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/learn/source"
)

// trustedRemotes are the registries and engine sources that may be contacted.
// A change's author must not choose them, so they never come from the head's configuration.
type trustedRemotes struct {
	config.Remotes
	// These notes explain why the registries or the sources differ from the head's configuration. A note is shown only by a command that uses that section.
	registriesNote, sourcesNote string
}

// TrustedRegistries returns the registries that a command may contact. If the base's setting is unreadable, it adds a note to the view.
func (v *View) TrustedRegistries() config.Registries {
	if v.remotes.registriesNote != "" {
		v.Notes = append(v.Notes, v.remotes.registriesNote)
	}
	return v.remotes.Registries
}

// readRemotes reads the registries and sources from the base's configuration. A section with an error allows nothing:
// the change that repairs the section must be able to pass, but must not supply its own remotes.
func (v *View) readRemotes() trustedRemotes {
	if v.source.path == "" {
		return trustedRemotes{Remotes: resolveFolders(v.Config.Remotes, v.Root)}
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
	trusted.Remotes = resolveFolders(config.Remotes{Registries: registries, Sources: sources}, v.Root)
	return trusted
}

// resolveFolders returns a copy of remotes in which each relative source folder is resolved against root.
func resolveFolders(remotes config.Remotes, root string) config.Remotes {
	remotes.Sources = source.PlacesFrom(remotes.Sources, root)
	return remotes
}
