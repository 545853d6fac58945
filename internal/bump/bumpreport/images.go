package bumpreport

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/learnreport"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// Images is the output of sweeplint images.
type Images struct {
	Version int           `json:"version"`
	Images  []listedImage `json:"images"`
}

type listedImage struct {
	imageFacts
	Repository string   `json:"repository"`
	Tag        string   `json:"tag"`
	Engine     string   `json:"engine"`
	Learnt     bool     `json:"learnt"`
	Reason     string   `json:"reason"`
	Keys       []string `json:"keys"`
	newestFacts

	// reference is the parsed image. It is zero if the image's text is no valid reference.
	reference imageref.Image
}

// sameAs reports whether two entries are the same image, pinned in the same way and running the same engine.
func (l listedImage) sameAs(other listedImage) bool {
	sameTag := l.Repository != "" && l.Repository == other.Repository && l.Tag == other.Tag
	sameName := sameTag || l.Image == other.Image
	samePin := l.Digest == other.Digest && l.Pin == other.Pin
	return sameName && samePin && l.Engine == other.Engine
}

// DescribeImages lists the images of the given configs, sorted by repository and tag. Different spellings of an image are listed as one image.
func DescribeImages(head *sweep.Snapshot, configs []*sweep.Config, cache *learn.Cache) *Images {
	list := &Images{report.JSONVersion, []listedImage{}}
	targets := parallel.Map(configs, func(config *sweep.Config) []learn.Target { return learn.TargetsOf(head, config) })
	allTargets := slices.Concat(targets...)
	for i, config := range configs {
		for _, use := range config.Images() {
			image := describeImage(use, targets[i], cache)
			at := slices.IndexFunc(list.Images, image.sameAs)
			if at < 0 {
				if use.Err == nil && !image.Learnt && indexOfTarget(allTargets, use.Image) < 0 {
					image.Reason = "no job starts an engine in it, so there is nothing to learn"
					image.LevelReason = image.Reason
				}
				at = len(list.Images)
				list.Images = append(list.Images, image)
			}
			list.Images[at].Keys = wording.AppendNew(list.Images[at].Keys, config.Key)
		}
	}
	slices.SortStableFunc(list.Images, func(a, b listedImage) int {
		return cmp.Or(cmp.Compare(a.Repository, b.Repository), cmp.Compare(a.Tag, b.Tag))
	})
	return list
}

func indexOfTarget(targets []learn.Target, image imageref.Image) int {
	return slices.IndexFunc(targets, func(t learn.Target) bool { return t.Version == "" && t.Image.Same(image) })
}

// describeImage takes an image's engine from the config's learn targets, because a role may run a different engine than the config's framework names.
func describeImage(use sweep.ImageUse, targets []learn.Target, cache *learn.Cache) listedImage {
	image := listedImage{imageFacts: imageFacts{Image: use.Text, Pin: pinOf(use)}}
	if use.Err != nil {
		image.Reason = "it cannot be pulled: " + use.Err.Error()
		image.Certainty = learnreport.CertaintyOf(learn.Outcome{Reason: image.Reason})
		return image
	}
	target := learn.Target{Image: use.Image}
	target.Source = cmp.Or(learn.EngineOf(use.Image), srt.EngineOf(use.Config.Framework.Value))
	if i := indexOfTarget(targets, use.Image); i >= 0 {
		target.Source = targets[i].Source
	}
	o := cache.Lookup(target)
	image.Repository = use.Image.Registry() + "/" + use.Image.Path()
	image.reference = use.Image
	image.Tag = use.Image.Tag
	image.Digest = use.Pinned()
	image.Engine = target.Source
	image.Learnt = o.Known()
	image.Commit = o.Commit
	image.Reason = o.Reason
	image.Certainty = learnreport.CertaintyOf(o)
	return image
}

// Document lists each image with the keys of its configs below it, and ends with the number of pinned and learnt images.
func (l *Images) Document() *report.Document {
	var items []report.Item
	var pinned, learnt int
	for _, image := range l.Images {
		pinned += counts.OneIf(image.Pin != notPinned)
		learnt += counts.OneIf(image.Learnt)
		title := fmt.Sprintf("%s  (%s; %s)", image.Image, image.describePin(), image.describeEngine())
		lines := image.Keys
		if image.Level != engine.Exact && image.Repository != "" {
			lines = append([]string{"= " + image.Explanation()}, lines...)
		}
		items = append(items, report.Group(title, lines...))
	}
	d := &report.Document{}
	d.List(report.List{Items: items})
	d.Paragraph(report.Textf("%s: %d pinned, %d learnt", wording.Count(len(l.Images), "image"), pinned, learnt))
	return d
}

func (l listedImage) describePin() string {
	switch l.Pin {
	case pinnedInline:
		return "pinned"
	case pinnedInLock:
		return "locked to " + l.Digest
	}
	return "not pinned"
}

func (l listedImage) describeEngine() string {
	switch {
	case l.Learnt:
		return fmt.Sprintf("%s learnt at %.12s, %s", l.Engine, l.Commit, l.Summary())
	case l.Repository == "":
		return l.Reason // the image's name is malformed
	}
	return cmp.Or(l.Engine, "engine") + " not learnt"
}
