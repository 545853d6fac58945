package enginesource

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// Dynamo has a worker for each engine, which takes flags of its own and gives the rest to the engine's parser.
var dynamo = reader{
	name: "dynamo", repository: "ai-dynamo/dynamo",
	folders: []string{"components", "lib"}, prefixes: []string{"VLLM_", "SGLANG_", "TRTLLM_", "TLLM_"}, read: readDynamo,
	defines: func(path string, text []byte) bool {
		definesFlags := bytes.Contains(text, []byte("add_argument")) || bytes.Contains(text, []byte("flag_name"))
		return strings.Contains(path, "/dynamo/") && definesFlags
	},
}

func readDynamo(s *source, v *engine.Vocabulary) error {
	v.Workers = map[string]engine.Worker{}
	for _, name := range []string{"vllm", "sglang", "trtllm"} {
		worker := engine.Worker{Abbreviations: true, Choices: map[string][]string{}}
		own := 0
		for _, f := range s.files {
			if strings.Contains(f.path, "/dynamo/"+name+"/") {
				flags := s.dynamoFlags(f)
				own += len(flags)
				worker.Flags = append(worker.Flags, flags...)
				s.readWorkerRules(f, &worker)
			} else if strings.Contains(f.path, "/dynamo/common/") {
				worker.Flags = append(worker.Flags, s.dynamoFlags(f)...)
			}
		}
		worker.Flags = merged(worker.Flags)
		if own >= 3 {
			v.Workers[name] = worker
		}
	}
	// Dynamo's helpers pass the names on, so a computed name there is no flag that was missed.
	s.unreadFlags = nil
	return atLeast(1, len(v.Workers), "workers")
}

// ProjectFile is the file in which Dynamo pins the versions of the engines.
const ProjectFile = "pyproject.toml"

var exactRequirement = lazyRegexp(`(?m)^\s*"(vllm|sglang|tensorrt[-_]llm)(?:\[[\w,-]*\])?==([\w.]+)"`)

// PinnedEngines returns the engines that a pyproject.toml requires at exactly one version.
func PinnedEngines(project string) map[string]string {
	pins := map[string]string{}
	ambiguous := map[string]bool{}
	for _, match := range exactRequirement().FindAllStringSubmatch(project, -1) {
		name := match[1]
		if strings.HasPrefix(name, "tensorrt") {
			name = "trtllm"
		}
		ambiguous[name] = ambiguous[name] || cmp.Or(pins[name], match[2]) != match[2]
		pins[name] = match[2]
	}
	maps.DeleteFunc(pins, func(name, _ string) bool { return ambiguous[name] })
	return pins
}

// dynamoFlags reads plain calls, Dynamo's own helpers with flag_name=, and the older tables with "flags".
func (s *source) dynamoFlags(f *sourceFile) []engine.Flag {
	flags := s.argparseFlags(f)
	for call := range f.block.Calls(func(name string) bool { return strings.HasPrefix(name, "add_") }) {
		names := s.listOf(term{call.Keywords["flag_name"], f}).values
		if len(names) == 0 {
			continue
		}
		flag := newFlag(f.at(call.Line), append(names, s.listOf(term{call.Keywords["obsolete_flag"], f}).values...)...)
		s.applyKeywords(&flag, f, call.Keywords)
		if strings.Contains(call.Name, "negatable") {
			makeNegatable(&flag)
		}
		flags = append(flags, flag)
	}
	for expr := range f.block.Exprs() {
		for i := range expr {
			keywords, _ := entries(expr[i : i+1])
			if names := s.listOf(term{keywords["flags"], f}).values; len(names) > 0 {
				flag := newFlag(f.at(expr[i].Line), names...)
				s.applyKeywords(&flag, f, keywords)
				flags = append(flags, flag)
			}
		}
	}
	return flags
}

// readWorkerRules reads what a worker does to the engine's flags.
func (s *source) readWorkerRules(f *sourceFile, worker *engine.Worker) {
	isRule := func(name string) bool {
		return strings.HasSuffix(name, "ArgumentParser") || name == "_validate_parser_flags"
	}
	for call := range f.block.Calls(isRule) {
		if call.Keywords["allow_abbrev"].Is("False") {
			worker.Abbreviations = false
		}
		if name := call.Arg(2).Literal(); name != "" {
			worker.Conflicts = append(worker.Conflicts, [2]string{"--" + name, "--dyn-" + name})
		}
	}
	// A worker adds values by: if action.dest == "load_format": action.choices = ... + ["gms"]
	for statement := range f.block.Statements() {
		_, compared, _ := statement.Cut("==")
		i := slices.IndexFunc(statement.Body, func(s python.Statement) bool { return s.Starts("action", ".", "choices") })
		if len(compared) > 0 && i >= 0 {
			_, value, _ := statement.Body[i].Cut("=")
			name := flagName(compared[:1].Literal())
			worker.Choices[name] = append(worker.Choices[name], s.listOf(term{value, f}).values...)
		}
	}
}
