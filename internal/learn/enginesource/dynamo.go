package enginesource

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// Dynamo has a worker for each engine, which takes flags of its own and gives the rest to the engine's parser.
var dynamo = reader{
	name: "dynamo", repository: "ai-dynamo/dynamo",
	folders: []string{"components", "lib"}, prefixes: []string{"VLLM_", "SGLANG_", "TRTLLM_", "TLLM_"}, read: readDynamo,
	defines: func(path string, text []byte) bool {
		definesFlags := bytes.Contains(text, []byte("add_argument")) || bytes.Contains(text, []byte("flag_name"))
		isWanted := definesFlags || bytes.Contains(text, []byte("ArgumentParser")) || strings.HasSuffix(path, mainFile)
		return strings.Contains(path, "/dynamo/") && isWanted
	},
}

// mainFile makes its folder a command.
const mainFile = "__main__.py"

func readDynamo(s *source, v *engine.Vocabulary) error {
	v.Workers = map[string]engine.Worker{}
	for _, name := range []string{"vllm", "sglang", "trtllm"} {
		if worker, ok := s.readWorker(name); ok {
			v.Workers[name] = worker
		}
	}
	return atLeast(1, len(v.Workers), "workers")
}

// readWorker reads the worker for one engine. It fails if too few of the worker's own flags are found.
func (s *source) readWorker(name string) (engine.Worker, bool) {
	own := s.packageFiles(name)
	r := newWorkerReader(s, slices.Concat(own, s.packageFiles("common")))
	worker := engine.Worker{Abbreviations: true, Choices: map[string][]string{}}
	for _, f := range own {
		worker.Flags = append(worker.Flags, r.flags(f)...)
		r.markForeignGroups(f)
		s.readWorkerRules(f, &worker)
	}
	isEnough := len(worker.Flags) >= 3
	for _, f := range r.visible[len(own):] {
		worker.Flags = append(worker.Flags, r.flags(f)...)
	}
	worker.Flags = merged(worker.Flags)
	worker.UnreadFlags = r.unread
	return worker, isEnough
}

// packageFiles returns the parsed files of one of Dynamo's packages, without the subpackages that are commands of their own.
func (s *source) packageFiles(name string) []*pyindex.File {
	folder := "/dynamo/" + name + "/"
	var commands []string
	for _, f := range s.Files {
		if path.Base(f.Path) == mainFile && !strings.HasSuffix(f.Path, folder+mainFile) {
			commands = append(commands, strings.TrimSuffix(f.Path, mainFile))
		}
	}
	commands = slices.DeleteFunc(commands, func(command string) bool { return !strings.Contains(command, folder) })
	return slices.DeleteFunc(slices.Clone(s.Files), func(f *pyindex.File) bool {
		return !strings.Contains(f.Path, folder) || wording.HasAnyPrefix(f.Path, commands...)
	})
}

// ProjectFile is the file in which Dynamo pins the versions of the engines.
const ProjectFile = "pyproject.toml"

var exactRequirement = memo.Regexp(`(?m)^\s*"(vllm|sglang|tensorrt[-_]llm)(?:\[[\w,-]*\])?==([\w.]+)"`)

// PinnedEngines returns the engines that a pyproject.toml requires at exactly one version. An image's Dockerfile may name another.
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

// readWorkerRules reads what a worker does to the engine's flags.
func (s *source) readWorkerRules(f *pyindex.File, worker *engine.Worker) {
	isRule := func(name string) bool {
		return strings.HasSuffix(name, "ArgumentParser") || name == "_validate_parser_flags"
	}
	for call := range f.Block.Calls(isRule) {
		if call.Keywords["allow_abbrev"].Is("False") {
			worker.Abbreviations = false
		}
		if name := call.Arg(2).Literal(); name != "" {
			worker.Conflicts = append(worker.Conflicts, [2]string{"--" + name, "--dyn-" + name})
		}
	}
	// A worker adds values by: if action.dest == "load_format": action.choices = ... + ["gms"]
	for statement := range f.Block.Statements() {
		_, compared, _ := statement.Cut("==")
		i := slices.IndexFunc(statement.Body, func(s python.Statement) bool { return s.Starts("action", ".", "choices") })
		if len(compared) > 0 && i >= 0 {
			_, value, _ := statement.Body[i].Cut("=")
			name := flagName(compared[:1].Literal())
			worker.Choices[name] = append(worker.Choices[name], s.ListOf(pyindex.Term{Expr: value, File: f}).Values...)
		}
	}
}
