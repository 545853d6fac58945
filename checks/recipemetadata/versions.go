package recipemetadata

import (
	"cmp"
	"fmt"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// checkVersions reports the versions that the base's image held in its tag, and that the new image leaves behind.
func checkVersions(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	if view.Change() == nil || view.IsBase() {
		return
	}
	for _, use := range view.Images() {
		before := view.Change().Before(use.Config.Key)
		if before == nil || use.Field != "image" || use.Err != nil {
			continue
		}
		old, err := sweep.ParseImage(before.Image.Value)
		if err != nil || old.Tag == use.Image.Tag {
			continue
		}
		now, moves := cmp.Or(use.Image.Tag, use.Text), sweep.ImageMoves{}
		use.Image = old
		moves.Add(use, use.Text)
		for _, version := range moves.StaleVersions(use) {
			pass.Report(lint.Problem{
				At: version.Node.Span(), Related: use.At, RelatedNote: "the image of " + use.Config.Key, Key: use.Config.Key, Shared: true,
				Message: fmt.Sprintf("the image goes from %s to %s, and the version of %s stays %s, so the run would be recorded under the old one", old.Tag, now, version.Name, version.Node.Text()),
				Help:    versionHelp(version), Fix: version.Fix(),
			})
		}
	}
}

func versionHelp(version sweep.StaleVersion) string {
	switch {
	case version.New == "":
		return "write the version that the new image holds; its tag does not tell"
	case version.Shared:
		return "write " + version.New + " in a copy, since another config shares this line"
	}
	return "write " + version.New
}
