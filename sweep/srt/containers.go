package srt

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The paths of the two recipe fields that repeat a config's image.
const (
	ModelContainer    = "model.container"
	IdentityContainer = "identity.container.image"
)

// A Container is a value of a recipe that names an image: the model's, the identity's, a role's, the frontend's or a service's.
type Container struct {
	// Path is the names of the fields that lead to the value, joined by dots.
	Path string
	Node yamldoc.Node
}

// Containers returns the images that the recipe names. It leaves out aliases, which a launcher resolves.
func (r Recipe) Containers() []Container {
	var containers []Container
	r.root.EachScalar(func(path []string, _, value yamldoc.Node) {
		if IsContainerPath(path) && !isAlias(value.Text()) {
			containers = append(containers, Container{strings.Join(path, "."), value})
		}
	})
	return containers
}

// Image parses the container's image reference.
func (c Container) Image() (imageref.Image, error) {
	return imageref.Parse(c.ImageText())
}

// ImageText returns the container's image reference, without the docker:// scheme that srt-slurm passes on to enroot.
func (c Container) ImageText() string {
	return strings.TrimPrefix(strings.TrimRight(c.Node.Text(), "\n"), "docker://")
}

// RepeatsConfigImage reports whether the container must be the config's own image.
func (c Container) RepeatsConfigImage() bool {
	return c.Path == ModelContainer || c.Path == IdentityContainer
}

// IsContainerPath reports whether the recipe field at a path of keys names an image.
func IsContainerPath(path []string) bool {
	if len(path) == 0 {
		return false
	}
	name := path[len(path)-1]
	named := slices.Contains([]string{"container", "image", "container_image"}, name) || strings.HasSuffix(name, "_container")
	return named && !slices.ContainsFunc(path, isPassedOn)
}

// isPassedOn reports whether a section contains another program's arguments or variables, whose names mean nothing to srt-slurm.
func isPassedOn(section string) bool {
	lastWord := section[strings.LastIndexByte(section, '_')+1:]
	return slices.Contains([]string{"args", "env", "environment", "config", "mounts"}, lastWord)
}

// isAlias reports whether a container is a name that a launcher or a shell replaces.
func isAlias(text string) bool {
	return !strings.ContainsAny(text, "/#@") || strings.ContainsAny(text, "${")
}
