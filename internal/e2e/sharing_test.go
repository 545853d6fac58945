package e2e_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/cli"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/internal/support/proptest"
	"github.com/sweeplint/sweeplint/sweep"
)

const sharedRecipes = "benchmarks/multi_node/srt-slurm-recipes/"

var sharedVersions = []string{"1.0", "2.0"}

// drawSharingMaster draws configs c0, c1 and so on, which share values through aliases and merge keys.
func drawSharingMaster(rt *rapid.T) (text string, keys []string) {
	anchors := map[string][]string{}
	// value returns a YAML alias of an earlier value of the same kind, or else a new value with an anchor.
	value := func(kind, fresh string) string {
		if len(anchors[kind]) > 0 && rapid.IntRange(0, 5).Draw(rt, "alias") == 3 {
			return "*" + rapid.SampledFrom(anchors[kind]).Draw(rt, kind)
		}
		name := fmt.Sprint(kind, len(anchors[kind]))
		anchors[kind] = append(anchors[kind], name)
		return "&" + name + " " + fresh
	}
	for i := range rapid.IntRange(2, 4).Draw(rt, "configs") {
		key := fmt.Sprint("c", i)
		version := rapid.SampledFrom(sharedVersions).Draw(rt, "version")
		text += key + ": &" + key + "\n"
		if i > 0 && rapid.IntRange(0, 5).Draw(rt, "merges") == 3 {
			text += "  <<: *" + rapid.SampledFrom(keys).Draw(rt, "parent") + "\n"
		} else {
			text += "  multinode: true\n  image: " + value("image", "acme/serve:v"+version) + "\n"
			text += "  router: " + value("router", `{name: serve, version: "`+version+`"}`) + "\n"
		}
		recipe := rapid.SampledFrom([]string{"a.yaml:base", "a.yaml:override_x", "link.yaml:base", "b.yaml:base", "b.yaml:override_x"}).Draw(rt, "recipe")
		client := value("client", `"CLIENT_IMAGE=acme/serve:v`+rapid.SampledFrom(sharedVersions).Draw(rt, "client")+`"`)
		text += "  scenarios: {agentic-coding: [{search-space: [{conc-list: [4], worker: {additional-settings: [" +
			client + `, "CONFIG_FILE=recipes/` + recipe + "\"]}}]}]}\n"
		keys = append(keys, key)
	}
	return text, keys
}

func drawSharingRecipe(rt *rapid.T) string {
	version := func() string { return rapid.SampledFrom(sharedVersions).Draw(rt, "version") }
	frontend := rapid.SampledFrom([]string{"*image", "acme/serve:v" + version()}).Draw(rt, "frontend")
	return "base:\n  model:\n    container: &image acme/serve:v" + version() + "\n  identity: {frameworks: {serve: \"" + version() + "\"}}\n" +
		"override_x:\n  frontend:\n    container_image: " + frontend + "\n"
}

// meanings returns each config's content together with the recipes that the config runs, with YAML aliases and symbolic links resolved.
func meanings(f folder) map[string]string {
	side, err := sweep.Load(filetree.Folder(f.dir), sweep.Layout{}, nil)
	if err != nil {
		f.Fatal(err)
	}
	texts := map[string]string{}
	for _, config := range side.Configs(side.Keys()) {
		texts[config.Key] = config.Node.Canonical()
		for _, b := range config.Bindings() {
			if b.Err != nil {
				f.Fatalf("%s has no recipe: %v", config.Key, b.Err)
			}
			texts[config.Key] += b.Recipe.Node().Canonical()
		}
	}
	return texts
}

func recipesOf(f folder) string {
	return f.read(sharedRecipes+"a.yaml") + f.read(sharedRecipes+"b.yaml")
}

func TestBumpAndPinChangeOnlyTheConfigsThatTheyName(t *testing.T) {
	registry := registrytest.Start(registrytest.Hub)
	t.Cleanup(registry.Close)
	for _, version := range sharedVersions {
		if _, err := registry.Push("acme/serve:v"+version, "", false, "linux/amd64"); err != nil {
			t.Fatal(err)
		}
	}
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "DOCKER_CONFIG"} {
		t.Setenv(variable, t.TempDir())
	}
	base := folder{t, t.TempDir()}
	head := folder{t, t.TempDir()}
	for _, side := range []folder{base, head} {
		side.write(sharedRecipes+"a.yaml", "")
		if err := os.Symlink("a.yaml", filepath.Join(side.dir, sharedRecipes, "link.yaml")); err != nil {
			t.Fatal(err)
		}
	}
	log := folder{t, "testdata/flat/base"}.read("perf-changelog.yaml")
	carried := map[string]int{}
	proptest.Check(t, func(rt *rapid.T) {
		master, keys := drawSharingMaster(rt)
		files := map[string]string{"configs/nvidia-master.yaml": master, "perf-changelog.yaml": log}
		files[sharedRecipes+"a.yaml"] = drawSharingRecipe(rt)
		files[sharedRecipes+"b.yaml"] = drawSharingRecipe(rt)
		for name, text := range files {
			base.write(name, text)
			head.write(name, text)
		}
		named := rapid.SliceOfNDistinct(rapid.SampledFrom(keys), 1, len(keys), rapid.ID).Draw(rt, "named")
		command := strings.Fields(rapid.SampledFrom([]string{"bump --to v2.0", "bump --to v3.0", "pin"}).Draw(rt, "command"))
		status, stdout, stderr := head.run(slices.Concat(command, named, []string{"--base-dir", base.dir, "--mirror", "docker.io=" + registry.Address})...)
		before := meanings(base)
		after := meanings(head)
		for _, key := range keys {
			if !slices.Contains(named, key) && before[key] != after[key] {
				rt.Fatalf("%s changed in:\n%s\n%s%s", key, master, stdout, stderr)
			}
		}
		refusedForSharing := strings.Contains(stderr, "through an alias") && maps.Equal(before, after)
		if status == cli.ExitTrouble && !refusedForSharing {
			rt.Fatalf("%s\nin:\n%s", stderr, master)
		}
		if len(named) < len(keys) && recipesOf(head) != recipesOf(base) {
			carried[command[0]]++
		}
	})
	if carried["bump"] == 0 || carried["pin"] == 0 {
		t.Errorf("the property holds only because no recipe was edited: %v", carried)
	}
}
