// Package yamldoc reads YAML into nodes that know their exact byte ranges.
//
// It reads a text as PyYAML's pure-Python safe_load does, because that is what
// consumes the files: YAML 1.1, with anchors and merge keys. docs/yaml.md has
// the details and the limits. No other package imports a YAML parser.
//
// Start at [Node]. A rule seldom parses anything. It gets a [Node] from a config, row, entry or
// recipe of package sweep, walks it with [Node.Get], [Node.Items] and
// [Node.Fields], and reports at [Node.Span]. A missing value is the zero Node,
// which every method accepts, so a path needs no checks on the way:
//
//	if tp, ok := row.Node.Get("prefill", "tp").Int(); ok && tp > 8 { ... }
//
// A fix replaces a [Span] with text; [Scalar] and [Quote] write that text safely.
//
// A [File] divides into a [Block] for each config or entry, which is parsed when first
// asked for. Everything here is safe for concurrent use; treat the slices that it returns as read-only.
package yamldoc
