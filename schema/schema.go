// Package schema holds the JSON Schemas of masters, the changelog and
// runners.yaml, and validates YAML against them, against house schemas and against srt-slurm's.
//
// Start with [Builtin] or [House]. The Validate methods of the [Schema] return each [Violation] as a plain sentence with its place.
package schema

import (
	"embed"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The names of the built-in schemas.
const (
	Master    = "master"
	Changelog = "changelog"
	Runners   = "runners"
)

// Job is what a house schema for jobs is filed under. There is no built-in one.
const Job = "job"

//go:embed *.json
var files embed.FS

// Names returns the names of the built-in schemas.
func Names() []string { return []string{Master, Changelog, Runners} }

// Text returns a built-in schema's JSON, and whether there is one of that name.
func Text(name string) (string, bool) {
	data, err := files.ReadFile(name + ".json")
	return string(data), err == nil
}

// A Schema is compiled and ready to validate.
type Schema struct {
	compiled *jsonschema.Schema
	document jsonValue
	house    bool
	// outside is set for another program's schema, whose alternatives have no wording of their own.
	outside bool
}

// jsonValue is decoded JSON, as the validator takes it.
type jsonValue = any

var builtins memo.Map[string, *Schema]

// Builtin returns the schema of that name, compiled on first use.
func Builtin(name string) *Schema {
	return builtins.Get(name, func() *Schema {
		text, _ := Text(name)
		s, err := compile(text, uncheckedURL)
		if err != nil {
			panic(fmt.Sprintf("built-in schema %q: %v", name, err))
		}
		return s
	})
}

// House compiles a user's schema. It cannot refer to other files or to the network.
func House(path, text string) (*Schema, error) {
	s, err := compile(text, checkedURL)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable JSON Schema: %s", path, strings.Join(strings.Fields(err.Error()), " "))
	}
	s.house = true
	return s, nil
}

// The validator holds a schema to the metaschema before it compiles it, which takes most of the time, unless its address is under
// json-schema.org. A user's schema needs that check. Ours get it in a test, and srt-slurm's is generated. Neither address is contacted.
const (
	checkedURL   = "sweeplint:///schema.json"
	uncheckedURL = "https://json-schema.org/sweeplint/schema.json"
)

// A loader serves one document, and nothing else.
type loader struct {
	url      string
	document jsonValue
}

func (l loader) Load(url string) (jsonValue, error) {
	if url != l.url {
		return nil, errors.New("$ref may only point inside the same file")
	}
	return l.document, nil
}

// compile reads a schema, or the part of it that a fragment of the address names.
func compile(text, address string) (s *Schema, err error) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.TrimPrefix(text, yamldoc.BOM)))
	if err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // the compiler trusts an unchecked schema's types
			err = fmt.Errorf("it is malformed: %v", cause)
		}
	}()
	compiler := jsonschema.NewCompiler()
	url, _, _ := strings.Cut(address, "#")
	compiler.UseLoader(loader{url, document})
	s = &Schema{document: document}
	s.compiled, err = compiler.Compile(address)
	return s, err
}

// A subschema is an object in a schema's document.
type subschema map[string]jsonValue

func (s subschema) text(keyword string) string {
	text, _ := s[keyword].(string)
	return text
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// enclosing returns the subschema at a location, and then those around it, up to the root.
func (s *Schema) enclosing(location string) []subschema {
	_, pointer, _ := strings.Cut(location, "#")
	var chain []subschema
	value := s.document
	for i, step := range strings.Split(pointer, "/") {
		step, _ = url.PathUnescape(step)
		step = pointerEscapes.Replace(step)
		if object, ok := value.(map[string]jsonValue); ok && i > 0 {
			value = object[step]
		} else if list, ok := value.([]jsonValue); ok {
			if index, err := strconv.Atoi(step); err == nil && index < len(list) {
				value = list[index]
			}
		}
		if object, ok := value.(map[string]jsonValue); ok {
			chain = append([]subschema{object}, chain...)
		}
	}
	return chain
}

// describesFile reports whether the schema is about a whole master or
// changelog, as editors need it, and not about one config or entry.
func (s *Schema) describesFile() bool {
	for _, c := range append([]*jsonschema.Schema{s.compiled, s.compiled.Ref}, s.compiled.AllOf...) {
		if c == nil || len(c.Properties) > 0 {
			continue
		}
		if _, keyed := c.AdditionalProperties.(*jsonschema.Schema); keyed || c.PatternProperties != nil || c.PropertyNames != nil || c.Items != nil || c.Items2020 != nil {
			return true
		}
	}
	return false
}
