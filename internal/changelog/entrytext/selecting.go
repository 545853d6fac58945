package entrytext

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Selecting returns a synthetic changelog entry that selects keys or patterns with all scenario types, so that their jobs
// can be planned.
func Selecting(keys []string) diff.Coverage {
	quoted := make([]string, len(keys))
	types := []string{sweep.FixedSeqLen, sweep.AgenticCoding, sweep.VideoGeneration}
	for i, key := range keys {
		quoted[i] = yamldoc.Quote(key)
	}
	log := sweep.LoadChangelog(fmt.Sprintf("- {config-keys: [%s], scenario-type: [%s]}\n",
		strings.Join(quoted, ", "), strings.Join(types, ", ")), nil)
	return log.Entries(log.EntryBlocks())
}
