// Package config reads .sweeplint.yaml.
package config

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Path is the default place of the configuration, relative to the repository's root.
const Path = ".sweeplint.yaml"

// A Config is the user's configuration. The zero Config is the default.
type Config struct {
	Settings     lint.Settings
	TargetBranch string
	Layout       sweep.Layout
	Registries   Registries
}

// Registries says where images may be looked up.
type Registries struct {
	// Allow is nil where the default list applies.
	Allow   []string
	Mirrors map[string]string
}

// Parse reads a configuration strictly. House schemas are read from files.
func Parse(name, text string, rules []*lint.Rule, files sweep.Files) (*Config, error) {
	d := &decoder{rules: rules}
	c := &Config{}
	d.fields(d.root(name, text), "field", fieldReaders{
		"version":       d.version,
		"repository":    func(n yamldoc.Node) { c.Settings.Repository = d.repository(n) },
		"target-branch": func(n yamldoc.Node) { c.TargetBranch = d.text(n) },
		"files":         func(n yamldoc.Node) { c.Layout = d.layout(n) },
		"schemas":       func(n yamldoc.Node) { c.Settings.Schemas = d.schemas(n, files) },
		"registries":    func(n yamldoc.Node) { c.Registries = d.registries(n) },
		"rules":         func(n yamldoc.Node) { c.Settings.Rules = d.ruleSettings(n) },
		"waivers":       func(n yamldoc.Node) { c.Settings.Waivers = d.waivers(n) },
		"overrides":     func(n yamldoc.Node) { c.Settings.Overrides = d.overrides(n) },
	})
	return c, d.err
}

// ParseRegistries reads only that section. It serves for a base's
// configuration, whose other faults must not block the change that mends them.
func ParseRegistries(name, text string) (Registries, error) {
	d := &decoder{}
	registries := d.registries(d.root(name, text).Get("registries"))
	return registries, d.err
}

func (d *decoder) version(node yamldoc.Node) {
	if version, _ := node.Int(); version != 1 {
		d.fail(node, "version "+node.Text()+" is not known", "write version: 1, or upgrade sweeplint")
	}
}

func (d *decoder) repository(node yamldoc.Node) string {
	repository := d.text(node)
	if !sweep.IsRepository(repository) {
		d.fail(node, fmt.Sprintf("%q is not a repository", repository), "write it as owner/name")
	}
	return repository
}

func (d *decoder) layout(node yamldoc.Node) (layout sweep.Layout) {
	d.fields(node, "field", fieldReaders{
		"changelog": func(n yamldoc.Node) { layout.Changelog = d.path(n) },
		"runners":   func(n yamldoc.Node) { layout.Runners = d.path(n) },
		"masters": func(n yamldoc.Node) {
			for _, item := range d.items(n) {
				layout.Masters = append(layout.Masters, d.path(item))
			}
		},
	})
	return layout
}

func (d *decoder) path(node yamldoc.Node) string {
	name := path.Clean(d.text(node))
	if !fs.ValidPath(name) || name == "." {
		d.fail(node, fmt.Sprintf("%q is not a file inside the repository", node.Text()), "write a path relative to its root")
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
				}
				schemas = append(schemas, lint.HouseSchema{For: target, Path: name, Text: text})
			}
		}
	}
	d.fields(node, "schema", readers)
	return schemas
}

