package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
)

// A Kind says how an argument reaches the engine.
type Kind int

// The kinds of argument.
const (
	FlagArgument     Kind = iota // a flag on the command line
	KeyArgument                  // a key in a JSON flag, or in the engine's file of options
	VariableArgument             // a variable in the environment
)

// An Argument is a flag, key or variable that is passed to an engine.
type Argument struct {
	Kind Kind
	// Name is a flag with its dashes, or a variable. For a key, Name is the JSON flag, or empty for the file of options.
	Name string
	// Path leads to a key, from the outermost key.
	Path []string
	// Values are the literal values of a flag or a variable.
	Values []string
	// Exact says that Values are all of the flag's values, and nothing else. Otherwise some may be missing,
	// since they are built at run time, or the last may be the command's model.
	Exact bool
	// Value is a key's value. The keys of a mapping are arguments of their own.
	Value validator.Value

	// Conditional says that a script passes the argument in some of its branches only.
	Conditional bool
	// IsFalse says that a recipe sets the flag to false, for which srt-slurm passes nothing.
	IsFalse bool
	// IsMapping says that a recipe gives the flag a mapping, which srt-slurm passes in Python's notation.
	IsMapping bool
}

// String names the argument: --flag, VARIABLE, outer.key or --flag.key.
func (a Argument) String() string {
	return strings.TrimPrefix(strings.Join(append([]string{a.Name}, a.Path...), "."), ".")
}

// A Command is the arguments with which one server is started.
type Command struct {
	// Arguments are in the order in which the engine gets them.
	Arguments []Argument
	// Open says that the server may get any further flag, such as from a variable that cannot be followed.
	Open bool
	// Supplied are the flags that a launcher may add. A * matches any text.
	Supplied []string
}

// ParseCommand reads the words of a server's command line. Of the words before the first flag, such as
// "vllm serve MODEL", it keeps only NAME=VALUE, which sets a variable.
func ParseCommand(words []string) Command {
	var command Command
	hasModel := slices.ContainsFunc(words, IsModelFlag)
	for ; len(words) > 0 && !startsFlags(words[0]); words = words[1:] {
		name, value, sets := strings.Cut(words[0], "=")
		if sets {
			command.Arguments = append(command.Arguments, Argument{Kind: VariableArgument, Name: name, Values: []string{value}})
		} else if !isLauncherWord(words[0]) {
			hasModel = true
		}
	}
	for len(words) > 0 {
		count := slices.IndexFunc(words[1:], IsFlag)
		if count < 0 {
			count = len(words) - 1
		}
		a := Argument{Name: words[0], Values: words[1 : 1+count], Exact: hasModel || count == 0}
		if name, value, joined := strings.Cut(a.Name, "="); joined {
			a = Argument{Name: name, Values: []string{value}, Exact: true}
		}
		command.Arguments = append(command.Arguments, withoutShellWords(a))
		command.Open = command.Open || slices.ContainsFunc(words[1:1+count], isExpansion)
		words = words[1+count:]
	}
	return command
}

// withoutShellWords ends a flag's values at a word that a shell would have replaced or kept for itself, in a pasted command.
func withoutShellWords(a Argument) Argument {
	isShellWord := func(word string) bool {
		return isExpansion(word) || slices.Contains([]string{"&", "|", "\\"}, word) || strings.HasPrefix(strings.TrimLeft(word, "12&"), ">")
	}
	if i := slices.IndexFunc(a.Values, isShellWord); i >= 0 {
		a.Values = a.Values[:i]
		a.Exact = false
	}
	return a
}

func isExpansion(word string) bool { return strings.HasPrefix(word, "$") }

func startsFlags(word string) bool { return IsFlag(word) && word != "-m" && word != "-u" }

// isLauncherWord reports whether a word before the flags names the program, and so is not the model.
func isLauncherWord(word string) bool {
	name := path.Base(word)
	isModule := strings.Contains(word, ".") && !strings.Contains(word, "/")
	isProgram := strings.HasPrefix(name, "python") || strings.HasSuffix(name, "serve")
	return isModule || isProgram || slices.Contains([]string{"-m", "-u", "env", "vllm", "sglang"}, name)
}

// IsModelFlag reports whether a word is the flag that names the model, which leaves no room for a bare word.
func IsModelFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return name == "--model" || name == "--model-path"
}

// IsFlag reports whether an engine's parser takes a word of its command line for a flag, and not for a value such as -1.
func IsFlag(word string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	name, _, _ := strings.Cut(word, "=")
	rest := strings.TrimPrefix(strings.TrimPrefix(name, "-"), "-")
	isName := strings.IndexAny(rest, letters) == 0 && strings.Trim(rest, letters+"0123456789_.+-") == ""
	return rest != name && isName && name != "-inf"
}

// ReadsFlagsFromFile reports whether an argument names a file from which the engine reads further flags.
func (a Argument) ReadsFlagsFromFile() bool { return a.Name == "--config" }
