package bumpreport

import (
	"slices"
	"time"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/bump/evidence"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/learn/learnreport"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An imagePair is the evidence on one old and one new image.
type imagePair struct {
	Keys   []string    `json:"keys"`
	Engine string      `json:"engine"`
	Old    bumpedImage `json:"old"`
	New    bumpedImage `json:"new"`
	// Older is set if the new image is older than the old image.
	Older bool `json:"older,omitempty"`
	// Compare is the address of GitHub's page for the commits between the two images' engines.
	Compare string `json:"compare,omitempty"`
	// Build is nil if the old and the new tag name the same build, such as cu130.
	Build *buildChange `json:"build"`
	// Verified is nil if no job's arguments could be checked against the source of the new image's engine.
	Verified *verifiedCounts `json:"verified"`
	Faults   []argumentFault `json:"faults"`
	Defaults []movedDefault  `json:"defaults"`
}

// A bumpedImage is the old or the new image of a bump, with what its registry states.
type bumpedImage struct {
	imageFacts
	// Built is the build date, as YYYY-MM-DD.
	Built    string             `json:"built,omitempty"`
	Versions []evidence.Version `json:"versions"`
}

func (b *bumpedImage) setStack(stack evidence.Stack) {
	b.Versions = report.NotNil(stack.Versions)
	if !stack.Built.IsZero() {
		b.Built = stack.Built.Format(time.DateOnly)
	}
}

// A buildChange has the builds that the old and the new tag name, such as cu130. The publisher's default build is the empty string.
type buildChange struct {
	Old string `json:"old"`
	New string `json:"new"`
}

type verifiedCounts struct {
	Flags     int          `json:"flags"`
	Keys      int          `json:"keys"`
	Variables int          `json:"variables"`
	Level     engine.Level `json:"level"`
}

type argumentFault struct {
	Name        string        `json:"name"`
	Value       string        `json:"value"`
	Status      engine.Status `json:"status"`
	Replacement string        `json:"replacement"`
	Before      bool          `json:"before"`
	Message     string        `json:"message"`
	// Certain is false if the verdict is only likely.
	Certain bool `json:"certain"`

	// hasFinding is set if the check reports this argument too, so that the text report does not repeat the fault.
	hasFinding bool
}

type movedDefault struct {
	Name string `json:"name"`
	Old  string `json:"old"`
	New  string `json:"new"`
	// Needs is the switch or the section without which the option does nothing, if no job uses that switch or section.
	Needs string `json:"needs,omitempty"`
}

func describePair(pair *evidence.Pair, found []driver.Finding) imagePair {
	p := imagePair{
		Keys:     pair.Keys,
		Engine:   pair.New.Source,
		Old:      describeOld(pair),
		New:      describeNew(pair),
		Older:    pair.IsOlder(),
		Compare:  pair.CompareURL,
		Faults:   []argumentFault{},
		Defaults: []movedDefault{},
	}
	if from, to, changed := pair.Move.BuildChange(); changed {
		p.Build = &buildChange{from.String(), to.String()}
	}
	if judged := pair.Judged; judged != nil {
		p.Verified = &verifiedCounts{
			Flags:     len(judged[engine.FlagArgument]),
			Keys:      len(judged[engine.KeyArgument]),
			Variables: len(judged[engine.VariableArgument]),
			Level:     pair.Level,
		}
	}
	for _, fault := range pair.Faults {
		p.Faults = append(p.Faults, argumentFault{
			Name:        fault.Name,
			Value:       fault.Value,
			Status:      fault.Status,
			Replacement: fault.Replacement,
			Before:      fault.Before,
			Message:     p.Engine + " " + fault.Message,
			Certain:     !fault.Doubtful,
			hasFinding:  slices.ContainsFunc(found, func(f driver.Finding) bool { return reportsFault(f, fault) }),
		})
	}
	for _, moved := range pair.Defaults {
		p.Defaults = append(p.Defaults, movedDefault{moved.Name, moved.OldDefault, moved.Default, moved.Needs})
	}
	return p
}

func describeOld(pair *evidence.Pair) (image bumpedImage) {
	use := pair.Move.Old
	image.Image = use.Text
	image.Digest = pair.Move.OldDigest
	image.Pin = pinOf(use)
	image.Commit = pair.Old.Commit
	image.Certainty = learnreport.CertaintyOf(pair.Old)
	if use.Err != nil {
		image.LevelReason = "it cannot be pulled: " + use.Err.Error()
	}
	image.setStack(pair.OldStack)
	return image
}

func describeNew(pair *evidence.Pair) (image bumpedImage) {
	move := pair.Move
	image.Image = move.To.String()
	image.Digest = move.Digest
	switch {
	case move.To.Digest != "":
		image.Pin = pinnedInline
	case move.InLock:
		image.Pin = pinnedInLock
	default:
		image.Pin = notPinned
	}
	image.Commit = pair.New.Commit
	image.Certainty = learnreport.CertaintyOf(pair.New)
	image.setStack(pair.NewStack)
	return image
}

// reportsFault reports whether a finding comes from a rule on engine launches, and points at a place where the faulty argument is written.
func reportsFault(f driver.Finding, fault evidence.Fault) bool {
	isAtFinding := func(at yamldoc.Span) bool { return at.File == f.At.File && at.Start == f.At.Start }
	return f.Rule.Needs(lint.Launches) && slices.ContainsFunc(fault.Places, isAtFinding)
}
