package servercommand

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// A reader turns words into flags with their values, and follows the variables that are spliced in.
type reader struct {
	*script
	// caller is the call of the function that runs the command. The call's words are the function's "$@".
	caller    wordList
	arguments []Argument
	// configFiles are the files of options that the flags name.
	configFiles []string
	unfollowed  []Range

	// conditional says that the words being read are passed in some branches only.
	conditional bool
	// complete has the arguments whose values end where the text shows, by index.
	complete map[int]bool
	// hasModel says that a word before the first flag, or a flag, names the model.
	hasModel  bool
	expanding map[string]bool
	seen      map[int]bool // the assignments that were read, by their offset
}

func newReader(s *script, caller wordList) *reader {
	return &reader{script: s, caller: caller, complete: map[int]bool{}, expanding: map[string]bool{}, seen: map[int]bool{}}
}

// configFlags name a YAML file of options.
var configFlags = []string{"--config", "--extra_llm_api_options"}

// read adds the flags among a list's words. isEnd says that no word follows the list.
func (r *reader) read(list wordList, isEnd bool) {
	open := -1 // the index of the flag that the next value would belong to
	for _, w := range list.words {
		name, value, joined := strings.Cut(w.text, "=")
		hasLiteralName := joined || !w.computed
		switch {
		case endsCommand(w):
			return
		case hasLiteralName && engine.IsFlag(name):
			r.complete[open] = true
			open = r.addFlag(name, w)
			if joined {
				r.addValue(open, word{Range: Range{min(r.arguments[open].At.End+1, w.End), w.End}, text: value, computed: w.computed})
				r.arguments[open].Exact = !w.computed
				open = -1
			}
		default:
			if len(r.arguments) == 0 && !mayHoldFlags(w) {
				r.hasModel = true
			}
			r.addValue(open, w)
			if w.computed {
				r.splice(w, list.start, open >= 0 && len(r.arguments[open].Values) == 0)
				open = -1
			}
		}
	}
	r.complete[open] = isEnd
}

// endsCommand reports whether a word is a shell operator, such as a redirection, in a string that contains a whole command line.
func endsCommand(w word) bool {
	isRedirection := strings.IndexAny(strings.TrimLeft(w.text, "12&"), "<>") == 0
	isOperator := isRedirection || slices.Contains([]string{"|", "||", "&", "&&", ";"}, w.text)
	return w.inString && isOperator
}

func (r *reader) addFlag(name string, w word) int {
	r.hasModel = r.hasModel || engine.IsModelFlag(name)
	r.arguments = append(r.arguments, Argument{Argument: engine.Argument{Name: name, Conditional: r.conditional}, At: r.locate(name, w.Range)})
	return len(r.arguments) - 1
}

// markExact marks the flags whose values are all known. While the model is still to come, a flag's last word may be the model.
func (r *reader) markExact() {
	for i := range r.arguments {
		a := &r.arguments[i]
		isUnambiguous := r.hasModel || len(a.Values) == 0
		if r.complete[i] && isUnambiguous {
			a.Exact = true
		}
	}
}

// locate returns where a name is in a word, which may have quotes around it.
func (r *reader) locate(name string, in Range) Range {
	// The parser drops escaped line ends from a string, so the string's words may lie further on than was counted.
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
	if w.computed {
		return
	}
	if len(a.Values) == 0 {
		a.ValueAt = w.Range
	}
	a.Values = append(a.Values, w.text)
}

// splice reads the words that an expansion at an offset brings in. followsFlag says that the word may be a flag's value.
func (r *reader) splice(w word, at int, followsFlag bool) {
	wasConditional := r.conditional
	defer func() { r.conditional = wasConditional }()
	r.conditional = true
	r.read(wordList{words: w.optional, start: at}, false)
	if r.expanding[w.splices] {
		return
	}
	values := r.valuesOf(w.splices, at)
	isAll := w.splices == "@" || w.splices == "*"
	if isAll && len(r.caller.words) > 0 {
		values = []value{{wordList{words: r.caller.words[1:], start: r.caller.start}, true}}
	}
	if len(values) == 0 && r.hidesFlags(w, followsFlag) {
		r.unfollowed = append(r.unfollowed, w.Range)
	}
	r.expanding[w.splices] = true
	defer delete(r.expanding, w.splices)
	for _, v := range values {
		if !r.seen[v.start] {
			r.seen[v.start] = true
			r.conditional = wasConditional || !v.isCertain
			r.read(v.wordList, false)
		}
	}
}

var namesArguments = memo.Regexp(`(?i)(args|flags|opts|options|params)$|^[@*]$`)

// mayHoldFlags reports whether a word is an array, or a variable that is named like a list of flags.
func mayHoldFlags(w word) bool {
	return w.isArray || namesArguments().MatchString(w.splices)
}

// hidesFlags reports whether a word whose content is unknown is likely to contain flags, and not a value or the model.
func (r *reader) hidesFlags(w word, followsFlag bool) bool {
	isOneWord := w.quoted && !w.isArray
	switch {
	case strings.HasPrefix(w.text, "--"):
		return true
	case w.text != "", w.isAlternative, isOneWord:
		return false
	case mayHoldFlags(w):
		return true
	}
	// Within a variable, an unknown word is mostly a part of a value.
	return !followsFlag && len(r.expanding) == 0 && len(r.arguments) > 0
}
