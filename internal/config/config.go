// Package config reads .sweeplint.yaml.
package config

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/sweeplint/sweeplint/internal/support/redact"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Path is the configuration file's default path, relative to the repository's root.
const Path = ".sweeplint.yaml"

// A Config is the contents of .sweeplint.yaml. The zero Config has the default settings.
type Config struct {
	Settings     lint.Settings
	TargetBranch string
	Layout       sweep.Layout
	Remotes
	EngineCommits EngineCommits
}

// Parse parses a configuration file, and treats unknown fields as errors. The house schemas that it names are read from files.
// If there is an error, Parse still returns the valid settings.
func Parse(name, text string, rules []*lint.Rule, files sweep.Files) (*Config, error) {
	d := &decoder{rules: rules}
	c := &Config{}
	d.fields(d.root(name, text), "field", fieldReaders{
		"version":        d.version,
		"repository":     func(n yamldoc.Node) { c.Settings.Repository = d.repository(n) },
		"target-branch":  func(n yamldoc.Node) { c.TargetBranch = d.text(n) },
		"files":          func(n yamldoc.Node) { c.Layout = d.layout(n) },
		"schemas":        func(n yamldoc.Node) { c.Settings.Schemas = d.schemas(n, files) },
		"registries":     func(n yamldoc.Node) { c.Registries = d.registries(n) },
		"sources":        func(n yamldoc.Node) { c.Sources = d.sources(n) },
		"engine-commits": func(n yamldoc.Node) { c.EngineCommits = d.engineCommits(n) },
		"rules":          func(n yamldoc.Node) { c.Settings.Rules = d.ruleSettings(n) },
		"waivers":        func(n yamldoc.Node) { c.Settings.Waivers = d.waivers(n) },
		"overrides":      func(n yamldoc.Node) { c.Settings.Overrides = d.overrides(n) },
	})
	return c, d.err
}

func (d *decoder) version(node yamldoc.Node) {
	if version, _ := node.Int(); version != 1 {
		d.fail(node, "version "+node.Text()+" is not known", "write version: 1, or upgrade sweeplint")
	}
}

func (d *decoder) repository(node yamldoc.Node) string {
	repository := d.text(node)
	if !sweep.IsRepository(repository) {
		d.fail(node, fmt.Sprintf("%q is not a repository", redact.URL(repository)), "write it as owner/name")
		return ""
	}
	return repository
}

func (d *decoder) layout(node yamldoc.Node) (layout sweep.Layout) {
	d.fields(node, "field", fieldReaders{
		"changelog": func(n yamldoc.Node) { layout.Changelog = d.path(n) },
		"runners":   func(n yamldoc.Node) { layout.Runners = d.path(n) },
		"masters": func(n yamldoc.Node) {
			for _, item := range d.items(n) {
				if name := d.path(item); name != "" {
					layout.Masters = append(layout.Masters, name)
				}
			}
		},
	})
	return layout
}

func (d *decoder) path(node yamldoc.Node) string {
	name := path.Clean(d.text(node))
	if !fs.ValidPath(name) || name == "." {
		d.fail(node, fmt.Sprintf("%q is not a file inside the repository", node.Text()), "write a path relative to its root")
		return ""
	}
	return name
}

func (d *decoder) schemas(node yamldoc.Node, files sweep.Files) (schemas []lint.HouseSchema) {
	readers := fieldReaders{}
	for _, target := range append(schema.Names(), schema.Job) {
		readers[target] = func(n yamldoc.Node) {
			for _, item := range d.items(n) {
				name := d.path(item)
				text, err := files.Read(name)
				if err == nil {
					_, err = schema.House(name, text)
				}
				if err != nil {
					d.fail(item, err.Error(), "name a JSON Schema by its path from the repository's root")
					continue
				}
				schemas = append(schemas, lint.HouseSchema{For: target, Path: name, Text: text})
			}
		}
	}
	d.fields(node, "schema", readers)
	return schemas
}
