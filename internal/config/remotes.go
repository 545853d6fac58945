package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/redact"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Remotes are the settings that say which registries and engine sources are contacted. A change's author must not be able to choose them.
type Remotes struct {
	Registries Registries
	// Sources maps a source's name to the URL or folder that replaces its official repository. A folder may be relative to the repository's root.
	Sources map[string]source.Place
}

// Registries says which container registries may be contacted, and through which mirrors.
type Registries struct {
	// Allow lists the allowed registry hosts. If Allow is nil, the default list applies.
	Allow   []string
	Mirrors map[string]string
}

// CanonicalMirrors returns a new map of the mirrors, by each registry's canonical host name.
func (r Registries) CanonicalMirrors() map[string]string {
	mirrors := map[string]string{}
	for _, host := range slices.Sorted(maps.Keys(r.Mirrors)) {
		mirrors[imageref.CanonicalHost(host)] = r.Mirrors[host]
	}
	return mirrors
}

// ParseRegistries reads only the section registries of a configuration file. It is used for the base's configuration,
// where an error in another section must not block the change that repairs the error.
func ParseRegistries(name, text string) (Registries, error) {
	d := &decoder{}
	registries := d.registries(d.root(name, text).Get("registries"))
	return registries, d.err
}

// ParseSources reads only the section sources of a configuration file, and ignores errors in other sections.
func ParseSources(name, text string) (map[string]source.Place, error) {
	d := &decoder{}
	sources := d.sources(d.root(name, text).Get("sources"))
	return sources, d.err
}

func (d *decoder) registries(node yamldoc.Node) (registries Registries) {
	host := func(n yamldoc.Node) string {
		if err := CheckHost(d.text(n)); err != nil {
			d.fail(n, err.Error(), "leave out any scheme, credentials or path")
		}
		return n.Text()
	}
	d.fields(node, "field", fieldReaders{
		"allow": func(n yamldoc.Node) {
			registries.Allow = []string{}
			for _, item := range d.items(n) {
				registries.Allow = append(registries.Allow, host(item))
			}
		},
		"mirrors": func(n yamldoc.Node) {
			registries.Mirrors = map[string]string{}
			for key, value := range d.mapping(n).Fields() {
				registries.Mirrors[host(key)] = host(value)
			}
		},
	})
	return registries
}

// CheckHost returns an error unless text is a registry's address, in the form HOST or HOST:PORT.
func CheckHost(text string) error {
	if _, err := imageref.Parse(text + "#repository"); err != nil || strings.Contains(text, "#") {
		return fmt.Errorf("%q is not HOST or HOST:PORT", redact.URL(text))
	}
	return nil
}

func (d *decoder) sources(node yamldoc.Node) map[string]source.Place {
	places := map[string]source.Place{}
	readers := fieldReaders{}
	for _, name := range source.Names() {
		readers[name] = func(n yamldoc.Node) {
			place, err := source.ParsePlace(d.text(n))
			on, isBool := n.Bool() // YAML reads off, Off, no and false all as the boolean false
			switch {
			case isBool && on:
				place = source.Official(name)
			case isBool:
				place = source.Off
			case err != nil:
				d.fail(n, fmt.Sprintf("the source %s is not valid: %v", name, err), "write a git URL, a folder or off")
			}
			places[name] = place
		}
	}
	d.fields(node, "source", readers)
	return places
}
