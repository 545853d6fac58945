package servercommand

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// A reader turns words into flags with their values, and follows the variables that are spliced in.
type reader struct {
	*script
	arguments []Argument
	// configFiles are the files of options that the flags name.
	configFiles []string

	expanding map[string]bool
	seen      map[int]bool // the assignments that were read, by their offset
}

// configFlags name a YAML file of options.
var configFlags = []string{"--config", "--extra_llm_api_options"}

// read adds the flags among some words, which stand at an offset.
func (r *reader) read(words []word, at int) {
	open := -1 // the flag that a value would belong to
	for _, w := range words {
		name, value, joined := strings.Cut(w.text, "=")
		switch {
		case w.text == "|" || w.text == "&&" || w.text == ";" || strings.HasPrefix(w.text, ">"): // in a string that holds a whole command line
			return
		case engine.IsFlag(name) && (joined || !w.computed):
			open = len(r.arguments)
			r.arguments = append(r.arguments, Argument{Argument: engine.Argument{Name: name}, At: r.locate(name, w.Range)})
			if joined {
				r.addValue(open, word{Range: Range{min(r.arguments[open].At.End+1, w.End), w.End}, text: value, computed: w.computed})
				r.arguments[open].Exact = !w.computed
				open = -1
			}
		default:
			r.addValue(open, w)
			if w.computed {
				r.splice(w, at)
				open = -1
			}
		}
	}
}

// locate returns where a name stands in a word, which may have quotes around it.
func (r *reader) locate(name string, in Range) Range {
	// The parser drops escaped line ends from a string, so its words may lie further on than was counted.
	if i := strings.Index(r.text[min(in.Start, len(r.text)):], name); i >= 0 {
		return Range{in.Start + i, in.Start + i + len(name)}
	}
	return in
}

func (r *reader) addValue(index int, w word) {
	if index < 0 {
		return
	}
	a := &r.arguments[index]
	if slices.Contains(configFlags, a.Name) {
		r.configFiles = append(r.configFiles, r.fileName(w.Range))
	}
	if !w.computed {
		a.Values = append(a.Values, w.text)
		if len(a.Values) == 1 {
			a.ValueAt = w.Range
		}
	}
}

func (r *reader) splice(w word, at int) {
	r.read(w.optional, at)
	if w.splices == "" || r.expanding[w.splices] {
		return
	}
	r.expanding[w.splices] = true
	for _, list := range r.valuesOf(w.splices, at) {
		if !r.seen[list.start] {
			r.seen[list.start] = true
			r.read(list.words, list.start)
		}
	}
	delete(r.expanding, w.splices)
}
