package launch

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// recipeLaunches returns a launch for each role of a bound recipe.
func recipeLaunches(snapshot *sweep.Snapshot, b sweep.Binding) (all []Launch) {
	for _, role := range b.Recipe.Roles() {
		l := Launch{Config: b.Row.Config, Engine: role.Engine, snapshot: snapshot, recipe: b.Recipe}
		var known bool
		l.Image, l.ImageAt, known = roleImage(b, role)
		if !known || role.Engine == "" {
			continue
		}
		frontend := b.Recipe.Get("frontend", "type").Text()
		// Beside a sidecar, the engine runs its own server.
		l.Dynamo = cmp.Or(frontend, "dynamo") == "dynamo" && !hasSidecar(b.Recipe, role)
		if l.Dynamo {
			l.DynamoVersion = dynamoVersion(b.Recipe.Get("dynamo"), l.Image)
		}
		l.Arguments = slices.Concat(roleArguments(role), variablesOf(b.Recipe.Get("environment")), variablesOf(role.Env))
		l.plugins = slices.ContainsFunc(l.Arguments, asksForPlugin)
		l.patchedBy = sync.OnceValue(l.findPatch)
		all = append(all, l)
	}
	return all
}

func hasSidecar(recipe srt.Recipe, role srt.Role) bool {
	everywhere, _ := recipe.Get("dynamo", "sidecar").Bool()
	own, _ := recipe.Get("roles", role.Name, "sidecar").Bool()
	return everywhere || own
}

// roleImage returns the image that a role runs in: its own, the recipe's, or the config's. A container without
// a slash is an alias, which the launcher points at the config's image.
func roleImage(b sweep.Binding, role srt.Role) (imageref.Image, yamldoc.Span, bool) {
	containers := []yamldoc.Node{role.Container}
	if !b.Ref.IsFragment() {
		containers = append(containers, b.Recipe.Get("model", "container"))
	}
	for _, node := range containers {
		if strings.Contains(node.Text(), "/") {
			image, err := imageref.Parse(node.Text())
			return image, node.Span(), err == nil
		}
	}
	return configImage(b.Row.Config)
}

func configImage(config *sweep.Config) (imageref.Image, yamldoc.Span, bool) {
	image, err := imageref.Parse(strings.TrimSpace(config.Image.Value))
	return image, config.Image.Span(), err == nil
}

// dynamoVersion returns the version that a recipe installs or, where it installs none, the one in Dynamo's own image.
func dynamoVersion(dynamo yamldoc.Node, image imageref.Image) string {
	if install, stated := dynamo.Get("install").Bool(); stated && !install {
		if strings.Contains(image.Repository, "ai-dynamo/") {
			return image.Tag
		}
		return ""
	}
	for _, node := range []yamldoc.Node{dynamo.Get("source"), dynamo} {
		for _, field := range []string{"sha", "rev", "hash", "wheel", "pypi", "version"} {
			if version := node.Get(field).Text(); version != "" {
				return version
			}
		}
	}
	return ""
}

// roleArguments returns what srt-slurm makes of a role's args: a file of options for TensorRT-LLM, and otherwise flags.
func roleArguments(role srt.Role) []Argument {
	if role.Engine == "trtllm" {
		return keysOf("", nil, role.Args)
	}
	arguments := slices.DeleteFunc(flagsOf(role.Args), func(a Argument) bool {
		return a.Name == "--connector" && role.Engine == "vllm" || a.Name == "--extra-kv-connectors" // srt-slurm's own keys
	})
	if role.Engine == "atom" {
		return arguments // its flags mix _ and -, so they are passed as written
	}
	for i := range arguments {
		arguments[i].Name = strings.ReplaceAll(arguments[i].Name, "_", "-")
	}
	return arguments
}

// flagsOf reads a mapping as flags: true gives a bare flag, a list several values, and false or null nothing.
func flagsOf(mapping yamldoc.Node) (arguments []Argument) {
	for key, value := range mapping.Fields() {
		at, _ := key.Find(key.Text())
		a := Argument{Argument: engine.Argument{Name: "--" + key.Text(), Exact: true}, At: at, ValueAt: value.Span()}
		items := []yamldoc.Node{value}
		switch on, _ := value.Bool(); {
		case !value.IsSet(), value.Kind() == yamldoc.Bool && !on:
			continue
		case value.Kind() == yamldoc.Bool:
			items = nil
		case value.Kind() == yamldoc.List:
			items = value.Items()
		}
		for _, item := range items {
			if isLiteral(item) {
				a.Values = append(a.Values, item.Text())
			} else {
				a.Exact = false
			}
		}
		arguments = append(append(arguments, a), keysOf(a.Name, nil, value)...)
	}
	return arguments
}

// keysOf returns the keys of a mapping, and those of the mappings in it.
func keysOf(flag string, path []string, mapping yamldoc.Node) (arguments []Argument) {
	for key, value := range mapping.Fields() {
		at, _ := key.Find(key.Text())
		a := engine.Argument{Kind: engine.KeyArgument, Name: flag, Path: append(slices.Clip(path), key.Text())}
		if value.Kind() == yamldoc.String && isLiteral(value) {
			a.Values = []string{value.Text()}
		}
		arguments = append(append(arguments, Argument{Argument: a, At: at, ValueAt: value.Span()}), keysOf(flag, a.Path, value)...)
	}
	return arguments
}

// isLiteral reports whether a value reaches the engine as it is written. The binder fills in @names, and a shell $names.
func isLiteral(value yamldoc.Node) bool {
	text := value.Text()
	return value.IsSet() && value.Kind() < yamldoc.List && !strings.HasPrefix(text, "@") && !strings.Contains(text, "$")
}

func variablesOf(mapping yamldoc.Node) (arguments []Argument) {
	for key, value := range mapping.Fields() {
		if value.IsSet() {
			at, _ := key.Find(key.Text())
			a := engine.Argument{Kind: engine.VariableArgument, Name: key.Text(), Values: []string{value.Text()}}
			arguments = append(arguments, Argument{Argument: a, At: at, ValueAt: value.Span()})
		}
	}
	return arguments
}
