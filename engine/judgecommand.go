package engine

import (
	"slices"
	"strings"
)

// JudgeCommand judges the words of a server's command line. Those before the first flag, such as "vllm serve MODEL",
// are passed over, but for NAME=VALUE, which sets a variable.
func (s Server) JudgeCommand(words []string) []Verdict {
	var arguments []Argument
	for len(words) > 0 && (!IsFlag(words[0]) || isPythonOption(words[0])) {
		if name, value, sets := strings.Cut(words[0], "="); sets {
			arguments = append(arguments, Argument{Kind: VariableArgument, Name: name, Values: []string{value}})
		}
		words = words[1:]
	}
	for len(words) > 0 {
		count := slices.IndexFunc(words[1:], IsFlag)
		if count < 0 {
			count = len(words) - 1
		}
		// A word after the flag's own values may be the model, so only the lack of any value is certain.
		a := Argument{Name: words[0], Values: words[1 : 1+count], Exact: count == 0}
		if name, value, joined := strings.Cut(a.Name, "="); joined {
			a = Argument{Name: name, Values: []string{value}, Exact: true}
		}
		arguments = append(arguments, a)
		words = words[1+count:]
	}
	return slices.Concat(s.JudgeAll(arguments)...)
}

func isPythonOption(word string) bool { return word == "-m" || word == "-u" }

// IsFlag reports whether an engine's parser takes a word of its command line for a flag, and not for a value such as -1.
func IsFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	rest := strings.TrimPrefix(strings.TrimPrefix(name, "-"), "-")
	return rest != name && strings.IndexAny(rest, letters) == 0 && strings.Trim(rest, letters+"0123456789_.+-") == "" && name != "-inf"
}
