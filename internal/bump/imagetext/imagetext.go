// Package imagetext decides how an image reference is spelt and where its digest is recorded.
// The rules' fixes and the commands bump and pin share this package, so that they write images in the same way.
package imagetext

import (
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// Rule options that the commands bump and pin follow too.
var (
	Pin   = lint.Choice("pin", "Where a digest goes: after the tag, or into sweeplint.lock.", "inline", "lock")
	Style = lint.Choice("style", "What follows the host: a slash, enroot's #, or either.", "docker", "enroot", "any")
	Arch  = &lint.Option{
		Name:    "arch",
		Doc:     "The runners' architecture, where runners.yaml gives none. Set it for each runner with overrides.",
		Default: []string{"unknown"},
		Choices: []string{"unknown", "x86_64", "aarch64", "amd64", "arm64"},
	}
)

// Options are the user's rule settings, with the list of rules, which is needed to find the rule that declares an option.
type Options struct {
	Settings lint.Settings
	Rules    []*lint.Rule
}

// owner returns the rule that declares an option, or nil.
func (o Options) owner(option *lint.Option) *lint.Rule {
	if i := slices.IndexFunc(o.Rules, func(rule *lint.Rule) bool { return slices.Contains(rule.Options, option) }); i >= 0 {
		return o.Rules[i]
	}
	return nil
}

// PinsInLock reports whether a config's new digests go into the lock file.
func (o Options) PinsInLock(config *sweep.Config) bool {
	rule := o.owner(Pin)
	return rule != nil && o.Settings.Values(rule.Name, Pin, config)[0] == "lock"
}

// WantsPins reports whether a config's images should get digests. Users turn pinning off for runners that cannot import an image with a digest.
func (o Options) WantsPins(config *sweep.Config) bool {
	rule := o.owner(Pin)
	return rule != nil && o.Settings.Severity(rule, config) != lint.Off
}

// Architectures returns the processor architectures of a config's runner.
func (o Options) Architectures(head *sweep.Snapshot, config *sweep.Config) []string {
	option := Arch.Default[0]
	if rule := o.owner(Arch); rule != nil {
		option = o.Settings.Values(rule.Name, Arch, config)[0]
	}
	architectures, _ := RunnerArchitectures(head, config, option)
	return architectures
}

// RunnerArchitectures returns the processor architectures of a config's runner. They come from runners.yaml,
// or else from the value of the option arch, or else are guessed from the runner's label.
func RunnerArchitectures(side *sweep.Snapshot, config *sweep.Config, option string) (architectures []string, guessed bool) {
	stated := side.Runners().Architectures(config.Runner.Value)
	switch {
	case len(stated) > 0:
		return stated, false
	case option != Arch.Default[0]:
		return []string{option}, false
	case config.HasGraceCPU():
		return []string{"aarch64"}, true
	}
	return nil, false
}

// UnknownArchitecture returns the reason why the platforms of an image cannot be checked against a runner that states no architecture.
func UnknownArchitecture(runner string) string {
	return "runners.yaml gives no arch for runner " + runner + ", and neither does the option arch"
}

// Spell returns an image in the spelling that the option style requires for a config. If the spelling rule is off, the image is returned unchanged.
func (o Options) Spell(image imageref.Image, config *sweep.Config) imageref.Image {
	rule := o.owner(Style)
	if rule == nil || o.Settings.Severity(rule, config) == lint.Off {
		return image
	}
	respelt := image
	respelt.Enroot = WantsEnroot(image, o.Settings.Values(rule.Name, Style, config)[0])
	// The old spelling is kept if the new one would mean another image: before a slash, a host without a dot or a port is read as a Docker Hub user.
	if parsed, err := imageref.Parse(respelt.String()); err != nil || parsed.Name() != image.Name() {
		return image
	}
	return respelt
}

// WantsEnroot reports whether a value of the option style asks for enroot's # after an image's host.
func WantsEnroot(image imageref.Image, style string) bool {
	if image.Enroot {
		return style != "docker"
	}
	return style == "enroot" && image.Registry() != imageref.DockerHub
}

// StaleDigest reports whether an image has a new tag but still the digest that the base's config had, and returns the base's image.
// The base's config, before, may be nil.
func StaleDigest(before *sweep.Config, use sweep.ImageUse) (from sweep.ImageUse, stale bool) {
	if before == nil || use.Image.Digest == "" || use.Image.Tag == "" {
		return from, false
	}
	for _, old := range before.Images() {
		switch {
		case old.Field != use.Field || old.Pinned() != use.Image.Digest || old.Image.Tag == "":
		case old.Image.Tag == use.Image.Tag:
			return old, false
		default:
			from = old
			stale = true
		}
	}
	return from, stale
}
