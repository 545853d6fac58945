// Package imagereference implements the image-reference rule.
package imagereference

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports an image that is not a reference that can be pulled, such as a file path.
var Rule = &lint.Rule{
	Name:     "image-reference",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, images.Containers},
	Run:      run,
}

const help = "name an image in a public registry, as [HOST/]ORG/NAME:TAG[@sha256:DIGEST]"

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, use := range view.Images() {
		if use.Err != nil {
			pass.Report(lint.Problem{
				At:      use.At,
				Key:     use.Config.Key,
				Value:   use.Text,
				Message: message(use.Field, use.Text, use.Err),
				Help:    help,
			})
		}
	}
	for _, container := range images.Containers.Of(pass) {
		text := container.Node.Text()
		// A container that repeats the config's image is reported at the config only.
		// In the base, the container is still recorded, so that its fault counts as old.
		hasSameText := func(use sweep.ImageUse) bool { return use.Text == text }
		isCopy := !view.IsBase() && slices.ContainsFunc(container.Config.Images(), hasSameText)
		if _, err := container.Image(); err != nil && !isCopy {
			pass.Report(container.Problem(text, message(container.Path, text, err), help))
		}
	}
}

func message(field, text string, cause error) string {
	return fmt.Sprintf("%s %q cannot be pulled: %v", field, wording.Clip(text, 200), cause)
}
