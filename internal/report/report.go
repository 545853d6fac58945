// Package report writes the commands' output as text, Markdown or JSON.
//
// A command's result builds one [Document] of paragraphs, lists and tables, and the document is rendered as text or as
// Markdown. The renderers do all the escaping, so that text from a linted repository cannot become markup, a terminal's
// control sequence or a GitHub workflow command.
//
// Package findings has the formats of a check, and package review has the reviewer's views of a change.
// The output of every other command is in the folder of the command's feature.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// JSONVersion is the version of all JSON outputs. Within a version, fields are added but never changed or removed.
const JSONVersion = 1

// An Output is a command's result. Its exported fields are the JSON format, and its document is the text and Markdown formats.
type Output interface {
	Document() *Document
}

// Write prints an output in the format "text", "markdown" or "json".
func Write(w io.Writer, format string, output Output) error {
	switch format {
	case "json":
		return WriteJSON(w, output)
	case "markdown":
		return writeString(w, output.Document().Markdown())
	}
	return writeString(w, output.Document().Text())
}

// WriteJSON writes a value as indented JSON. It escapes the characters that a terminal or a CI log could interpret.
func WriteJSON[T any](w io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	var out strings.Builder
	for _, r := range strings.ReplaceAll(encoded.String(), legacyCommand, `##\u005b`) {
		missedByEncoder := r > '~' && isControl(r)
		if r == '<' || missedByEncoder {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return writeString(w, out.String())
}

func writeString(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}

// NotNil returns a copy of a slice that is never nil, so that JSON shows an empty list as [] and not as null.
func NotNil[T any](items []T) []T { return append([]T{}, items...) }

// Saved is the part of a command's JSON output that lists the files written or, with --diff, has the patch.
type Saved struct {
	Written []string `json:"written"`
	Patch   string   `json:"patch"`
}
