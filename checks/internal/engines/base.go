package engines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A base has what the base of a change passes to its engines. Each config is read when it is first needed.
type base struct {
	view     lint.View
	learnt   lint.Knowledge
	launches memo.Map[*sweep.Config, []launch.Launch]
	verdicts memo.Map[configImage, []engine.Verdict]
}

// A configImage is the key for the launches of one config that run one image.
type configImage struct {
	config *sweep.Config
	image  imageref.Image
}

// exists reports whether the side being judged has a base to compare with.
func (b *base) exists() bool { return b.view.Change() != nil && !b.view.IsBase() }

func (b *base) launchesOf(config *sweep.Config) []launch.Launch {
	return b.launches.Get(config, func() []launch.Launch { return launch.Of(b.view.Base(), config) })
}

// replaced returns the base's launches of a launch's config that ran the same engine in another image, one for each image.
func (b *base) replaced(l launch.Launch) []launch.Launch {
	before := b.view.BaseConfig(l.Config)
	if before == nil {
		return nil
	}
	var replaced []launch.Launch
	for _, old := range b.launchesOf(before) {
		isListed := slices.ContainsFunc(replaced, func(other launch.Launch) bool { return other.Image == old.Image && other.Dynamo == old.Dynamo })
		if old.Engine == l.Engine && !old.Image.Same(l.Image) && !isListed {
			replaced = append(replaced, old)
		}
	}
	return replaced
}

// hadName returns the start of a help text if the config's earlier image had the name that is now missing, and otherwise "".
func (b *base) hadName(f Fault) string {
	if !f.Unknown {
		return ""
	}
	lacksName := func(v engine.Verdict) bool { return v.Unknown }
	for _, old := range b.replaced(f.Launch) {
		server, err := old.Server(b.learnt)
		if err == nil && !server.SideBuild && !slices.ContainsFunc(server.Judge(f.Argument.Argument), lacksName) {
			return "the base's image, " + cmp.Or(old.Image.Tag, old.Image.String()) + ", had it; "
		}
	}
	return ""
}

// hasFault reports whether some config of the base gets the same verdict from the same image. With --all it is always false.
func (b *base) hasFault(f Fault) bool {
	if !b.exists() || b.view.All() {
		return false
	}
	image := f.Launch.Image
	isSame := func(v engine.Verdict) bool { return v.Same(f.Verdict) && v.Message == f.Message }
	snapshot := b.view.Base()
	for _, key := range snapshot.Keys() {
		// Parsing every config would be slow, and a config that runs the image names it or has an alias.
		block := snapshot.ConfigBlock(key)
		mayRunImage := strings.Contains(block.Text(), cmp.Or(image.Tag, image.Digest)) || !block.Standalone()
		if mayRunImage && slices.ContainsFunc(b.verdictsOf(snapshot.Config(key), image), isSame) {
			return true
		}
	}
	return false
}

func (b *base) verdictsOf(config *sweep.Config, image imageref.Image) []engine.Verdict {
	return b.verdicts.Get(configImage{config, image}, func() (verdicts []engine.Verdict) {
		for _, l := range b.launchesOf(config) {
			if !l.Image.SameBuild(image) {
				continue
			}
			server, err := l.Server(b.learnt)
			if err != nil {
				continue
			}
			for _, judged := range judgeQuickly(l, server) {
				verdicts = append(verdicts, judged.Verdicts...)
			}
		}
		return verdicts
	})
}
