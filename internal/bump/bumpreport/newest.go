package bumpreport

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/bump/newest"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// newestFacts is what the JSON output says about an image's newest tag. All fields are absent without --newest.
type newestFacts struct {
	Newest       string        `json:"newest,omitempty"`
	NewestStatus newest.Status `json:"newest_status,omitempty"`
	NewestReason string        `json:"newest_reason,omitempty"`
	OtherBuild   string        `json:"newer_in_other_build,omitempty"`
	ListedBy     string        `json:"listed_by,omitempty"`
}

func newestFactsOf(result newest.Result) newestFacts {
	return newestFacts{result.Tag, result.Status, result.Reason, result.OtherBuild, result.ListedBy}
}

// remarks returns what a reader should know besides the newest tag.
func (n newestFacts) remarks() (lines []string) {
	if n.NewestReason != "" {
		lines = append(lines, n.NewestReason)
	}
	if n.OtherBuild != "" {
		lines = append(lines, n.OtherBuild+" is a newer release, in another build")
	}
	return lines
}

// branchRemarks warns of each tag such as 1.3.0rc15.post1, since TensorRT-LLM has published a model's branch under such a tag.
func branchRemarks(tags ...string) (lines []string) {
	for _, tag := range tags {
		if imageref.ParseTag(tag).IsPatchedCandidate() {
			lines = append(lines, tag+" may be built from a model's own branch; read its release notes")
		}
	}
	return lines
}

// mirrorRemarks says which mirror has listed an image's tags. It returns nothing if the image's own registry was asked.
func mirrorRemarks(image imageref.Image, listedBy string) []string {
	if listedBy == "" || listedBy == image.Registry() {
		return nil
	}
	return []string{fmt.Sprintf("the tags of %s are listed by its mirror %s, which may lack some", image.Registry(), listedBy)}
}

// A keptImage is an image that bump --newest leaves as it is.
type keptImage struct {
	Image string   `json:"image"`
	Keys  []string `json:"keys"`
	newestFacts
}

func describeLeft(outcome *bump.Outcome) []keptImage {
	left := []keptImage{}
	for _, use := range outcome.Left {
		at := slices.IndexFunc(left, func(other keptImage) bool { return other.Image == use.Text })
		if at < 0 {
			at = len(left)
			left = append(left, keptImage{Image: use.Text, newestFacts: newestFactsOf(outcome.Newest.Of(use.Image))})
		}
		left[at].Keys = wording.AppendNew(left[at].Keys, use.Config.Key)
	}
	return left
}

// addLeft names every config that is left alone, below its image and the reason.
func addLeft(d *report.Document, left []keptImage) {
	var items []report.Item
	for _, image := range left {
		line := report.Code(image.Image).Text(": " + cmp.Or(image.NewestReason, "it is current"))
		if image.OtherBuild != "" {
			line = line.Text("; ").Code(image.OtherBuild).Text(" is a newer release, in another build")
		}
		keys := report.Text("in ").Codes(image.Keys, len(image.Keys))
		items = append(items, report.Item{Line: line, Children: []report.Item{{Line: keys}}})
	}
	d.List(report.List{Title: report.Text("Left alone"), Items: items})
}

// newestNotes returns the remarks on the tags that bump --newest has chosen.
func newestNotes(outcome *bump.Outcome) (notes []string) {
	if outcome.Newest == nil {
		return nil
	}
	var mirrors []string
	for _, move := range outcome.Moves {
		result := outcome.Newest.Of(move.Use.Image)
		if result.OtherBuild != "" {
			notes = wording.AppendNew(notes, fmt.Sprintf("%s is a newer release than %s, in another build", result.OtherBuild, move.To.Tag))
		}
		notes = wording.AppendNew(notes, branchRemarks(move.Old.Image.Tag, move.To.Tag)...)
		mirrors = wording.AppendNew(mirrors, mirrorRemarks(move.To, result.ListedBy)...)
	}
	for _, use := range outcome.Left {
		mirrors = wording.AppendNew(mirrors, mirrorRemarks(use.Image, outcome.Newest.Of(use.Image).ListedBy)...)
	}
	return append(notes, mirrors...)
}
