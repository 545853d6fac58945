package recipemetadata

import (
	"cmp"
	"fmt"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// checkVersions reports version fields that matched the old image's tag, and were not updated with the image.
func checkVersions(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	if view.Change() == nil || view.IsBase() {
		return
	}
	moves := carry.NewMoves(view.Snapshot, view.Change())
	for _, use := range view.Images() {
		before := view.Change().Before(use.Config.Key)
		if before == nil || use.Field != "image" || use.Err != nil {
			continue
		}
		old, err := imageref.Parse(before.Image.Value)
		if err != nil {
			continue
		}
		was := old.Tag
		now := cmp.Or(use.Image.Tag, use.Text)
		if !old.SameRepository(use.Image) {
			was = old.Name()
			now = use.Image.Name()
		}
		for _, version := range moves.StaleVersions(use.Config) {
			pass.Report(lint.Problem{
				At:          version.Node.Span(),
				Related:     use.At,
				RelatedNote: "the image of " + use.Config.Key,
				Key:         use.Config.Key,
				Shared:      true,
				Message: fmt.Sprintf("the image goes from %s to %s, and the version of %s stays %s, so the run would be recorded under the old one",
					was, now, version.Name, version.Node.Text()),
				Help: versionHelp(version),
				Fix:  version.Fix(),
			})
		}
	}
}

func versionHelp(version carry.StaleVersion) string {
	switch {
	case version.New == "":
		return "write the version that the new image holds; the tags do not say which it is"
	case version.Shared:
		return "write " + version.New + " in a copy, since another config shares this line"
	}
	return "write " + version.New
}
