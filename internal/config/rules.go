package config

import (
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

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

func (d *decoder) overrides(node yamldoc.Node) (overrides []lint.Override) {
	if node.IsSet() && node.Kind() != yamldoc.List {
		d.wrongKind(node, "a list")
	}
	for _, item := range node.Items() {
		var o lint.Override
		d.fields(item, "field", fieldReaders{
			"rules": func(n yamldoc.Node) { o.Rules = d.ruleSettings(n) },
			"match": func(match yamldoc.Node) {
				if !d.succeeds(func() { d.match(match, &o) }) {
					o = lint.Override{} // without its invalid part, the match would select too many configs
				}
			},
		})
		if len(slices.Concat(o.Keys, o.Runners, o.Frameworks)) == 0 {
			d.fail(item, "this override selects no configs", "give it a match with key, runner or framework")
			continue
		}
		overrides = append(overrides, o)
	}
	return overrides
}

func (d *decoder) match(node yamldoc.Node, o *lint.Override) {
	d.fields(node, "field", fieldReaders{
		"key":       func(n yamldoc.Node) { o.Keys = d.texts(n) },
		"runner":    func(n yamldoc.Node) { o.Runners = d.texts(n) },
		"framework": func(n yamldoc.Node) { o.Frameworks = d.texts(n) },
	})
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
	readers := fieldReaders{"severity": func(n yamldoc.Node) { settings.Severity = d.severity(n) }}
	if node.Kind() != yamldoc.Mapping {
		readers["severity"](node)
		return settings
	}
	for _, option := range rule.Options {
		readers[option.Name] = func(n yamldoc.Node) {
			var values []string
			if d.succeeds(func() { values = d.optionValues(option, n) }) {
				settings.Options[option.Name] = values
			}
		}
	}
	d.fields(node, rule.Name+" option", readers)
	return settings
}

func (d *decoder) severity(node yamldoc.Node) lint.Severity {
	choices := []string{string(lint.Error), string(lint.Warning), string(lint.Off)}
	return lint.Severity(d.choice(node, "severity", choices))
}

func (d *decoder) optionValues(option *lint.Option, node yamldoc.Node) []string {
	items := []yamldoc.Node{node}
	if option.List {
		items = d.items(node)
	}
	values := []string{}
	for _, item := range items {
		if option.Integer {
			values = append(values, d.integer(item))
		} else {
			values = append(values, d.choice(item, option.Name, option.Choices))
		}
	}
	return values
}

// AdoptHeadOptions copies from the head's configuration the rule options that a change is allowed to set for itself, also within overrides.
func (c *Config) AdoptHeadOptions(head *Config, rules []*lint.Rule) {
	for name, adopted := range headOptions(head.Settings.Rules, rules) {
		if c.Settings.Rules == nil {
			c.Settings.Rules = map[string]lint.RuleSettings{}
		}
		merged := lint.RuleSettings{Severity: c.Settings.Rules[name].Severity, Options: map[string][]string{}}
		maps.Copy(merged.Options, c.Settings.Rules[name].Options)
		maps.Copy(merged.Options, adopted.Options)
		c.Settings.Rules[name] = merged
	}
	for _, override := range head.Settings.Overrides {
		override.Rules = headOptions(override.Rules, rules)
		if len(override.Rules) > 0 {
			c.Settings.Overrides = append(c.Settings.Overrides, override)
		}
	}
}

// headOptions returns a copy of rule settings that has only the options marked FromHead, and no severities.
func headOptions(settings map[string]lint.RuleSettings, rules []*lint.Rule) map[string]lint.RuleSettings {
	kept := map[string]lint.RuleSettings{}
	for _, rule := range rules {
		options := map[string][]string{}
		for _, option := range rule.Options {
			if values, ok := settings[rule.Name].Options[option.Name]; ok && option.FromHead {
				options[option.Name] = values
			}
		}
		if len(options) > 0 {
			kept[rule.Name] = lint.RuleSettings{Options: options}
		}
	}
	return kept
}
