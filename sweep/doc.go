// Package sweep models a benchmark repository: its configs, changelog, runners and recipes, and what a change does to them.
// Every value knows its place in its file, and nothing is parsed until it is asked for.
//
// A rule gets the model from the inputs of package lint. Start at the type that answers your question:
//
//   - [Snapshot] is the repository on one side of a change: its configs, entries, runners and files.
//   - [Config] is one key of a master. It has a [Row] for each way to serve the model, and a row has a [Point] for each concurrency.
//   - [Binding] is the [Recipe] that a row runs. A recipe has a [Role] for each kind of worker, with the engine's arguments.
//   - [Change] is what differs in meaning between two snapshots: a [ConfigChange] for each config, and a [ChangelogChange] for the entries.
//
// A field that the model does not name is a [Node], as in row.Node.Get("power"). Its Span is where a finding is shown.
package sweep
