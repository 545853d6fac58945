package learnreport

import (
	"fmt"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
)

// A Certainty says how firmly the jobs of an image can be judged, and why. Every JSON output that names an image's commit has these fields.
type Certainty struct {
	Level       engine.Level `json:"level"`
	LevelReason string       `json:"level_reason"`
	// EarlierCommit is set where only the image's date is known. It is the main branch's commit a day before that date.
	EarlierCommit string `json:"earlier_commit,omitempty"`

	origin learn.Origin
}

// CertaintyOf returns the level of an image's outcome, with the reason.
func CertaintyOf(o learn.Outcome) Certainty {
	level, reason := o.Level()
	return Certainty{Level: level, LevelReason: reason, EarlierCommit: o.EarlierCommit, origin: o.Origin}
}

// Summary returns a few words such as "exact by its tag" or "likely by its build date", for an image that is learnt.
func (c Certainty) Summary() string { return fmt.Sprintf("%s by %s", c.Level, c.origin.Phrase()) }

// Explanation returns the level with its whole reason.
func (c Certainty) Explanation() string {
	if c.Level == engine.Unknown {
		return fmt.Sprintf("level %s: %s", c.Level, c.LevelReason)
	}
	return fmt.Sprintf("level %s, since %s", c.Level, c.LevelReason)
}
