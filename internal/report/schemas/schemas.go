// Package schemas has a JSON Schema for each output that --format json prints.
//
// The file NAME.json describes the output of the command NAME. A definition that several schemas share is a file in defs,
// and a schema refers to defs/PART.json as "#/$defs/PART". No file may have a $defs of its own.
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

// Names returns the names of the commands whose JSON output has a schema, sorted.
func Names() []string {
	names, _ := fs.Glob(files, "*.json") // Glob fails only for a malformed pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".json")
	}
	return names
}

// Text returns the JSON Schema of a command's output as one document, including the shared definitions that the schema refers to.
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
	// The shared definitions are inserted as text, because decoding the schema would lose the order of its fields.
	if len(defs) > 0 {
		closingBrace := bytes.LastIndexByte(root, '}')
		root = fmt.Appendf(root[:closingBrace], ", \"$defs\": {%s}}\n", strings.Join(defs, ","))
	}
	var out bytes.Buffer
	err = json.Indent(&out, root, "", "  ")
	return out.String(), err
}

// references appends the names of the shared definitions that a schema refers to, without repeats.
func references(known []string, schema []byte) []string {
	for _, rest := range strings.Split(string(schema), `"#/$defs/`)[1:] {
		if part, _, _ := strings.Cut(rest, `"`); !slices.Contains(known, part) {
			known = append(known, part)
		}
	}
	return known
}
