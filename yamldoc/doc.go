// Package yamldoc reads YAML into nodes that have exact byte ranges.
//
// It reads a text as PyYAML's pure-Python safe_load does, because upstream loads the files with that function:
// YAML 1.1, with anchors and merge keys. No other package imports a YAML parser.
//
// Start at [Node]. A rule seldom parses anything. It gets a [Node] from a config, row, entry or
// recipe, walks the node with [Node.Get], [Node.Items] and [Node.Fields], and reports at [Node.Span].
// A missing value is the zero Node, which every method accepts, so a path needs no checks on the way:
//
//	if tp, ok := row.Node.Get("prefill", "tp").Int(); ok && tp > 8 { ... }
//
// A fix replaces a [Span] with text; [Scalar] and [Quote] write that text safely.
//
// A [File] is divided into a [Block] for each config or entry, and each block is parsed on first use.
// So a check parses only the blocks that differ or that a rule needs, and a broken entry hides no other entry.
//
// The parser is a port of libyaml, which accepts some texts that PyYAML refuses and refuses some that PyYAML accepts.
// A lexer therefore runs first: it finds what only PyYAML refuses, rewrites what only the parser refuses, and enforces the
// limits on size and depth. After the parser, a builder types the values as PyYAML's constructor does.
//
// The package is safe for concurrent use. Do not modify the slices that it returns.
package yamldoc
