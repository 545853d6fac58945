// Package pin records image digests, inline or in the lock file.
package pin

import (
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Rule is the rule under whose name users set Mode.
const Rule = "image-unpinned"

// Mode is the option that says where digests go. The pin command follows it too.
var Mode = lint.Choice("pin", "Where a digest goes: after the tag, or into sweeplint.lock.", "inline", "lock")

// Edits pin an image to a digest: where it is pinned already, else as the settings say.
func Edits(settings lint.Settings, use sweep.ImageUse, digest string) []sweep.Edit {
	if use.Image.Digest == "" && (use.Pinned() != "" || settings.Values(Rule, Mode, use.Config)[0] == "lock") {
		return use.PinInLock(digest)
	}
	return use.PinInline(digest)
}
