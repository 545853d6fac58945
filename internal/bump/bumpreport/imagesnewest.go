package bumpreport

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/bump/newest"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// References returns the listed images that are valid references.
func (l *Images) References() (images []imageref.Image) {
	for _, image := range l.Images {
		if image.Repository != "" {
			images = append(images, image.reference)
		}
	}
	return images
}

// NewestImages is the output of sweeplint images --newest.
type NewestImages struct{ *Images }

// WithNewest adds each image's newest tag to the list.
func (l *Images) WithNewest(results newest.Results) NewestImages {
	for i := range l.Images {
		l.Images[i].newestFacts = newestFactsOf(results.Of(l.Images[i].reference))
	}
	return NewestImages{l}
}

// statusGroups are the groups in which the images are listed, in order, with the words that count a group in the summary.
var statusGroups = []struct {
	status         newest.Status
	title, counted string
}{
	{newest.Behind, "Behind", "behind"},
	{newest.Current, "Current", "current"},
	{newest.Unordered, "Without an order", "without an order"},
	{newest.Unlisted, "Not listed", "not listed"},
	{newest.Failed, "Not looked up", "not looked up"},
}

// Document lists the images by status, each with its newest tag and its configs, and ends with the number of configs that are behind.
func (l NewestImages) Document() *report.Document {
	items := map[newest.Status][]report.Item{}
	var mirrors []string
	behind := map[string]bool{}
	for _, image := range l.Images.Images {
		items[image.NewestStatus] = append(items[image.NewestStatus], image.newestItem())
		if image.NewestStatus != newest.Failed {
			mirrors = wording.AppendNew(mirrors, mirrorRemarks(image.reference, image.ListedBy)...)
		}
		if image.NewestStatus == newest.Behind {
			for _, key := range image.Keys {
				behind[key] = true
			}
		}
	}
	d := &report.Document{}
	var counts []string
	for _, group := range statusGroups {
		d.List(report.List{Title: report.Text(group.title), Items: items[group.status]})
		if count := len(items[group.status]); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, group.counted))
		}
	}
	d.List(report.List{Title: report.Text("Notes"), Items: report.Items(mirrors...)})
	summary := wording.Count(len(l.Images.Images), "image")
	if len(counts) > 0 {
		summary += ": " + wording.And(counts)
	}
	if len(behind) > 0 {
		summary += "; sweeplint bump KEY... --newest can move " + wording.Count(len(behind), "config")
	}
	d.Paragraph(report.Text(summary))
	return d
}

func (l listedImage) newestItem() report.Item {
	title := l.Image
	remarks := l.remarks()
	if l.Newest != "" {
		title += " -> " + l.Newest
		remarks = append(remarks, branchRemarks(l.Tag, l.Newest)...)
	}
	var lines []string
	for _, remark := range remarks {
		lines = append(lines, "= "+remark)
	}
	return report.Group(title, append(lines, l.Keys...)...)
}
