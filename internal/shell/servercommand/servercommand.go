// Package servercommand finds what a shell script passes to an inference server. It runs nothing.
//
// It reads every branch of the script, so it gives what may be passed, and leaves out what is built at run time.
// It follows arrays, strings and a function's "$@", and says which words it could not follow.
package servercommand

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// A Range is a half-open range of the script's bytes.
type Range struct{ Start, End int }

func (r Range) contains(at int) bool { return r.Start <= at && at < r.End }

// An Argument is a flag, key or variable, with the places of its name and its values.
type Argument struct {
	engine.Argument
	At, ValueAt Range
	// YAML is the value of a key in a file of options, if it is literal and on the key's line.
	YAML string
}

// A Command is one way in which the script starts a server.
type Command struct {
	// Engine is a name such as vllm. Dynamo says that Dynamo's worker runs the engine.
	Engine string
	Dynamo bool
	// Arguments are the flags and keys, and the variables that are set in front of the command.
	Arguments []Argument
	// Exported are the exported variables that the server gets. The slice is a prefix of one list that all of a script's commands share.
	Exported []Argument
	// Unfollowed are the words that may contain further flags, and whose content is not in the script.
	Unfollowed []Range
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
	{"trtllm", []string{"trtllm-serve", "serve"}},
	{"trtllm", []string{"trtllm-serve"}},
	{"atom", []string{"-m", "atom.entrypoints.openai_server"}},
}

// subcommand matches the commands of trtllm-serve besides the default, each of which has flags of its own.
// Releases add such commands, so they are told from a model by their form.
var subcommand = memo.Regexp(`^(disaggregated|embeddings|[a-z]+(_[a-z]+)+)$`)

// Find returns the script's server commands.
func Find(file *syntax.File, text string) []Command {
	s := newScript(file, text)
	var commands []Command
	for _, list := range s.lists {
		found, at, ok := findLauncher(list.words)
		if !ok {
			continue
		}
		rest := list
		rest.words = list.words[at+len(found.words):]
		for _, line := range s.commandLines([]wordList{rest}, 0) {
			for _, caller := range s.callersOf(line) {
				command := s.command(found, line, caller)
				command.Arguments = append(command.Arguments, ownVariables(list, list.words[:at])...)
				commands = append(commands, command)
			}
		}
	}
	return commands
}

// findLauncher returns the launcher with which some words start a server, and where its words are.
func findLauncher(words []word) (launcher, int, bool) {
	isName := func(w word, name string) bool { return path.Base(w.text) == name }
	for at := range words {
		for _, candidate := range launchers {
			end := at + len(candidate.words)
			if end > len(words) || !slices.EqualFunc(words[at:end], candidate.words, isName) {
				continue
			}
			isOther := candidate.engine == "trtllm" && end < len(words) && subcommand().MatchString(words[end].text)
			return candidate, at, !isOther && !slices.ContainsFunc(words, asksForHelp) && !onlyMentions(words)
		}
	}
	return launcher{}, 0, false
}

func asksForHelp(w word) bool { return w.text == "-h" || strings.HasPrefix(w.text, "--help") }

// onlyMentions reports whether a command takes its words as text, and starts no server.
func onlyMentions(words []word) bool {
	return slices.Contains([]string{"echo", "printf", "pkill", "pgrep", "grep", "which", "type", "command"}, words[0].text)
}

// A commandLine is the lists whose words follow each other after the launcher's.
type commandLine []wordList

// maxIndirections bounds how often a command is followed from one variable into the next.
const maxIndirections = 3

// commandLines continues a command that is kept in a variable: with what is appended to the variable,
// and with the words after the variable at each place where it is used.
func (s *script) commandLines(line commandLine, depth int) []commandLine {
	last := line[len(line)-1]
	if last.variable == "" || depth > maxIndirections {
		return []commandLine{line}
	}
	for _, more := range s.assignments[last.variable] {
		if more.appends && more.start > last.start {
			line = append(slices.Clip(line), more.after(last.variable))
		}
	}
	var lines []commandLine
	for _, use := range s.uses[last.variable] {
		rest := use.after(last.variable)
		addsWords := len(rest.words) > 0 || use.variable != ""
		if addsWords && use.variable != last.variable && !onlyMentions(use.words) {
			lines = append(lines, s.commandLines(append(slices.Clip(line), rest), depth+1)...)
		}
	}
	if len(lines) == 0 || len(lines) > maxCommandLines {
		return []commandLine{line}
	}
	return lines
}

// maxCommandLines keeps a script that passes one command through many variables from costing their product.
const maxCommandLines = 5000

// callersOf returns the calls whose words a command line gets as "$@". It returns one empty call if there are none.
func (s *script) callersOf(line commandLine) []wordList {
	f := s.functionAt(line[len(line)-1].start)
	if f == nil || !f.passesArguments || len(s.calls[f.name]) == 0 {
		return []wordList{{}}
	}
	return s.calls[f.name]
}

func (s *script) command(found launcher, line commandLine, caller wordList) Command {
	r := newReader(s, caller)
	runsAt := line[len(line)-1].start
	for i, list := range line {
		r.conditional = i > 0 && !list.branch.contains(line[0].start) && list.appends
		r.read(list, i == len(line)-1 && list.variable == "")
	}
	r.markExact()
	arguments := slices.DeleteFunc(r.arguments, func(a Argument) bool { return s.probesFor(a.Name) })
	isDeferred := slices.ContainsFunc(line, func(list wordList) bool { return list.deferred })
	return Command{
		Engine: found.engine, Dynamo: strings.HasPrefix(found.words[len(found.words)-1], "dynamo."),
		Arguments: slices.Concat(arguments, s.configArguments(found.engine, r.configFiles)),
		Exported:  s.exportsFor(runsAt, isDeferred), Unfollowed: r.unfollowed,
	}
}

// probesFor reports whether the script looks for a flag in a help text, and so passes the flag only to an engine that has it.
func (s *script) probesFor(flag string) bool {
	return s.readsHelp && s.testedWords[strings.TrimLeft(flag, "-")]
}
