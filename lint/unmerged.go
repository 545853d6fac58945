package lint

// An UnmergedFile is a file that git's index still lists as unmerged, although it has no conflict markers to show it.
// A merge driver that failed to run leaves the changelog so, without one side's entries.
type UnmergedFile struct {
	// Lacks says what the file lacks, and what to do about it.
	Lacks string
	// ByHand is set if git had written markers, so that a person has left the text out, perhaps on purpose.
	ByHand bool
}

// UnmergedChangelog is the head's changelog if it is unmerged and lacks something, and otherwise nil.
var UnmergedChangelog = plainInput("unmerged_changelog", func(s *side) (*UnmergedFile, string) { return s.UnmergedChangelog, "" })
