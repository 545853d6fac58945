package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
)

// An Option is a setting of a rule, which users give under the rule's name in .sweeplint.yaml.
type Option struct {
	Name, Doc string
	// Default has one item, unless List is set.
	Default []string
	List    bool
	// Choices are the allowed values; nil allows any.
	Choices []string
	// Integer is set where the value must be a whole number, from 0 up.
	Integer bool
	// FromHead is set for an option that a change may set for itself, even where the base's configuration judges the change.
	FromHead bool
}

// Choice returns an option that takes one of the choices, by default the first.
func Choice(name, doc string, choices ...string) *Option {
	return &Option{Name: name, Doc: doc, Default: choices[:1], Choices: choices}
}

// List returns an option that takes a list of strings.
func List(name, doc string, defaults ...string) *Option {
	return &Option{Name: name, Doc: doc, Default: defaults, List: true}
}

// Int returns an option that takes a whole number, from 0 up.
func Int(name, doc string, standard int) *Option {
	return &Option{Name: name, Doc: doc, Default: []string{strconv.Itoa(standard)}, Integer: true}
}

// Int is Value for an option that the function Int has made.
func (o *Option) Int(pass *Pass, config *sweep.Config) int {
	value, err := strconv.Atoi(o.Value(pass, config))
	if err != nil {
		pass.Fail(fmt.Errorf("the option %s is %q; write a whole number", o.Name, o.Value(pass, config)))
	}
	return value
}

// Values returns the option's values for a config, after any overrides. The config may be nil.
func (o *Option) Values(pass *Pass, config *sweep.Config) []string {
	for _, rule := range pass.context.Rules {
		if slices.Contains(rule.Options, o) {
			return pass.Settings().Values(rule.Name, o, config)
		}
	}
	// The rule that declares the option is not in this binary.
	return o.Default
}

// Value is Values for an option that is no list.
func (o *Option) Value(pass *Pass, config *sweep.Config) string {
	return cmp.Or(o.Values(pass, config)...)
}

// Settings is the user's configuration as plain data.
type Settings struct {
	// Repository is the owner/name that pull request links must point to. If empty, the repository is inferred.
	Repository string
	Rules      map[string]RuleSettings
	Overrides  []Override
	Schemas    []HouseSchema
	Waivers    Waivers
}

// Waivers says which rules each kind of waiver may silence. A nil list allows all rules, and an empty list none.
type Waivers struct{ Commit, Comment []string }

// RuleSettings is what the user has set for one rule.
type RuleSettings struct {
	Severity Severity // the severity that the user has set, or empty
	Options  map[string][]string
}

// An Override applies to the configs that match all three lists of
// patterns. An empty list matches any config. Later overrides win.
type Override struct {
	Keys, Runners, Frameworks []string
	Rules                     map[string]RuleSettings
}

// A HouseSchema is a JSON Schema that the user has added.
type HouseSchema struct {
	For        string // what the schema describes: master, changelog, runners or job
	Path, Text string
}

func (s Settings) layers(rule string, config *sweep.Config) []RuleSettings {
	layers := []RuleSettings{s.Rules[rule]}
	for _, o := range s.Overrides {
		if config != nil && o.appliesTo(config) {
			layers = append(layers, o.Rules[rule])
		}
	}
	return layers
}

func (o Override) appliesTo(config *sweep.Config) bool {
	return matches(o.Keys, config.Key) && matches(o.Runners, config.Runner.Value) && matches(o.Frameworks, config.Framework.Value)
}

func matches(patterns []string, value string) bool {
	return len(patterns) == 0 || wildcard.MatchAny(patterns, value)
}

// Values returns what a rule's option is set to for a config, which may be nil.
func (s Settings) Values(rule string, option *Option, config *sweep.Config) []string {
	values := option.Default
	for _, layer := range s.layers(rule, config) {
		if given, ok := layer.Options[option.Name]; ok {
			values = given
		}
	}
	return values
}

// Severity returns a rule's severity for a config, which may be nil.
func (s Settings) Severity(rule *Rule, config *sweep.Config) Severity {
	severity := rule.Severity
	for _, layer := range s.layers(rule.Name, config) {
		severity = cmp.Or(layer.Severity, severity)
	}
	return severity
}

// EverOn reports whether a rule is on for any config.
func (s Settings) EverOn(rule *Rule) bool {
	return s.Severity(rule, nil) != Off || slices.ContainsFunc(s.Overrides, func(o Override) bool {
		return cmp.Or(o.Rules[rule.Name].Severity, Off) != Off
	})
}
