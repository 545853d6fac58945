package bumpreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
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
}

// DescribeImages lists the images of some configs, by repository and tag. Spellings of one image count as one.
func DescribeImages(head *sweep.Snapshot, configs []*sweep.Config, cache *learn.Cache) *Images {
	list := &Images{report.JSONVersion, []listedImage{}}
	targets := parallel.Map(configs, func(config *sweep.Config) []learn.Target { return learn.TargetsOf(head, config) })
	for i, config := range configs {
		for _, use := range config.Images() {
			image := describeImage(use, targets[i], cache)
			at := slices.IndexFunc(list.Images, func(other listedImage) bool {
				sameName := other.Image == image.Image || use.Err == nil && other.Repository == image.Repository && other.Tag == image.Tag
				return sameName && other.Digest == image.Digest && other.Pin == image.Pin && other.Engine == image.Engine
			})
			if at < 0 {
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

// describeImage takes the engine from the config's targets, since a role may run another than the framework's.
func describeImage(use sweep.ImageUse, targets []learn.Target, cache *learn.Cache) listedImage {
	image := listedImage{imageFacts: imageFacts{Image: use.Text, Pin: pinOf(use)}}
	if use.Err != nil {
		image.Reason = "it cannot be pulled: " + use.Err.Error()
		return image
	}
	target := learn.Target{Source: cmp.Or(learn.EngineOf(use.Image), srt.EngineOf(use.Config.Framework.Value)), Image: use.Image}
	if i := slices.IndexFunc(targets, func(t learn.Target) bool { return t.Version == "" && t.Image.Same(use.Image) }); i >= 0 {
		target.Source = targets[i].Source
	}
	o := cache.Lookup(target)
	image.Repository = use.Image.Registry() + "/" + use.Image.Path()
	image.Tag = use.Image.Tag
	image.Digest = use.Pinned()
	image.Engine = target.Source
	image.Learnt = o.Known()
	image.Commit = o.Commit
	image.Reason = o.Reason
	return image
}

// WriteText prints a line for each image, and below it one for each of its configs.
func (l *Images) WriteText(out io.Writer) error {
	var lines []string
	var pinned, learnt int
	for _, image := range l.Images {
		pin := map[pinKind]string{notPinned: "not pinned", pinnedInline: "pinned", pinnedInLock: "locked to " + image.Digest}[image.Pin]
		if image.Pin != notPinned {
			pinned++
		}
		engine := cmp.Or(image.Engine, "engine") + " not learnt"
		if image.Learnt {
			engine = fmt.Sprintf("%s learnt at %.12s", image.Engine, image.Commit)
			learnt++
		} else if image.Repository == "" {
			engine = image.Reason
		}
		lines = append(lines, fmt.Sprintf("%s  (%s; %s)", image.Image, pin, engine))
		for _, key := range image.Keys {
			lines = append(lines, "  "+key)
		}
	}
	return report.WriteLines(out, append(lines, "", fmt.Sprintf("%s: %d pinned, %d learnt", wording.Count(len(l.Images), "image"), pinned, learnt)))
}
