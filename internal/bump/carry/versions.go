package carry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A StaleVersion is a version, in a config or a recipe, that matches the config's old image tag but not the new tag.
type StaleVersion struct {
	// Name is the field that has the version, such as kv-offload-backend or identity.frameworks.sglang.
	Name string
	Node yamldoc.Node
	// New is the same component's version in the new tag, or "" if that is unknown.
	New string
	// Shared is set if another config or field needs the old version. SharedWith lists the configs that do.
	Shared     bool
	SharedWith []string

	stated statedVersion
}

// Fix returns the edit that writes the new version. There is no edit if the new version is unknown, or if the value is shared.
func (v StaleVersion) Fix() []sweep.Edit {
	at, found := v.Node.Find(v.Node.Text())
	if !found || v.Shared || v.New == "" {
		return nil
	}
	// Quote a version such as 1.10, which YAML would otherwise read as a number.
	if _, err := strconv.ParseFloat(v.New, 64); err == nil && at == v.Node.Span() {
		return []sweep.Edit{{At: at, Text: strconv.Quote(v.New)}}
	}
	return []sweep.Edit{{At: at, Text: v.New}}
}

// StaleVersions returns the versions that a config's new image makes stale, in the config and in the identity sections of its recipes.
func (m *Moves) StaleVersions(c *sweep.Config) []StaleVersion {
	var stale []StaleVersion
	seen := map[yamldoc.Span]bool{}
	for _, v := range m.versionsOf(c) {
		if seen[v.Node.Span()] {
			continue
		}
		seen[v.Node.Span()] = true
		if v.New != "" {
			d := m.decideVersion(v.stated)
			v.Shared = d.text != v.New
			v.SharedWith = d.conflicts(v.New)
		}
		stale = append(stale, v)
	}
	return stale
}

func (m *Moves) decideVersion(stated statedVersion) decision {
	return m.cachedDecision(stated.value, func() decision {
		if stated.inRecipe {
			return decide(m.finder.inRecipe(stated.binding, stated.value), m.wantedVersion)
		}
		return decide(m.finder.inMaster(stated.reference), m.wantedVersion)
	})
}

// wantedVersion returns the text that a config wants for a version, or "" if the config needs the old version.
func (m *Moves) wantedVersion(r reference) string {
	for _, v := range m.versionsOf(r.config) {
		sameField := strings.HasSuffix("."+r.path, "."+v.stated.path) && v.Node.Span() == r.value.Span()
		// Compare the names too: two backends may share a version through an alias, while only one backend's version comes from the image.
		if sameField && v.stated.parent.Get("name").Text() == r.parent.Get("name").Text() {
			return v.New
		}
	}
	return ""
}

// versionsOf returns a config's stale versions, without checking whether other configs share the values.
func (m *Moves) versionsOf(c *sweep.Config) []StaleVersion {
	stale, known := m.versions[c]
	if known {
		return stale
	}
	if moves := m.movesOf(c); len(moves) > 0 && moves[0].use.Field == "image" {
		stale = staleVersions(c, moves[0])
	}
	m.versions[c] = stale
	return stale
}

func staleVersions(c *sweep.Config, move imageMove) (stale []StaleVersion) {
	all := statedVersions(c)
	for _, stated := range all {
		for _, from := range move.from {
			if from.Tag == move.to.Tag && from.SameRepository(move.to) {
				continue
			}
			if next, isStale := stated.follow(from, move.to, all); isStale {
				name := strings.TrimSuffix(stated.path, ".version")
				stale = append(stale, StaleVersion{Name: name, Node: stated.value, New: next, stated: stated})
				break
			}
		}
	}
	return stale
}

// A statedVersion is the version of a component, as a config or one of its recipes records it.
type statedVersion struct {
	// For a version in a master, the reference's path starts at router or kv-offload-backend.
	reference
	binding sweep.Binding
	// component is normalized by imageref.ComponentName.
	component string
}

// statedVersions returns the versions that a config and its recipes record.
// It leaves out Dynamo if the recipes install Dynamo, since that version does not come from the image.
func statedVersions(c *sweep.Config) []statedVersion {
	var all []statedVersion
	seen := map[reference]bool{}
	installsDynamo := installsDynamo(c)
	add := func(r reference, b sweep.Binding, component string) {
		r.config = c
		installed := component == imageref.Dynamo && installsDynamo
		if r.value.Text() != "" && !installed && !seen[r] {
			seen[r] = true
			all = append(all, statedVersion{r, b, component})
		}
	}
	owners := []yamldoc.Node{c.Node}
	for _, row := range c.Rows {
		owners = append(owners, row.Node)
	}
	for _, owner := range owners {
		for _, field := range []string{"kv-offload-backend", "router"} {
			parent := owner.Get(field)
			version := reference{path: field + ".version", parent: parent, value: parent.Get("version")}
			add(version, sweep.Binding{}, componentOf(c, parent.Get("name").Text()))
		}
	}
	for _, b := range c.Bindings() {
		parent := b.Recipe.Get("identity", "frameworks")
		for key, value := range parent.Fields() {
			version := reference{path: "identity.frameworks." + key.Text(), parent: parent, value: value, inRecipe: true}
			add(version, b, imageref.ComponentName(key.Text()))
		}
	}
	return all
}

// componentOf returns the component that a router or an offloading backend is released with.
func componentOf(c *sweep.Config, name string) string {
	name = imageref.ComponentName(name)
	switch {
	case strings.HasPrefix(name, imageref.Dynamo), name == "kvbm":
		return imageref.Dynamo
	case name == "native", name == "hicache":
		return cmp.Or(srt.EngineOf(c.Framework.Value), name)
	}
	return cmp.Or(srt.EngineOf(name), name)
}

func installsDynamo(c *sweep.Config) bool {
	return slices.ContainsFunc(c.Bindings(), func(b sweep.Binding) bool {
		dynamo := b.Recipe.Get("dynamo")
		if install, stated := dynamo.Get("install").Bool(); stated {
			return install
		}
		isPresent := func(field string) bool { return dynamo.Get(field).Kind() != yamldoc.Absent }
		return slices.ContainsFunc([]string{"source", "version", "wheel", "hash"}, isPresent)
	})
}
