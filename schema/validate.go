package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Violation is one way in which YAML breaks a schema.
type Violation struct {
	Kind Kind
	At   yamldoc.Span
	// Node is the faulty value, or the mapping with an unknown or missing field.
	Node yamldoc.Node
	// Parent is the list or mapping that contains Node. Key is the key of an unknown field.
	Parent, Key yamldoc.Node
	Message     string
	Help        string

	// Name is the unknown or missing field, or the value that is not among Known.
	// It is also set for a field that has text in place of a mapping, which an earlier format may have allowed.
	Name string
	// Known are the field names or values that the schema allows in place of Name.
	Known []string
	// Place identifies the part of the schema that is violated.
	Place string
	// Path lists the keys and indexes that lead from the validated value to Node.
	Path []string
}

// A Kind is a category of violations.
type Kind int

// The kinds of violation.
const (
	WrongValue Kind = iota
	NotAChoice
	UnknownField
	MissingField
	// BrokenRule is a violation for which the schema has its own message, such as a rule across several fields.
	BrokenRule
)

// ValidateConfig checks one config of a master.
func (s *Schema) ValidateConfig(config *sweep.Config) []Violation {
	root := place{key: config.Block.Key(), value: config.Node, name: "the config"}
	if s.describesFile() {
		return s.validate(root, map[string]jsonValue{config.Key: instance("", config.Node, true)}, 1)
	}
	return s.validate(root, instance("", config.Node, true), 0)
}

// ValidateEntry checks one entry of the changelog.
func (s *Schema) ValidateEntry(entry *sweep.Entry) []Violation {
	root := place{value: entry.Node, name: "the entry"}
	if s.describesFile() {
		return s.validate(root, []jsonValue{instance("", entry.Node, true)}, 1)
	}
	return s.validate(root, instance("", entry.Node, true), 0)
}

// ValidateJob checks a row with its config, scenario and bound recipe, which may be the zero Recipe.
// A violation points at the offending value, in the master or in a recipe.
func (s *Schema) ValidateJob(row *sweep.Row, recipe srt.Recipe) []Violation {
	config := row.Config
	key := config.Block.Key()
	field := func(name string, at, value yamldoc.Node) yamldoc.Field {
		return yamldoc.Field{Key: yamldoc.TextAt(at, name), Value: value}
	}
	scenario := []yamldoc.Field{field("type", row.Node, yamldoc.TextAt(row.Node, row.Scenario.Type))}
	for _, name := range []string{"isl", "osl"} {
		if length := row.Item.Get(name); length.IsSet() {
			scenario = append(scenario, field(name, length, length))
		} else {
			scenario = append(scenario, field(name, row.Node, yamldoc.IntAt(row.Node, 0)))
		}
	}
	withoutRows := config.Node.Map(func(name, value yamldoc.Node) yamldoc.Node {
		if name.Text() == "scenarios" || name.Text() == "seq-len-configs" {
			return yamldoc.Node{}
		}
		return value
	})
	fields := []yamldoc.Field{
		field("key", key, key),
		field("config", key, withoutRows),
		field("scenario", row.Node, yamldoc.Compose(row.Node, scenario)),
		field("row", row.Node, row.Node),
	}
	if recipe.Node().IsSet() {
		fields = append(fields, field("recipe", recipe.Node(), recipe.Node()))
	}
	job := yamldoc.Compose(row.Node, fields)
	return s.validate(place{value: job, name: "the job"}, instance("", job, true), 0)
}

// ValidateFile checks the root of a file.
func (s *Schema) ValidateFile(root yamldoc.Node) []Violation {
	return s.validate(place{value: root, name: "the file"}, instance("", root, true), 0)
}

// validate checks a JSON value that was converted from root. wrapped is the number of lists or mappings that were added around root.
func (s *Schema) validate(root place, value jsonValue, wrapped int) []Violation {
	failure, failed := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(value))
	if !failed {
		return nil
	}
	var violations []Violation
	for _, leaf := range leavesOf(failure, s.external) {
		path := leaf.InstanceLocation[min(wrapped, len(leaf.InstanceLocation)):]
		for _, v := range s.explain(leaf, root.follow(path)) {
			v.Path = path
			violations = append(violations, v)
		}
	}
	slices.SortFunc(violations, func(a, b Violation) int { return cmp.Or(a.At.Start-b.At.Start, strings.Compare(a.Message, b.Message)) })
	return slices.CompactFunc(violations, func(a, b Violation) bool { return a.At == b.At && a.Message == b.Message })
}

func (s *Schema) explain(e *jsonschema.ValidationError, at place) []Violation {
	chain := s.enclosing(e.SchemaURL)
	v := Violation{At: at.span(), Node: at.value, Parent: at.parent, Place: e.SchemaURL}
	violations := []Violation{v}
	switch k := e.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		properties, _ := chain[0]["properties"].(map[string]jsonValue)
		v.Kind = UnknownField
		v.Known = slices.Sorted(maps.Keys(properties))
		violations = nil
		for _, name := range k.Properties {
			v.Key, _ = at.value.Field(name)
			v.Name = name
			v.At = v.Key.Span()
			v.Message = fmt.Sprintf("unknown field %s in %s", name, at.name)
			violations = append(violations, v)
		}
	case *kind.Required:
		v.Kind = MissingField
		violations = nil
		for _, name := range k.Missing {
			v.Name = name
			v.Message = fmt.Sprintf("%s lacks the required field %s", at.name, name)
			v.Help = "add it"
			violations = append(violations, v)
		}
	default:
		describeFailure(&violations[0], e.ErrorKind, at)
	}
	if custom := s.customMessage(chain); custom != "" {
		for i, plain := range violations {
			violations[i] = Violation{Kind: BrokenRule, At: plain.At, Node: plain.Node, Parent: plain.Parent, Message: custom}
			if s.house {
				violations[i].Help = plain.Message
			}
		}
	}
	return violations
}

// customMessage returns the innermost errorMessage in a chain of subschemas. In a house schema, a description or title serves as a message too.
func (s *Schema) customMessage(chain []subschema) string {
	keywords := []string{"errorMessage"}
	if s.house {
		keywords = append(keywords, "description", "title")
	}
	for _, enclosing := range chain {
		for _, keyword := range keywords {
			if text := enclosing.text(keyword); text != "" {
				return text
			}
		}
	}
	return ""
}
