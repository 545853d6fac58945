// Package schemas holds a JSON Schema for each output that --format json prints.
//
// NAME.json describes the command NAME. A part that is used in several places is a file in defs, and a schema
// refers to defs/PART.json as "#/$defs/PART". No file has a $defs of its own.
package schemas

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *.json defs/*.json
var files embed.FS

// Names returns the outputs that have a schema, sorted.
func Names() []string {
	names, _ := fs.Glob(files, "*.json") // only a malformed pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".json")
	}
	return names
}

// Text returns an output's schema as one document, with the parts that it refers to.
func Text(name string) (string, error) {
	root, err := files.ReadFile(name + ".json")
	if err != nil {
		return "", err
	}
	var defs []string
	parts := references(nil, root)
	for i := 0; i < len(parts); i++ {
		part, err := files.ReadFile("defs/" + parts[i] + ".json")
		if err != nil {
			return "", err
		}
		defs = append(defs, fmt.Sprintf("%q: %s", parts[i], part))
		parts = references(parts, part)
	}
	// The parts are joined as text, because decoding would lose the order of the fields.
	if len(defs) > 0 {
		root = fmt.Appendf(root[:bytes.LastIndexByte(root, '}')], ", \"$defs\": {%s}}\n", strings.Join(defs, ","))
	}
	var out bytes.Buffer
	err = json.Indent(&out, root, "", "  ")
	return out.String(), err
}

// references adds the parts that a schema refers to, unless they are known already.
func references(known []string, schema []byte) []string {
	for _, rest := range strings.Split(string(schema), `"#/$defs/`)[1:] {
		if part, _, _ := strings.Cut(rest, `"`); !slices.Contains(known, part) {
			known = append(known, part)
		}
	}
	return known
}
