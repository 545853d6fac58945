package enginesource

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// mentions counts the words of an engine's code that start like its variables. The engines keep tables of
// variables, but read some directly, so any mention counts as a use until a reader knows better.
type mentions struct {
	prefixes []string
	counts   map[string]int
	stems    map[string]bool
	// removed are the names of which a message says that they no longer do anything.
	removed map[string]bool
}

func newMentions(prefixes []string) *mentions {
	return &mentions{prefixes: prefixes, counts: map[string]int{}, stems: map[string]bool{}, removed: map[string]bool{}}
}

func (m *mentions) add(text []byte) {
	for _, prefix := range m.prefixes {
		for at := 0; ; {
			i := bytes.Index(text[at:], []byte(prefix))
			if i < 0 {
				break
			}
			start := at + i
			for at = start; at < len(text) && isWordByte(text[at]); {
				at++
			}
			startsWord := start == 0 || !isWordByte(text[start-1])
			if startsWord && at-start > len(prefix) {
				m.note(string(text[start:at]), string(text[at:min(at+24, len(text))]))
			}
		}
	}
}

func (m *mentions) note(word, following string) {
	switch {
	case !strings.HasSuffix(word, "_"):
		m.counts[word]++
		if wording.HasAnyPrefix(following, " has been removed", " was removed", " has no effect") {
			m.removed[word] = true
		}
	case wording.HasAnyPrefix(following, "{", `" +`, "' +", "%"):
		m.stems[word] = true
	}
}

func isWordByte(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
	isDigit := c >= '0' && c <= '9'
	return isLetter || isDigit || c == '_'
}

func (m *mentions) variables() (all []engine.Variable, stems []string) {
	for _, name := range slices.Sorted(maps.Keys(m.counts)) {
		variable := engine.Variable{Name: name, Status: engine.OK}
		// A removed variable is still mentioned twice: in the warning, and in the test whether to print the warning.
		if m.removed[name] && m.counts[name] <= 2 {
			variable.Status = engine.NoEffect
		}
		all = append(all, variable)
	}
	return all, slices.Sorted(maps.Keys(m.stems))
}

// mark replaces the status of a variable that the vocabulary has.
func mark(v *engine.Vocabulary, variable engine.Variable) {
	if known, ok := v.Variable(variable.Name); ok {
		variable.Default = known.Default
		*known = variable
	}
}

func markDefault(v *engine.Vocabulary, name, text string) {
	if known, ok := v.Variable(name); ok && known.Default == "" {
		known.Default = text
	}
}

// markVariableDefaults reads the defaults in a table whose entries call os.getenv("NAME", default) or the like.
func (s *source) markVariableDefaults(f *pyindex.File, v *engine.Vocabulary) {
	for call := range f.Block.Calls(func(name string) bool { return name != "deprecated_env" }) {
		if name := call.Arg(0).Literal(); len(call.Args) > 1 && wording.HasAnyPrefix(name, v.VariablePrefixes...) {
			markDefault(v, name, s.DefaultText(pyindex.Term{Expr: call.Arg(1), File: f}))
		}
	}
}
