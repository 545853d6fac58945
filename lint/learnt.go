package lint

import (
	"errors"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// Knowledge is what sweeplint learn has read from the source of outside programs. It is safe for concurrent use, and
// never uses the network. An error says what is not learnt and gives the remedy, in words that suit Pass.Skip.
type Knowledge interface {
	// Engine returns the engine in an image, such as vllm, as its own command starts it.
	Engine(engineName string, image imageref.Image) (engine.Server, error)
	// Dynamo returns what Dynamo's workers add and refuse, at a version or commit that a recipe states.
	Dynamo(version string) (*engine.Vocabulary, error)
	// RecipeSchema returns the schema of the srt-slurm that a snapshot pins.
	RecipeSchema(snapshot *sweep.Snapshot) (RecipeSchema, error)
}

// A RecipeSchema is srt-slurm's JSON Schema for recipes, at one commit. Commit is empty for a copy that is no submodule.
type RecipeSchema struct{ Commit, Text string }

// ErrNotPinned says that a repository pins no srt-slurm, so that there is no schema to learn.
var ErrNotPinned = errors.New("the repository pins no srt-slurm")

// ErrNotLearnt is wrapped by an error of Knowledge that a plain sweeplint learn would mend. Other errors need more,
// such as an image whose tag names no commit.
var ErrNotLearnt = errors.New("run sweeplint learn")
