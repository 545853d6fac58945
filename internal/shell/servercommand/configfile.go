package servercommand

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// fileName is equal for the ways of writing one path: with or without quotes, braces and a leading ./.
func (s *script) fileName(at Range) string {
	return path.Clean(strings.NewReplacer(`"`, "", "'", "", "{", "", "}", "").Replace(s.slice(at)))
}

var keyLine = lazyRegexp(`^( *)([A-Za-z_][\w.-]*):(?:[ \t]+([^\r\n]*?))?\s*$`)

// An openKey is a key whose value goes on in the lines below.
type openKey struct {
	indent int
	// name is empty within a list or a text, whose lines are no keys of the engine.
	name string
}

// A configReader reads the here-documents that are written to a server's file of options. It reads them by line, since
// they are only YAML once the shell has filled them in and joined them.
type configReader struct {
	engine    string
	open      []openKey
	arguments []Argument
}

func (s *script) configArguments(engineName string, files []string) []Argument {
	var docs []Range
	for _, file := range wording.AppendNew(nil, files...) {
		docs = append(docs, s.heredocs[file]...)
	}
	r := configReader{engine: engineName}
	for _, doc := range docs {
		at := doc.Start
		for line := range strings.Lines(s.slice(doc)) {
			// The last line, which has no line end, is the end marker.
			if strings.HasSuffix(line, "\n") {
				r.readLine(line, at)
			}
			at += len(line)
		}
	}
	for i := range r.arguments {
		// If several here-documents write the file, some may run in one branch only.
		r.arguments[i].Conditional = len(docs) > 1
	}
	return r.arguments
}

func (r *configReader) readLine(line string, at int) {
	if words := strings.TrimSpace(line); words == "" || words[0] == '#' {
		return
	}
	indent := len(line) - len(strings.TrimLeft(line, " "))
	match := keyLine().FindStringSubmatch(line)
	r.open = slices.DeleteFunc(r.open, func(key openKey) bool { return key.indent >= indent })
	lacksParent := indent > 0 && len(r.open) == 0
	inValue := slices.ContainsFunc(r.open, func(key openKey) bool { return key.name == "" })
	if match == nil || lacksParent || inValue {
		r.open = append(r.open, openKey{indent, ""})
		return
	}
	name := match[2]
	value := match[3]
	r.open = append(r.open, openKey{indent, name})
	if a, isPassed := r.argument(value); isPassed {
		a.At = Range{at + indent, at + indent + len(name)}
		if value != "" && !strings.ContainsAny(value, "$`\\") {
			start := at + strings.LastIndex(line, value)
			a.YAML = value
			a.ValueAt = Range{start, start + len(value)}
		}
		r.arguments = append(r.arguments, a)
	}
	if value != "" {
		r.open[len(r.open)-1].name = ""
	}
}

// argument returns the innermost open key as a key of TensorRT-LLM's file.
// The other engines turn a top-level key into a flag, unless it is false.
func (r *configReader) argument(value string) (a Argument, isPassed bool) {
	var path []string
	for _, key := range r.open {
		path = append(path, key.name)
	}
	switch {
	case r.engine == "trtllm":
		a.Argument = engine.Argument{Kind: engine.KeyArgument, Path: path}
		return a, true
	case len(path) == 1:
		a.Argument = engine.Argument{Name: "--" + path[0]}
	default:
		a.Argument = engine.Argument{Kind: engine.KeyArgument, Name: "--" + path[0], Path: path[1:]}
	}
	return a, !slices.Contains([]string{"false", "null"}, strings.ToLower(value))
}
