package enginesource

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// mentions counts the words of an engine's code that start like its variables. The engines keep tables of
// them, but read others directly, so any mention counts as a use until a reader knows better.
type mentions struct {
	prefixes []string
	counts   map[string]int
	stems    map[string]bool
	// removed are the names of which a message says that they no longer do anything.
	removed map[string]bool
}

func newMentions(prefixes []string) *mentions {
	return &mentions{prefixes, map[string]int{}, map[string]bool{}, map[string]bool{}}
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
			if (start == 0 || !isWordByte(text[start-1])) && at-start > len(prefix) {
				m.note(string(text[start:at]), string(text[at:min(at+24, len(text))]))
			}
		}
	}
}

func (m *mentions) note(word, following string) {
	switch {
	case !strings.HasSuffix(word, "_"):
		m.counts[word]++
		if hasAnyPrefix(following, " has been removed", " was removed", " has no effect") {
			m.removed[word] = true
		}
	case hasAnyPrefix(following, "{", `" +`, "' +", "%"):
		m.stems[word] = true
	}
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z' || c >= '0' && c <= '9'
}

func (m *mentions) variables() (all []engine.Variable, stems []string) {
	for _, name := range slices.Sorted(maps.Keys(m.counts)) {
		variable := engine.Variable{Name: name, Status: engine.OK}
		// One mention is the message, and another the test whether to print it.
		if m.removed[name] && m.counts[name] <= 2 {
			variable.Status = engine.NoEffect
		}
		all = append(all, variable)
	}
	return all, slices.Sorted(maps.Keys(m.stems))
}

// mark replaces what a vocabulary says of a variable that it has.
func mark(v *engine.Vocabulary, variable engine.Variable) {
	if known, ok := v.Variable(variable.Name); ok {
		*known = variable
	}
}
