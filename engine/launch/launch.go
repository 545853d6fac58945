// Package launch works out how a config starts its engine: in which image, and with which flags, keys and variables.
package launch

import (
	"cmp"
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
	// Image is the one that runs, which a recipe may name in place of the config's. ImageAt is where it is written.
	Image   imageref.Image
	ImageAt yamldoc.Span
	// Dynamo says that Dynamo's worker runs the engine. DynamoVersion is its version or commit, and may be unknown.
	Dynamo        bool
	DynamoVersion string
	// Arguments are the flags, keys and variables. Of a script, they are those of all its branches,
	// and an exported variable is listed only with the first command that gets it.
	Arguments []Argument
	// Unread says why the arguments are unknown, if they are.
	Unread string

	// The job runs either the recipe or the script.
	snapshot *sweep.Snapshot
	recipe   srt.Recipe
	script   *yamldoc.File

	plugins   bool
	patchedBy func() *yamldoc.File
}

// An Argument is a flag, key or variable, with its places.
type Argument struct {
	engine.Argument
	// At is where its name is written. ValueAt is where its values are, and is zero if it has none.
	At, ValueAt yamldoc.Span
}

// Of returns a config's launches. A row that cannot be bound has none, nor has one whose image is no reference.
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
			all = append(all, scriptLaunches(snapshot, config, script)...)
		}
	}
	return all
}

// File returns the script or the recipe that starts the engine.
func (l Launch) File() *yamldoc.File { return cmp.Or(l.script, l.recipe.Span().File) }

// Knowledge is the part of lint.Knowledge that a launch needs.
type Knowledge interface {
	Vocabulary(engineName string, image imageref.Image) (*engine.Vocabulary, error)
	Dynamo(version string) (*engine.Vocabulary, error)
}

// Server returns the engine as the launch starts it, or an error that says how to learn it. Dynamo need not be learnt.
func (l Launch) Server(knowledge Knowledge) (engine.Server, error) {
	vocabulary, err := knowledge.Vocabulary(l.Engine, l.Image)
	if err != nil {
		return engine.Server{}, err
	}
	server := engine.Server{Engine: vocabulary, InDynamo: l.Dynamo, Plugins: l.mayLoadPlugins()}
	if l.Dynamo && l.DynamoVersion != "" {
		server.Dynamo, _ = knowledge.Dynamo(l.DynamoVersion) // without it, Dynamo's own flags go unjudged
	}
	return server, nil
}

// mayLoadPlugins reports whether the job asks for a plugin, or its image is not plainly the engine alone.
func (l Launch) mayLoadPlugins() bool {
	return l.plugins || !strings.Contains(l.Image.Repository, l.Engine)
}

func asksForPlugin(a Argument) bool {
	return a.Kind == engine.VariableArgument && strings.Contains(a.Name, "PLUGIN")
}

// A Judged is an argument with what its engine makes of it. It has no verdicts if all is well.
type Judged struct {
	Argument
	Verdicts []engine.Verdict
}

// Judge returns the launch's arguments that the server can judge, with their verdicts.
func (l Launch) Judge(server engine.Server) []Judged {
	var judged []Judged
	var arguments []engine.Argument
	for _, a := range l.Arguments {
		if server.Covers(a.Argument) {
			judged = append(judged, Judged{Argument: a})
			arguments = append(arguments, a.Argument)
		}
	}
	for i, verdicts := range server.JudgeAll(arguments) {
		judged[i].Verdicts = verdicts
	}
	return judged
}
