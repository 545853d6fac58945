// Package sweep models a benchmark repository at one revision: its configs, changelog, runners and recipes.
// Every value has its position in its file, and nothing is parsed until it is needed.
//
// A rule gets the model from the inputs of package lint. Start at the type that answers your question:
//
//   - [Snapshot] is the repository on one side of a change: its configs, entries, runners and files.
//   - [Config] is one key of a master. It has a [Row] for each way to serve the model, and a row has a [Point] for each concurrency.
//   - [Binding] is the recipe that a row runs. Package srt reads the recipe's roles and the engine's arguments.
//   - [ImageUse] is a place where a config names an image. Package imageref parses the reference.
//
// Package diff compares two snapshots.
//
// A field that the model does not name is a [yamldoc.Node], as in row.Node.Get("power"). A finding is shown at the node's Span.
package sweep
