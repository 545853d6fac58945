package bump

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// BuildChange returns the builds, such as cu130, that the old and the new tag name, and whether the builds differ. An image without a tag names no build.
func (m Move) BuildChange() (from, to imageref.Build, changed bool) {
	if m.Old.Err != nil || m.Old.Image.DigestOnly() || m.To.DigestOnly() {
		return nil, nil, false
	}
	oldTag := m.Old.Image.ParsedTag()
	newTag := m.To.ParsedTag()
	isSame := oldTag.Build.Equal(newTag.Build) || oldTag.SameSeries(newTag)
	return oldTag.Build, newTag.Build, !isSame
}

// A mismatch says why a new image does not suit a config's hardware. The zero mismatch means that the image suits the hardware.
type mismatch struct {
	// reason completes a sentence whose subject is the new image, such as "is built for AMD GPUs".
	reason string
	// guessed is set if the new tag merely omits a build that the old tag named. Giving --to a whole image, and not just a tag, overrules a guess.
	guessed bool
}

// checkBuilds returns an error if a new image is built for another GPU maker or processor than its config needs.
func (r Request) checkBuilds(ctx context.Context, head *sweep.Snapshot, moves []Move) error {
	var refused refusal
	for _, move := range moves {
		if move.Old.Err != nil || move.To.Name() == move.Old.Image.Name() {
			continue
		}
		for _, found := range []mismatch{gpuMismatch(move), r.processorMismatch(ctx, head, move)} {
			overruled := found.guessed && !r.givesOnlyTag()
			if found.reason != "" && !overruled {
				refused.add(move, found)
				break
			}
		}
	}
	return refused.err(r.To)
}

func gpuMismatch(move Move) mismatch {
	was := move.Old.Image.GPUMaker()
	now := move.To.GPUMaker()
	needed := was
	// A config's own image must suit its runner, even if the old image did not. An image in additional-settings may run on other hardware.
	if move.Use.Field == "image" {
		needed = cmp.Or(move.Use.Config.GPUMaker(), was)
	}
	switch {
	case now == was, needed == "", now == needed:
	case now != "":
		return mismatch{reason: fmt.Sprintf("is built for %s GPUs, not for %s", now, needed)}
	case was == imageref.AMD && needed == imageref.AMD:
		// A publisher that marks its ROCm tags leaves its CUDA tags unmarked, so an unmarked tag is probably for CUDA.
		return mismatch{reason: "does not name a build for AMD GPUs", guessed: true}
	}
	return mismatch{}
}

func (r Request) processorMismatch(ctx context.Context, head *sweep.Snapshot, move Move) mismatch {
	was := move.Old.Image.ParsedTag().Build.Architectures()
	now := move.To.ParsedTag().Build.Architectures()
	if slices.Equal(was, now) {
		return mismatch{}
	}
	var needed []string
	for _, arch := range r.Options.Architectures(head, move.Use.Config) {
		needed = append(needed, cmp.Or(imageref.Architecture(arch), arch))
	}
	if len(needed) == 0 {
		needed = was
	}
	// An image whose tag names no processor has an amd64 build, and may have other builds too.
	guessed := len(needed) == 0 || len(now) == 0
	if len(needed) == 0 {
		needed = []string{imageref.AMD64}
	}
	missing := slices.DeleteFunc(slices.Clone(needed), func(arch string) bool { return slices.Contains(now, arch) })
	switch {
	case len(now) > 0 && len(missing) > 0:
		return mismatch{fmt.Sprintf("is built for %s processors, not for %s", wording.And(now), missing[0]), guessed}
	case len(now) == 0 && slices.Contains(missing, imageref.ARM64) && !r.hasBuild(ctx, move.To, imageref.ARM64):
		return mismatch{"does not name a build for arm64 processors", guessed}
	}
	return mismatch{}
}

// hasBuild reports whether the registry lists a build of an image for an architecture. It returns false when offline.
func (r Request) hasBuild(ctx context.Context, to imageref.Image, arch string) bool {
	if r.Resolver == nil {
		return false
	}
	answer := r.Resolver.Resolve(ctx, []lint.Query{{Image: to, Platforms: true}})[0]
	return slices.ContainsFunc(answer.Platforms(), func(platform string) bool { return strings.HasPrefix(platform, "linux/"+arch) })
}

// A refusal collects the configs that a new image does not suit, grouped by reason and advice, to build one error message.
type refusal struct {
	groups  []refusalGroup
	keys    map[refusalGroup][]string
	guessed bool
}

type refusalGroup struct{ reason, advice string }

func (r *refusal) add(move Move, found mismatch) {
	group := refusalGroup{found.reason, "keep the build of " + move.Old.Image.Name()}
	if likely, ok := move.Old.Image.WithVersionOf(move.To); ok && likely.Name() != move.To.Name() {
		group.advice = "the likely tag is " + likely.Tag
		if !likely.SameRepository(move.To) {
			group.advice = "the likely image is " + likely.String()
		}
	}
	if r.keys == nil {
		r.keys = map[refusalGroup][]string{}
	}
	if r.keys[group] == nil {
		r.groups = append(r.groups, group)
	}
	r.keys[group] = wording.AppendNew(r.keys[group], move.Use.Config.Key)
	r.guessed = r.guessed || found.guessed
}

func (r *refusal) err(to string) error {
	if len(r.groups) == 0 {
		return nil
	}
	var parts []string
	reason := ""
	for _, group := range r.groups {
		if group.reason != reason {
			reason = group.reason
			parts = append(parts, to+" "+reason)
		}
		parts = append(parts, fmt.Sprintf("for %s, %s", wording.And(wording.Few(r.keys[group], 3)), group.advice))
	}
	parts = append(parts, "bump the configs of each build apart")
	if r.guessed {
		parts = append(parts, "if the tag does fit, give --to the whole image")
	}
	return fmt.Errorf("nothing is changed, since %s", strings.Join(parts, "; "))
}
