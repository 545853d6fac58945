package launch

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// suppliedFlags are the flags that srt-slurm or Dynamo's worker may add to a role's own. The list only ever excuses a combination.
var suppliedFlags = []string{
	"--model", "--model-path", "--served-model-name", "--host", "--*port", "--disaggregation-mode", "--headless", "--device-ids",
	"--dist-*", "--nnodes", "--node-rank", "--master-*", "--base-gpu-id", "--kv-events-config", "--kv-transfer-config",
	"--data-parallel-address", "--data-parallel-*-lb", "--data-parallel-*rank", "--data-parallel-size-local",
	"--*skip-tokenizer-init", "--distributed-executor-backend",
}

// recipeLaunches returns a launch for each role of a bound recipe.
func recipeLaunches(snapshot *sweep.Snapshot, b sweep.Binding) (all []Launch) {
	for _, role := range b.Recipe.Roles() {
		image, imageAt, known := roleImage(b, role)
		if !known || role.Engine == "" {
			continue
		}
		l := Launch{Config: b.Row.Config, Engine: role.Engine, Image: image, ImageAt: imageAt}
		l.snapshot = snapshot
		l.recipe = b.Recipe
		l.supplied = suppliedFlags
		frontend := cmp.Or(b.Recipe.Get("frontend", "type").Text(), "dynamo")
		// Beside a sidecar, the engine runs its own server.
		l.Dynamo = frontend == "dynamo" && !hasSidecar(b.Recipe, role)
		if l.Dynamo {
			l.DynamoVersion = dynamoVersion(b.Recipe.Get("dynamo"), l.Image)
		}
		for _, a := range slices.Concat(roleArguments(role), variablesOf(b.Recipe.Get("environment")), variablesOf(role.Env)) {
			if a.IsFalse {
				l.switchedOff = append(l.switchedOff, a)
			} else {
				l.Arguments = append(l.Arguments, a)
			}
		}
		l.plugins = slices.ContainsFunc(l.Arguments, asksForPlugin)
		l.doubt = sync.OnceValue(func() string { return cmp.Or(otherProgramDoubt(b.Recipe, role), l.patchDoubt()) })
		all = append(all, l)
	}
	return all
}

// otherProgramDoubt says so where srt-slurm starts vLLM's Rust server, or another binary, in place of the Python command that was read.
func otherProgramDoubt(recipe srt.Recipe, role srt.Role) string {
	if role.Engine != "vllm" {
		return ""
	}
	binary := role.EngineSettings.Get("vllm_serve_binary").Text()
	if binary != "" && path.Base(binary) != "vllm" {
		return "the job starts " + binary + ", which has flags of its own"
	}
	if hasSidecar(recipe, role) {
		return "beside a sidecar the job starts vllm-rs, which has flags of its own"
	}
	return ""
}

func hasSidecar(recipe srt.Recipe, role srt.Role) bool {
	everywhere := recipe.Get("dynamo", "sidecar").IsTrue()
	own := recipe.Get("roles", role.Name, "sidecar").IsTrue()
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

// dynamoVersion returns the version of Dynamo that a recipe installs or, if the recipe installs none, the tag of Dynamo's own image.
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
