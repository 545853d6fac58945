// Package servercommand finds what a shell script passes to an inference server. It runs nothing.
//
// It reads every branch of the script, so it gives what may be passed, and leaves out what is built at run time.
package servercommand

import (
	"path"
	"slices"
	"sort"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/engine"
)

// A Range is a half-open range of the script's bytes.
type Range struct{ Start, End int }

// An Argument is a flag, key or variable, with the places of its name and its values.
type Argument struct {
	engine.Argument
	At, ValueAt Range
}

// A Command is one place where the script starts a server.
type Command struct {
	// Engine is a name such as vllm. Dynamo says that Dynamo's worker runs it.
	Engine string
	Dynamo bool
	// Arguments are its flags and keys, and the variables that are set in front of it.
	Arguments []Argument
	// Exported are the exported variables that it gets. All commands share one list, of which each has a prefix.
	Exported []Argument
}

// A launcher has the words that start an engine's server.
type launcher struct {
	engine string
	words  []string
}

var launchers = []launcher{
	{"vllm", []string{"vllm", "serve"}},
	{"vllm", []string{"-m", "vllm.entrypoints.openai.api_server"}},
	{"vllm", []string{"-m", "dynamo.vllm"}},
	{"sglang", []string{"sglang", "serve"}},
	{"sglang", []string{"-m", "sglang.launch_server"}},
	{"sglang", []string{"-m", "dynamo.sglang"}},
	{"trtllm", []string{"trtllm-serve"}},
	{"atom", []string{"-m", "atom.entrypoints.openai_server"}},
}

// Find returns the script's server commands.
func Find(file *syntax.File, text string) []Command {
	s := newScript(file, text)
	var commands []Command
	for _, list := range s.lists {
		for i := range list.words {
			if command, ok := s.commandAt(list, i); ok {
				commands = append(commands, command)
				break
			}
		}
	}
	return commands
}

func (s *script) commandAt(list wordList, at int) (Command, bool) {
	for _, launcher := range launchers {
		end := at + len(launcher.words)
		if end > len(list.words) || !slices.EqualFunc(list.words[at:end], launcher.words, func(w word, name string) bool { return path.Base(w.text) == name }) {
			continue
		}
		before := list.words[:at]
		words := list.words[end:]
		// trtllm-serve has other commands besides the default one, each with its own flags.
		isOther := launcher.engine == "trtllm" && len(words) > 0 && slices.Contains([]string{"disaggregated", "disaggregated_mpi_worker", "mm_embedding_serve"}, words[0].text)
		if isOther || slices.ContainsFunc(list.words, asksForHelp) || len(before) > 0 && onlyMentions(before[0]) {
			return Command{}, false
		}
		r := &reader{script: s, expanding: map[string]bool{}, seen: map[int]bool{}}
		r.read(words, list.start)
		for _, more := range s.assignments[list.variable] {
			if more.appends && more.start > list.start {
				r.read(more.words, more.start)
			}
		}
		arguments := slices.DeleteFunc(r.arguments, func(a Argument) bool { return s.probesFor(a.Name) })
		return Command{
			Engine: launcher.engine, Dynamo: strings.HasPrefix(launcher.words[len(launcher.words)-1], "dynamo."),
			Arguments: slices.Concat(arguments, s.configArguments(launcher.engine, r.configFiles), ownVariables(list, before)),
			Exported:  s.exportsFor(list),
		}, true
	}
	return Command{}, false
}

func asksForHelp(w word) bool { return w.text == "-h" || strings.HasPrefix(w.text, "--help") }

// onlyMentions reports whether a command takes a server's name as text, and starts none.
func onlyMentions(command word) bool {
	return slices.Contains([]string{"echo", "printf", "pkill", "pgrep", "grep", "which", "type", "command"}, command.text)
}

// probesFor reports whether the script looks for a flag in a help text, and so passes the flag only to an engine that has it.
func (s *script) probesFor(flag string) bool {
	return s.readsHelp && s.testedWords[strings.TrimLeft(flag, "-")]
}

// ownVariables returns the variables that are set in front of a command, directly or through env.
func ownVariables(list wordList, before []word) []Argument {
	variables := slices.Clone(list.prefix)
	for _, w := range before {
		if name, _, sets := strings.Cut(w.text, "="); sets && syntax.ValidName(name) {
			variables = append(variables, variable(name, w.Start))
		}
	}
	return variables
}

// exportsFor returns the variables that may be exported when a command runs.
func (s *script) exportsFor(list wordList) []Argument {
	if list.deferred {
		return s.exports // an array or a function runs somewhere below the place where it is written
	}
	topLevel := s.exports[s.functionExports:]
	above := sort.Search(len(topLevel), func(i int) bool { return topLevel[i].At.Start >= list.start })
	return slices.Clip(s.exports[:s.functionExports+above])
}

// Settings returns where a script assigns, exports or unsets a variable by name.
func Settings(file *syntax.File, name string) []Range {
	var places []Range
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Name.Value == name {
				places = append(places, rangeOf(node.Name))
			}
		case *syntax.CallExpr:
			places = append(places, unsetWords(node, name)...)
		}
	}
	return places
}

// unsetWords returns the words of "unset NAME" or "env -u NAME" that are the name.
func unsetWords(call *syntax.CallExpr, name string) []Range {
	var places []Range
	for i, w := range call.Args {
		if i == 0 || w.Lit() != name {
			continue
		}
		if call.Args[0].Lit() == "unset" || call.Args[i-1].Lit() == "-u" {
			places = append(places, rangeOf(w))
		}
	}
	return places
}

func variable(name string, at int) Argument {
	return Argument{Argument: engine.Argument{Kind: engine.VariableArgument, Name: name}, At: Range{at, at + len(name)}}
}
