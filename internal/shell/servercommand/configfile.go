package servercommand

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// fileName is equal for the ways of writing one path: with or without quotes, braces and a leading ./.
func (s *script) fileName(at Range) string {
	return path.Clean(strings.NewReplacer(`"`, "", "'", "", "{", "", "}", "").Replace(s.slice(at)))
}

var keyLine = memo.Regexp(`^( *)([A-Za-z_][\w.-]*):(?:[ \t]+([^\r\n]*?))?\s*$`)

// An openKey is a key whose value goes on in the lines below.
type openKey struct {
	indent int
	// name is empty within a list or a text, whose lines are no keys of the engine.
	name string
	// argument is the index of the key's argument, or -1.
	argument int
}

// A configReader reads the here-documents that are written to a server's file of options. It reads by line, since
// the documents are only YAML once the shell has filled them in and joined them.
type configReader struct {
	engine string
	// skipsValues says that the values may be placeholders.
	skipsValues bool
	open        []openKey
	arguments   []Argument
}

func (s *script) configArguments(engineName string, files []string) []Argument {
	r := configReader{engine: engineName}
	var ends []int // how many arguments were read, after each document
	for _, file := range wording.AppendNew(nil, files...) {
		docs := s.heredocs[file]
		r.skipsValues = len(docs) > 0 && s.edits(file)
		for i, doc := range docs {
			// A third document may follow either of the first two, so only the second is known to continue a mapping.
			if i != 1 || s.printsWithin(Range{docs[0].End, doc.Start}) {
				r.open = nil
			}
			r.readDocument(s.slice(doc), doc.Start)
			ends = append(ends, len(r.arguments))
		}
	}
	if len(ends) > 1 {
		markConditional(r.arguments[:ends[0]], r.arguments[ends[0]:])
	}
	return r.arguments
}

// printsWithin reports whether a part of the script prints a line that opens a mapping, which may go to the file of options.
func (s *script) printsWithin(part Range) bool {
	hasColon := func(w word) bool { return strings.Contains(s.slice(w.Range), ":") }
	return slices.ContainsFunc(s.lists, func(list wordList) bool {
		return part.contains(list.start) && slices.ContainsFunc(list.words, hasColon) && onlyMentions(list.words)
	})
}

// editors are the commands with which a script fills in a file's placeholders.
var editors = []string{"sed", "perl", "yq", "python", "python3"}

// edits reports whether the script runs an editor on a file, other than to start a server.
func (s *script) edits(file string) bool {
	return slices.ContainsFunc(s.lists, func(list wordList) bool {
		if len(list.words) < 2 || !slices.Contains(editors, list.words[0].text) {
			return false
		}
		_, _, startsServer := findLauncher(list.words)
		return !startsServer && slices.ContainsFunc(list.words[1:], func(w word) bool { return s.fileName(w.Range) == file })
	})
}

// markConditional marks the arguments of a file that several here-documents write, some of which may run in one branch only.
// The first document's keys are certain together, unless a later document writes their outermost key again.
func markConditional(first, later []Argument) {
	rewritten := map[string]bool{}
	for i, a := range later {
		later[i].Conditional = true
		if isOption(a) {
			rewritten[a.Path[0]] = true
		}
	}
	for i, a := range first {
		first[i].Conditional = !isOption(a) || rewritten[a.Path[0]]
	}
}

// isOption reports whether an argument stays a key of the file, and does not become a flag.
func isOption(a Argument) bool { return a.Kind == engine.KeyArgument && a.Name == "" }

func (r *configReader) readDocument(text string, at int) {
	for line := range strings.Lines(text) {
		// <<- removes a line's leading tabs, which YAML would refuse.
		content := strings.TrimLeft(line, "\t")
		// The last line, which has no line end, is the end marker.
		if strings.HasSuffix(line, "\n") {
			r.readLine(content, at+len(line)-len(content))
		}
		at += len(line)
	}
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
		r.open = append(r.open, openKey{indent, "", -1})
		return
	}
	name := match[2]
	value := match[3]
	if len(r.open) > 0 {
		r.markMapping(r.open[len(r.open)-1].argument)
	}
	r.open = append(r.open, openKey{indent, name, -1})
	if a, isPassed := r.argument(value); isPassed {
		a.At = Range{at + indent, at + indent + len(name)}
		if value != "" && !r.skipsValues && !strings.ContainsAny(value, "$`\\") {
			start := at + strings.LastIndex(line, value)
			a.YAML = value
			a.ValueAt = Range{start, start + len(value)}
		}
		r.open[len(r.open)-1].argument = len(r.arguments)
		r.arguments = append(r.arguments, a)
	}
	if value != "" {
		r.open[len(r.open)-1].name = ""
	}
}

// markMapping records that a key's value is a mapping, which shows only in the lines below the key.
func (r *configReader) markMapping(argument int) {
	if argument >= 0 && isOption(r.arguments[argument]) {
		r.arguments[argument].Value.Kind = validator.Dict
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
