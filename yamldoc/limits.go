package yamldoc

// The limits on YAML input, which the manual also lists. A piece is a text that is parsed at once:
// a block, all blocks that have anchors or aliases, or a whole file.
const (
	maxDepth         = 200
	maxExpandedNodes = 1_000_000
	maxExpandedBytes = 64 << 20
	maxMergedFields  = 500_000
	maxPieceBytes    = 8 << 20
	maxPieceTokens   = 1_000_000
	maxBlocks        = 250_000

	// Aliases may expand a piece by at most this much beyond the piece's own length.
	// Rules check every repetition of a value, and each finding takes about a kilobyte of memory.
	spareNodes = 150_000
	spareBytes = 16 << 20
)

func limitFault(at int, message, help string) *fault {
	return &fault{start: at, end: at, limit: true, message: message, help: help}
}

func depthFault(at int) *fault {
	return limitFault(max(at, 0), "nesting is deeper than the limit of 200 levels", "flatten the data")
}

const pieceHelp = "divide it; a recipe is one piece, and so are entries or configs that anchors or an open quote or bracket tie together"

func bytesFault() *fault {
	return limitFault(0, "what must be parsed in one piece from here on is larger than the limit of 8 MiB", pieceHelp)
}

func tokensFault() *fault {
	return limitFault(0, "what must be parsed in one piece from here on is longer than the limit of 1,000,000 tokens", pieceHelp)
}

func blocksFault(at int) *fault {
	return limitFault(at, "the file has more than the limit of 250,000 entries or configs", "move old ones to another file")
}

func expandedNodesFault(at int) *fault {
	return limitFault(at, "aliases expand to more than the limit of 1,000,000 nodes", "nest fewer aliases inside one another")
}

func expandedBytesFault(at int) *fault {
	return limitFault(at, "aliases expand to more than the limit of 64 MiB of text", "repeat the long text less often")
}

func expansionRatioFault(at int) *fault {
	const message = "aliases expand to more than the limit for so short a text, of 150,000 nodes or 16 MiB beyond its length"
	return limitFault(at, message, "repeat less through aliases")
}

func mergedFault(at int) *fault {
	return limitFault(at, "merge keys copy more than the limit of 500,000 fields", "nest fewer << inside one another")
}
