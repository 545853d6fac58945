package images

import (
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Container is an image that a config's recipe names.
type Container struct {
	srt.Container
	Config *sweep.Config
	ref    sweep.RecipeRef
}

// Containers are the containers of the recipes to check, each once per config.
var Containers = lint.NewInput("containers", findContainers, lint.Bindings)

func findContainers(pass *lint.Pass) []Container {
	type place struct {
		config *sweep.Config
		at     yamldoc.Span
	}
	var containers []Container
	seen := map[place]bool{}
	byRecipe := map[srt.Recipe][]srt.Container{}
	for _, b := range lint.Bindings.Of(pass) {
		own, known := byRecipe[b.Recipe]
		if !known {
			own = b.Recipe.Containers()
			byRecipe[b.Recipe] = own
		}
		for _, container := range own {
			key := place{b.Row.Config, container.Node.Span()}
			// Under srt-recipe-dir, recipe-mismatch reports model.container and the identity's image, whatever their values.
			reserved := b.Ref.IsFragment() && container.RepeatsConfigImage()
			if !reserved && !seen[key] {
				seen[key] = true
				containers = append(containers, Container{container, b.Row.Config, b.Ref})
			}
		}
	}
	return containers
}

// Problem returns a problem at the container.
// The problem counts as old if any recipe of the base's config has the same value.
func (c Container) Problem(value, message, help string) lint.Problem {
	return lint.Problem{
		At:          c.Node.Span().FirstLine(),
		Related:     c.ref.At,
		RelatedNote: "in " + c.Config.Key,
		Key:         c.Config.Key,
		Value:       "container " + value,
		Message:     message,
		Help:        help,
		Shared:      true,
	}
}
