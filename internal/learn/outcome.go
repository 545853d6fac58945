package learn

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
)

// A Status says whether a target is learnt.
type Status string

// The statuses.
const (
	// Learnt means that this run has read the target's source.
	Learnt Status = "learnt"
	// Cached means that the target was already in the cache.
	Cached Status = "cached"
	// Unknown means that trying again would not help: no commit was found, the source is off, or the source has too few definitions.
	Unknown Status = "unknown"
	// Failed means that a source, a registry or the cache could not be used.
	Failed Status = "failed"
	// notLearnt means that sweeplint learn has not tried the target yet. Only a Cache returns this status.
	notLearnt Status = "not learnt"
)

func (s Status) isKnown() bool { return s == Learnt || s == Cached }

// An Origin is the kind of evidence that gave a target's commit. The values appear in JSON output.
type Origin string

const (
	fromConfig    Origin = "engine-commits"
	fromTag       Origin = "tag"
	fromVersion   Origin = "version"
	fromLabels    Origin = "labels"
	fromHistory   Origin = "history"
	fromDynamo    Origin = "dynamo"
	fromTagDate   Origin = "tag-date"
	fromBuildDate Origin = "build-date"
)

// Phrase returns the words that name the evidence after "by", such as "its build date".
func (o Origin) Phrase() string {
	switch o {
	case fromHistory:
		return "its build history"
	case fromDynamo:
		return "Dynamo's pin"
	case fromTagDate:
		return "the date in its tag"
	case fromBuildDate:
		return "its build date"
	}
	return "its " + string(o)
}

// An Outcome is what is known about a target.
type Outcome struct {
	Target
	Status Status
	// Commit and Origin are empty unless the commit was found. Where only a date is known, Commit is the main branch's commit a day later.
	Commit string
	Origin Origin
	// EarlierCommit is the main branch's commit a day before the image's date. The field is empty unless only a date is known.
	EarlierCommit string
	// Reason says why the target is not learnt, and gives the remedy. The text does not name the target.
	Reason string

	// Vocabulary is set for a known engine or Dynamo, and Schema for a known srt-slurm.
	Vocabulary *engine.Vocabulary
	Schema     string

	// earlier is the vocabulary of main a day before the image's date, if only a date is known.
	earlier *engine.Vocabulary
	// evidence says how the commit was found, as a clause that can follow "since".
	evidence string
	isExact  bool
	// withoutStatement is the outcome by the image's tag and metadata alone, where the change under check states the image's commit.
	withoutStatement *Outcome
}

// Known reports whether the target is learnt.
func (o Outcome) Known() bool { return o.Status.isKnown() }

// isSideBuild reports whether main stands in for an image that does not look like a nightly of main.
// Such a nightly's tag has a date, a version or the word nightly, and no commit that the source lacks.
func (o Outcome) isSideBuild() bool {
	if o.Origin != fromTagDate {
		return o.Origin == fromBuildDate
	}
	isNightly := o.Image.ParsedTag().Version != "" || strings.Contains(o.Image.Tag, "nightly")
	return !isNightly || len(commitsInTag(o.Image.Tag)) > 0
}

// Server returns the image's engine as the engine's own command starts it.
func (o Outcome) Server() engine.Server {
	server := engine.Server{Engine: o.Vocabulary, Earlier: o.earlier}
	if !o.isExact {
		server.SourceDoubt = o.evidence
	}
	server.SideBuild = o.isSideBuild()
	if o.withoutStatement != nil {
		fallback := o.withoutStatement.Server()
		server.Fallback = &fallback
	}
	return server
}

// Level returns how firmly the jobs of an image can be judged, and why.
// For a known image the reason is a clause that can follow "since". For an unknown image the reason includes the remedy.
func (o Outcome) Level() (engine.Level, string) {
	level, _ := o.Server().Level()
	if level == engine.Unknown {
		return level, o.Reason
	}
	return level, o.evidence
}

// Err returns nil for a known target, and otherwise the reason with the target's name.
func (o Outcome) Err() error {
	switch {
	case o.Known():
		return nil
	case o.Status == notLearnt:
		return fmt.Errorf("%s is not learnt; %w", o.Target, lint.ErrNotLearnt)
	}
	return fmt.Errorf("%s is not learnt: %s", o.Target, o.Reason)
}
