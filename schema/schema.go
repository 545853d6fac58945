// Package schema contains the JSON Schemas of masters, the changelog and runners.yaml.
// It validates YAML against these built-in schemas, against a team's own house schemas, and against srt-slurm's schema.
//
// Start with [Builtin] or [House]. The Validate methods of a [Schema] return each [Violation] as a plain sentence with its position.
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

// Job is the name of the house schema that validates jobs. There is no built-in schema for jobs.
const Job = "job"

//go:embed *.json
var files embed.FS

// Names returns the names of the built-in schemas.
func Names() []string { return []string{Master, Changelog, Runners} }

// Text returns the JSON of the built-in schema with a name, and whether that schema exists.
func Text(name string) (string, bool) {
	data, err := files.ReadFile(name + ".json")
	return string(data), err == nil
}

// A Schema is a compiled JSON Schema.
type Schema struct {
	compiled *jsonschema.Schema
	document jsonValue
	house    bool
	// external is set for another program's schema, which has no error messages for its anyOf and oneOf alternatives.
	external bool
}

// jsonValue is decoded JSON, as the validator takes it.
type jsonValue = any

var builtins memo.Map[string, *Schema]

// Builtin returns the built-in schema with a name. The schema is compiled on first use.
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

// House compiles a user's schema. The schema may not refer to other files or to the network.
func House(path, text string) (*Schema, error) {
	s, err := compile(text, checkedURL)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable JSON Schema: %s", path, strings.Join(strings.Fields(err.Error()), " "))
	}
	s.house = true
	return s, nil
}

// The URLs under which schemas are compiled. Neither URL is ever contacted.
//
// The library checks a schema against the metaschema, which takes most of the compile time, unless the schema's URL is under
// json-schema.org. A user's schema needs that check. A test checks the built-in schemas, and srt-slurm's schema is generated.
const (
	checkedURL   = "sweeplint:///schema.json"
	uncheckedURL = "https://json-schema.org/sweeplint/schema.json"
)

// A loader gives the schema compiler one document, and refuses every other URL.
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

// compile compiles a schema or, if the address has a #fragment, that part of the schema.
func compile(text, address string) (s *Schema, err error) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.TrimPrefix(text, yamldoc.BOM)))
	if err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // the compiler panics on wrong types in a schema that was not checked against the metaschema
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

// enclosing returns the subschema at a location, followed by the enclosing subschemas up to the root.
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

// describesFile reports whether the schema describes a whole master or changelog, as editors require, and not a single config or entry.
func (s *Schema) describesFile() bool {
	for _, c := range append([]*jsonschema.Schema{s.compiled, s.compiled.Ref}, s.compiled.AllOf...) {
		if c == nil || len(c.Properties) > 0 {
			continue
		}
		_, hasValueSchema := c.AdditionalProperties.(*jsonschema.Schema)
		describesKeys := hasValueSchema || c.PatternProperties != nil || c.PropertyNames != nil
		describesItems := c.Items != nil || c.Items2020 != nil
		if describesKeys || describesItems {
			return true
		}
	}
	return false
}
