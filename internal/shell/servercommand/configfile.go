package servercommand

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// fileName is equal for the ways of writing one path: with or without quotes, braces and a leading ./.
func (s *script) fileName(at Range) string {
	written := s.text[min(at.Start, at.End, len(s.text)):min(at.End, len(s.text))]
	return path.Clean(strings.NewReplacer(`"`, "", "'", "", "{", "", "}", "").Replace(written))
}

var keyLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^( *)([A-Za-z_][\w.-]*):(?:[ \t]+([^\r\n]*?))?\s*$`) })

// An openKey is a key whose value goes on in the lines below.
type openKey struct {
	indent int
	// name is empty within a list or a text, whose lines are no keys of the engine.
	name string
}

// configArguments reads the here-documents that are written to a server's file of options. They are read by line, since
// they are only YAML once the shell has filled them in and joined them.
func (s *script) configArguments(engineName string, files []string) (arguments []Argument) {
	var open []openKey
	var docs []Range
	for _, file := range wording.AppendNew(nil, files...) {
		docs = append(docs, s.heredocs[file]...)
	}
	for _, doc := range docs {
		at := doc.Start
		for line := range strings.Lines(s.text[doc.Start:min(doc.End, len(s.text))]) {
			start := at
			words := strings.TrimSpace(line)
			at += len(line)
			if words == "" || words[0] == '#' || !strings.HasSuffix(line, "\n") { // the last line is the end marker
				continue
			}
			indent := len(line) - len(strings.TrimLeft(line, " "))
			match := keyLine().FindStringSubmatch(line)
			open = slices.DeleteFunc(open, func(key openKey) bool { return key.indent >= indent })
			if match == nil || indent > 0 && len(open) == 0 || slices.ContainsFunc(open, func(key openKey) bool { return key.name == "" }) {
				open = append(open, openKey{indent, ""})
				continue
			}
			open = append(open, openKey{indent, match[2]})
			if a, passed := configArgument(engineName, open, match[3]); passed {
				a.At = Range{start + indent, start + indent + len(match[2])}
				arguments = append(arguments, a)
			}
			if match[3] != "" {
				open[len(open)-1].name = ""
			}
		}
	}
	return arguments
}

// configArgument makes a key of TensorRT-LLM's file. The other engines turn a top-level key into a flag, unless it is false.
func configArgument(engineName string, keys []openKey, value string) (a Argument, passed bool) {
	for _, key := range keys {
		a.Path = append(a.Path, key.name)
	}
	a.Kind = engine.KeyArgument
	if engineName == "trtllm" {
		return a, true
	}
	a.Name = "--" + a.Path[0]
	a.Path = a.Path[1:]
	if len(a.Path) == 0 {
		a.Kind = engine.FlagArgument
		a.Path = nil
	}
	return a, !slices.Contains([]string{"false", "null"}, strings.ToLower(value))
}