func (d *decoder) registries(node yamldoc.Node) (registries Registries) {
	host := func(n yamldoc.Node) string {
		if err := CheckHost(d.text(n)); err != nil {
			d.fail(n, err.Error(), "leave out any scheme or path")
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

// CheckHost reports whether text is a registry's address.
func CheckHost(text string) error {
	if _, err := sweep.ParseImage(text + "#repository"); err != nil || strings.Contains(text, "#") {
		return fmt.Errorf("%q is not HOST or HOST:PORT", text)
	}
	return nil
}

func (d *decoder) waivers(node yamldoc.Node) (waivers lint.Waivers) {
	rules := func(n yamldoc.Node) []string {
		names := []string{}
		switch n.Text() {
		case "all":
			return nil
		case "none":
			return names
		}
		if !n.IsSet() {
			d.wrongKind(n, "all, none or a list of rules")
		}
		for _, item := range d.items(n) {
			names = append(names, d.choice(item, "rule", lint.Names(d.rules)))
		}
		return names
	}
	d.fields(node, "kind of waiver", fieldReaders{
		"commit":  func(n yamldoc.Node) { waivers.Commit = rules(n) },
		"comment": func(n yamldoc.Node) { waivers.Comment = rules(n) },
	})
	return waivers
}

// AdoptKnownFields takes the schema rule's known-fields from another configuration, overrides included.
func (c *Config) AdoptKnownFields(other *Config) {
	const rule, option = "schema", "known-fields"
	adopt := func(from map[string]lint.RuleSettings) map[string]lint.RuleSettings {
		if values, ok := from[rule].Options[option]; ok {
			return map[string]lint.RuleSettings{rule: {Options: map[string][]string{option: values}}}
		}
		return nil
	}
	if top := adopt(other.Settings.Rules); top != nil {
		if c.Settings.Rules == nil {
			c.Settings.Rules = map[string]lint.RuleSettings{}
		}
		c.Settings.Rules[rule] = lint.RuleSettings{Severity: c.Settings.Rules[rule].Severity, Options: top[rule].Options}
	}
	for _, override := range other.Settings.Overrides {
		if override.Rules = adopt(override.Rules); override.Rules != nil {
			c.Settings.Overrides = append(c.Settings.Overrides, override)
		}
	}
}

func (d *decoder) overrides(node yamldoc.Node) (overrides []lint.Override) {
	if node.IsSet() && node.Kind() != yamldoc.List {
		d.wrongKind(node, "a list")
	}
	for _, item := range node.Items() {
		var o lint.Override
		d.fields(item, "field", fieldReaders{
			"rules": func(n yamldoc.Node) { o.Rules = d.ruleSettings(n) },
			"match": func(match yamldoc.Node) {
				d.fields(match, "field", fieldReaders{
					"key":       func(n yamldoc.Node) { o.Keys = d.texts(n) },
					"runner":    func(n yamldoc.Node) { o.Runners = d.texts(n) },
					"framework": func(n yamldoc.Node) { o.Frameworks = d.texts(n) },
				})
			},
		})
		if len(slices.Concat(o.Keys, o.Runners, o.Frameworks)) == 0 {
			d.fail(item, "this override selects no configs", "give it a match with key, runner or framework")
		}
		overrides = append(overrides, o)
	}
	return overrides
}

func (d *decoder) ruleSettings(node yamldoc.Node) map[string]lint.RuleSettings {
	all := map[string]lint.RuleSettings{}
	readers := fieldReaders{}
	for _, rule := range d.rules {
		readers[rule.Name] = func(n yamldoc.Node) { all[rule.Name] = d.rule(rule, n) }
	}
	d.fields(node, "rule", readers)
	return all
}

func (d *decoder) rule(rule *lint.Rule, node yamldoc.Node) lint.RuleSettings {
	settings := lint.RuleSettings{Options: map[string][]string{}}
	readers := fieldReaders{"severity": func(n yamldoc.Node) {
		settings.Severity = lint.Severity(d.choice(n, "severity", []string{string(lint.Error), string(lint.Warning), string(lint.Off)}))
	}}
	if node.Kind() != yamldoc.Mapping {
		readers["severity"](node)
		return settings
	}
	for _, option := range rule.Options {
		readers[option.Name] = func(n yamldoc.Node) {
			items := []yamldoc.Node{n}
			if option.List {
				items = d.items(n)
			}
			values := []string{}
			for _, item := range items {
				if option.Integer {
					values = append(values, d.integer(item))
				} else {
					values = append(values, d.choice(item, option.Name, option.Choices))
				}
			}
			settings.Options[option.Name] = values
		}
	}
	d.fields(node, rule.Name+" option", readers)
	return settings
}
