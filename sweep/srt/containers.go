package srt

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The paths of the two containers that repeat a config's own image.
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

// Containers returns the recipe's containers, without the aliases that a launcher resolves.
func (r Recipe) Containers() []Container {
	var containers []Container
	EachScalar(r.root, func(path []string, _, value yamldoc.Node) {
		if IsContainerPath(path) && !isAlias(value.Text()) {
			containers = append(containers, Container{strings.Join(path, "."), value})
		}
	})
	return containers
}

// Image reads the container's text, which may start with the scheme that srt-slurm passes on to enroot.
func (c Container) Image() (imageref.Image, error) {
	return imageref.Parse(c.ImageText())
}

func (c Container) ImageText() string {
	return strings.TrimPrefix(strings.TrimRight(c.Node.Text(), "\n"), "docker://")
}

// RepeatsConfigImage reports whether the container must be the config's own image.
func (c Container) RepeatsConfigImage() bool {
	return c.Path == ModelContainer || c.Path == IdentityContainer
}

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

// EachScalar visits the scalars within a node, with the mapping or list that contains each. The path is reused between calls.
func EachScalar(root yamldoc.Node, visit func(path []string, parent, value yamldoc.Node)) {
	var walk func(path []string, parent, node yamldoc.Node)
	walk = func(path []string, parent, node yamldoc.Node) {
		if node.Text() != "" {
			visit(path, parent, node)
		}
		for _, item := range node.Items() {
			walk(path, node, item)
		}
		for key, value := range node.Fields() {
			walk(append(path, key.Text()), node, value)
		}
	}
	walk(make([]string, 0, 16), yamldoc.Node{}, root)
}
