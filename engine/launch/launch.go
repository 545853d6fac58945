// Package launch works out how a config starts its engine: in which image, and with which flags, keys and variables.
package launch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Launch is one way in which a config starts an engine: a role of a bound recipe, or the server in a script.
type Launch struct {
	Config *sweep.Config
	// Engine is its name in sweep.EngineOf, such as vllm.
	Engine string
	// Image is the image that runs, which a recipe may name in place of the config's. ImageAt is where the image is written.
	Image   imageref.Image
	ImageAt yamldoc.Span
	// Dynamo says that Dynamo's worker runs the engine. DynamoVersion is its version or commit, and may be unknown.
	Dynamo        bool
	DynamoVersion string
	// Arguments are the flags, keys and variables. A script's arguments come from all of its branches,
	// and an exported variable is listed only with the first command that gets it.
	Arguments []Argument
	// Unread says why some or all of the arguments are unknown, if they are. UnreadAt is the place that cannot be followed.
	Unread   string
	UnreadAt yamldoc.Span

	// The job runs either the recipe or the script.
	snapshot *sweep.Snapshot
	recipe   srt.Recipe
	script   *yamldoc.File

	// switchedOff are the flags that a recipe sets to false, for which srt-slurm passes nothing.
	switchedOff []Argument
	// supplied are the flags that the launcher may add, and open says that any flag may be added.
	supplied []string
	open     bool
	plugins  bool
	// doubt is the server's JobDoubt. It reads the helpers that the job runs, and so remembers its result.
	doubt func() string
}

// An Argument is a flag, key or variable, with its places.
type Argument struct {
	engine.Argument
	// At is where the argument's name is written. ValueAt is where the values are, and is zero without values.
	At, ValueAt yamldoc.Span
}

// Of returns a config's launches. A row has no launch if its recipe cannot be bound or its image is malformed.
func Of(snapshot *sweep.Snapshot, config *sweep.Config) []Launch {
	if config.Malformed {
		return nil
	}
	var all []Launch
	recipes := map[srt.Recipe]bool{}
	scripts := map[*yamldoc.File]bool{}
	for _, row := range config.Rows {
		for _, b := range row.Bindings() {
			if b.Err == nil && !recipes[b.Recipe] {
				recipes[b.Recipe] = true
				all = append(all, recipeLaunches(snapshot, b)...)
			}
		}
		if script := row.Script(); script != nil && len(row.Recipes) == 0 && !scripts[script] {
			scripts[script] = true
			all = append(all, scriptLaunches(snapshot, row, script)...)
		}
	}
	return all
}

// File returns the script or the recipe that starts the engine.
func (l Launch) File() *yamldoc.File { return cmp.Or(l.script, l.recipe.Span().File) }

// Supplied returns the flags that srt-slurm or Dynamo's worker may add to the launch's own. A * matches any text.
func (l Launch) Supplied() []string { return l.supplied }

// Knowledge is the part of lint.Knowledge that a launch needs.
type Knowledge interface {
	Engine(engineName string, image imageref.Image) (engine.Server, error)
	Dynamo(version string) (*engine.Vocabulary, error)
}

// Server returns the engine as the launch starts it, or an error that says how to learn it. Dynamo need not be learnt.
func (l Launch) Server(knowledge Knowledge) (engine.Server, error) {
	server, err := knowledge.Engine(l.Engine, l.Image)
	if err != nil {
		return engine.Server{}, err
	}
	server.InDynamo = l.Dynamo
	server.Plugins = l.mayLoadPlugins()
	server.JobDoubt = l.doubt
	if l.Dynamo && l.DynamoVersion != "" {
		server.Dynamo, _ = knowledge.Dynamo(l.DynamoVersion) // without Dynamo's source, an unknown flag is only a warning
	}
	return server, nil
}

// Engines returns what is learnt of the launches' engines. An image whose commit the change states counts with and without that statement.
func Engines(launches []Launch, knowledge Knowledge) (vocabularies []*engine.Vocabulary) {
	for _, l := range launches {
		server, err := knowledge.Engine(l.Engine, l.Image)
		if err != nil {
			continue
		}
		vocabularies = append(vocabularies, server.Engine)
		if server.Fallback != nil {
			vocabularies = append(vocabularies, server.Fallback.Engine)
		}
	}
	return vocabularies
}

// mayLoadPlugins reports whether the job asks for a plugin, or its image is not plainly the engine alone.
func (l Launch) mayLoadPlugins() bool {
	return l.plugins || !strings.Contains(l.Image.Repository, l.Engine)
}

func asksForPlugin(a Argument) bool {
	return a.Kind == engine.VariableArgument && strings.Contains(a.Name, "PLUGIN")
}

// A Judged is an argument with the engine's verdicts on it. A sound argument has none.
type Judged struct {
	Argument
	Verdicts []engine.Verdict
}

// Judge returns each of the launch's arguments with its verdicts. That includes the flags that a recipe sets to false.
func (l Launch) Judge(server engine.Server) []Judged {
	arguments := slices.Concat(l.Arguments, l.switchedOff)
	command := engine.Command{Open: l.open, Supplied: l.supplied}
	for _, a := range arguments {
		command.Arguments = append(command.Arguments, a.Argument)
	}
	judged := make([]Judged, len(arguments))
	for i, verdicts := range server.JudgeAll(command) {
		judged[i] = Judged{arguments[i], verdicts}
	}
	return judged
}

// getsDashesAdded are the engines for which srt-slurm is known to put -- before every key. Another engine may take a key with its own dashes.
var getsDashesAdded = []string{"atom", "sglang", "vllm"}

// JudgeWithoutSource is Judge for an image that is not learnt. It finds only the faults that are likely in any version.
func (l Launch) JudgeWithoutSource() []Judged {
	judged := make([]Judged, len(l.Arguments))
	for i, a := range l.Arguments {
		judged[i] = Judged{a, engine.JudgeWithoutSource(a.Argument, slices.Contains(getsDashesAdded, l.Engine))}
	}
	return judged
}
