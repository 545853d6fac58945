package recipemismatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// checkOtherContainers reports a container of a role, the frontend or a service that was the config's image, and was not
// updated with that image. A container that always was another image, or that the change adds, is meant to differ.
func checkOtherContainers(job jobs.Job) {
	if !job.ReplacesImage() {
		return
	}
	for _, container := range job.Recipe.Containers() {
		named, other := job.NamesOtherImage(container.Node)
		use, replaced := job.Replacement(named)
		if container.RepeatsConfigImage() || !other || !replaced {
			continue
		}
		if !ranConfigImage(job.BaseConfig(), container, named) {
			continue
		}
		fix := job.CarryNewImage(named)
		job.Report(jobs.Fault{
			InRow:     use.At,
			InRecipe:  container.Node.Span(),
			PerConfig: true,
			Fix:       fix,
			Help:      carryHelp(fix),
			Value:     container.Path + " " + named.Name() + " for " + use.Image.Name(),
			Message: fmt.Sprintf("the config's %s is now %s, but %s of %s still runs %s, so the old build would be published under the new name",
				use.Field, use.Text, ownerOf(container), job.Subject(), container.Node.Text()),
		})
	}
}

// ownerOf returns what runs in a container, such as "the frontend", for a message.
func ownerOf(container srt.Container) string {
	switch path := strings.Split(container.Path, "."); {
	case path[0] == "roles" && len(path) == 3:
		return "the role " + path[1]
	case path[0] == "frontend":
		return "the frontend"
	case path[0] == "services":
		return "a service"
	}
	return container.Path
}

// ranConfigImage reports whether a config has an image, and its recipes also have that image as a container in the same
// section.
func ranConfigImage(config *sweep.Config, container srt.Container, image imageref.Image) bool {
	matches := func(old srt.Container) bool {
		named, err := old.Image()
		return err == nil && named.SameBuild(image) && sectionOf(old) == sectionOf(container)
	}
	isConfigImage := slices.ContainsFunc(config.Images(), func(use sweep.ImageUse) bool { return use.Image.SameBuild(image) })
	hasContainer := func(b sweep.Binding) bool { return slices.ContainsFunc(b.Recipe.Containers(), matches) }
	return isConfigImage && slices.ContainsFunc(config.Bindings(), hasContainer)
}

func sectionOf(container srt.Container) string {
	section, _, _ := strings.Cut(container.Path, ".")
	return section
}

func carryHelp(fix []sweep.Edit) string {
	if len(fix) > 0 {
		return "make the two agree; --fix writes the config's image into the recipe"
	}
	return "make the two agree; a recipe that another config shares must be copied first"
}
