package newest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// batchSize is the number of nightlies whose digests are requested together. vLLM keeps 14 nightlies of a build, so one batch is usually enough.
const batchSize = 30

// followMovingTag finds the newest nightly for an image whose tag has a commit and no date.
// Such tags have no order, but the publisher pushes a moving tag, such as nightly, with each new image.
func (f finder) followMovingTag(ctx context.Context, image imageref.Image) Result {
	current := image.ParsedTag()
	moving := withTag(image, current.MovingTag())
	digests, err := f.digests(ctx, moving)
	if err != nil {
		return failed(err)
	}
	moving.Digest = digests[0]
	if moving.Digest == "" {
		return Result{Status: Unordered, Reason: fmt.Sprintf("a commit has no order, and the registry has no moving tag %s to follow", moving.Tag)}
	}
	nightlies := f.tags.Series(current)
	listed := withTag(image, image.Tag)
	// Old nightlies are deleted, so the current tag is often not listed.
	if slices.ContainsFunc(nightlies, func(nightly imageref.Tag) bool { return nightly.Text == image.Tag }) {
		digests, err = f.digests(ctx, listed)
		if err != nil {
			return failed(err)
		}
		listed.Digest = digests[0]
	}
	if listed.Digest == moving.Digest {
		return Result{Status: Current}
	}
	tag, err := f.nightlyOf(ctx, moving, nightlies)
	switch {
	case err != nil:
		return failed(err)
	case tag == "":
		return Result{Status: Unlisted, Reason: fmt.Sprintf("the moving tag %s matches no listed tag of its family and build", moving.Tag)}
	case tag == image.Tag:
		return Result{Status: Current}
	}
	lags, err := f.isBuiltBefore(ctx, moving, listed)
	switch {
	case err != nil:
		return failed(err)
	case lags:
		return Result{Status: Current}
	}
	return Result{Status: Behind, Tag: tag}
}

func failed(err error) Result { return Result{Status: Failed, Reason: err.Error()} }

func withTag(image imageref.Image, tag string) imageref.Image {
	image.Tag = tag
	image.Digest = ""
	return image
}

// digests returns the digest of each image, or "" for an image that the registry lacks. Docker Hub counts none of these requests as a pull.
func (f finder) digests(ctx context.Context, images ...imageref.Image) ([]string, error) {
	var queries []lint.Query
	for _, image := range images {
		queries = append(queries, lint.Query{Image: image})
	}
	var digests []string
	for i, answer := range f.resolver.Resolve(ctx, queries) {
		if err := lookUpError(images[i], answer); err != nil {
			return nil, err
		}
		digests = append(digests, answer.Digest)
	}
	return digests, nil
}

// lookUpError returns an error unless the registry has said whether an image exists.
func lookUpError(image imageref.Image, answer lint.Resolution) error {
	if answer.Status == lint.Found || answer.Status == lint.Absent {
		return nil
	}
	return fmt.Errorf("%s cannot be looked up: %s", image.Name(), answer.Reason)
}

// nightlyOf returns the nightly that is the same image as a moving tag, or "". The moving image must have a digest.
// Its labels are read only if the first batch of digests has no match, since Docker Hub counts reading labels as a pull.
func (f finder) nightlyOf(ctx context.Context, moving imageref.Image, nightlies []imageref.Tag) (string, error) {
	for batch := range slices.Chunk(nightlies, batchSize) {
		var images []imageref.Image
		for _, nightly := range batch {
			images = append(images, withTag(moving, nightly.Text))
		}
		digests, err := f.digests(ctx, images...)
		if err != nil {
			return "", err
		}
		if i := slices.Index(digests, moving.Digest); i >= 0 {
			return batch[i].Text, nil
		}
		metadata, _ := f.resolver.Inspect(ctx, moving) // without labels, the remaining digests still decide
		if tag := nightlyNamedIn(metadata.Settings, nightlies); tag != "" {
			return tag, nil
		}
	}
	return "", nil
}

// nightlyNamedIn returns the nightly whose commit is in a label such as ai.vllm.build.commit. It returns "" unless exactly one nightly is named.
func nightlyNamedIn(settings map[string]string, nightlies []imageref.Tag) string {
	named := ""
	for name, value := range settings {
		if !strings.HasSuffix(strings.ToLower(name), "commit") {
			continue
		}
		for _, nightly := range nightlies {
			switch {
			case !strings.HasPrefix(value, nightly.Commit):
			case named == "", named == nightly.Text:
				named = nightly.Text
			default:
				return ""
			}
		}
	}
	return named
}

// isBuiltBefore reports whether the moving image is older than the current image, as when a mirror has a stale copy of the moving tag.
// The result is false if the current image has no digest, which means that the registry has deleted the image.
func (f finder) isBuiltBefore(ctx context.Context, moving, current imageref.Image) (bool, error) {
	if current.Digest == "" {
		return false, nil
	}
	ofMoving, answer := f.resolver.Inspect(ctx, moving)
	if err := lookUpError(moving, answer); err != nil {
		return false, err
	}
	ofCurrent, answer := f.resolver.Inspect(ctx, current)
	if err := lookUpError(current, answer); err != nil {
		return false, err
	}
	return ofMoving.HasBuildDate() && ofMoving.Created.Before(ofCurrent.Created), nil
}
