package carry_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

const oldServeImage, newServeImage = "r.example/acme/serve:v1.0.0", "r.example/acme/serve:v1.1.0"

// imageConfig writes a config whose CONFIG_FILE is the given reference, beside any further settings.
func imageConfig(key, image, recipe string, settings ...string) string {
	all := strings.Join(append(settings, "CONFIG_FILE=recipes/d/"+recipe), "', '")
	return sweeptest.AgenticConfig(key, "multinode: true, image: '"+image+"'", "conc-list: [8], worker: {additional-settings: ['"+all+"']}")
}

// carried formats the edits as LINE=TEXT, followed by the lines that must stay unchanged.
func carried(moves *carry.Moves, use sweep.ImageUse) string {
	edits, held := moves.Carry(use)
	var texts []string
	for _, edit := range edits {
		texts = append(texts, fmt.Sprintf("%d=%s", edit.At.Line(), edit.Text))
	}
	for _, value := range held {
		texts = append(texts, fmt.Sprintf("%d held", value.At.Line()))
	}
	return strings.Join(texts, ", ")
}

func TestWhichValuesOfARecipeFollowTheImage(t *testing.T) {
	const enroot, digestOnly = "r.example#acme/serve:v1.1.0", "r.example/acme/serve@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
	expand := strings.NewReplacer("OLD", oldServeImage, "NEW", newServeImage).Replace
	for _, c := range []struct{ recipe, to, want string }{
		{"model: {container: OLD}\nservices: [{image: OLD}]\nfrontend: {container_image: OLD}", "NEW", "1=NEW, 2=NEW, 3=NEW"},
		{"name: OLD\nargs: {image: OLD}\nenv: {image: OLD}", "NEW", ""},
		{"model: {container: r.example/acme/other:v1.0.0}\nidentity: {container: {image: r.example/acme/serve:v0}}\nfrontend: {image: r.example/acme/serve:v0}", "NEW", ""},
		{"model: {container: " + digestOnly + "}\nfrontend: {image: " + digestOnly + "}", "NEW", "1=NEW"},
		{`model: {container: "r.example\x2facme/serve:v1.0.0"}`, "NEW", "1 held"},
		{"model: {container: OLD}\nidentity: {container: {image: OLD}}\nfrontend: {image: OLD}", enroot, "1=" + enroot + ", 2=NEW, 3=" + enroot},
		{"identity: {container: {image: 'r.example#acme/serve:v1.0.0'}}", enroot, "1=" + enroot},
		{"model: {container: &image OLD}\nidentity: {container: {image: *image}}", enroot, "1=" + enroot},
	} {
		head := sweeptest.Repo{
			sweeptest.MasterPath:                    imageConfig("a", oldServeImage, "r.yaml"),
			sweeptest.MultinodeRecipes + "d/r.yaml": expand(c.recipe),
		}.Load(t)
		use := head.Config("a").Images()[0]
		moves := carry.NewMoves(head, nil)
		if got := carried(moves, use); got != "" {
			t.Errorf("without a move, %s gives %q", c.recipe, got)
		}
		moves.Add(use, expand(c.to))
		if got := carried(moves, use); got != expand(c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestANameWithoutASlashIsAnAliasAndStays(t *testing.T) {
	head := sweeptest.Repo{
		sweeptest.MasterPath:                    imageConfig("a", "serve", "r.yaml"),
		sweeptest.MultinodeRecipes + "d/r.yaml": "model: {container: serve}",
	}.Load(t)
	use := head.Config("a").Images()[0]
	moves := carry.NewMoves(head, nil)
	moves.Add(use, "serve:v2")
	if got := carried(moves, use); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestEachImageOfAConfigCarriesItsOwnCopies(t *testing.T) {
	const other, newOther = "r.example/acme/other:v1", "r.example/acme/other:v2"
	recipe := fmt.Sprintf("model: {container: %s}\nroles:\n  decode: {container: %[1]s}\n  prefill: {container: %s}", oldServeImage, other)
	for _, c := range []struct {
		prefill string
		// Each case gives the new text and the result for the config's image, and then for PREFILL_IMAGE. An image without a new text stays.
		to, want [2]string
	}{
		{other, [2]string{newServeImage, newOther}, [2]string{"1=" + newServeImage + ", 3=" + newServeImage, "4=" + newOther}},
		{other, [2]string{newServeImage, ""}, [2]string{"1=" + newServeImage + ", 3=" + newServeImage, ""}},
		{oldServeImage, [2]string{newServeImage, ""}, [2]string{"1=" + newServeImage, ""}},
		{oldServeImage, [2]string{newServeImage, newServeImage}, [2]string{"1=" + newServeImage + ", 3=" + newServeImage, "3=" + newServeImage}},
	} {
		head := sweeptest.Repo{
			sweeptest.MasterPath: imageConfig("a", oldServeImage, "r.yaml", "PREFILL_IMAGE="+c.prefill), sweeptest.MultinodeRecipes + "d/r.yaml": recipe,
		}.Load(t)
		uses := head.Config("a").Images()
		moves := carry.NewMoves(head, nil)
		for i, to := range c.to {
			if to != "" {
				moves.Add(uses[i], to)
			}
		}
		if got := [2]string{carried(moves, uses[0]), carried(moves, uses[1])}; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAValueThatAnotherConfigNeedsIsHeld(t *testing.T) {
	const recipe = "base: {}\noverride_a: {services: [{image: " + oldServeImage + "}]}\noverride_b: {services: [{image: " + oldServeImage + "}]}"
	const edited = "2=" + newServeImage
	for _, c := range []struct{ other, want string }{
		{imageConfig("b", oldServeImage, "r.yaml:override_a"), "2 held"},
		{imageConfig("b", oldServeImage, "r.yaml:override_absent"), "2 held"},
		// This config runs the old image as a service on purpose.
		{imageConfig("b", newServeImage, "r.yaml:override_a"), "2 held"},
		{imageConfig("b", oldServeImage, "r.yaml:override_b"), edited},
		{imageConfig("b", oldServeImage, "r.yaml:override_b", "EVAL_CONFIG_FILE=recipes/d/absent.yaml"), edited},
	} {
		head := sweeptest.Repo{
			sweeptest.MasterPath: imageConfig("a", oldServeImage, "r.yaml:override_a") + c.other, sweeptest.MultinodeRecipes + "d/r.yaml": recipe,
		}.Load(t)
		use := head.Config("a").Images()[0]
		moves := carry.NewMoves(head, nil)
		moves.Add(use, newServeImage)
		if got := carried(moves, use); got != c.want {
			t.Errorf("beside %s: got %q, want %q", c.other, got, c.want)
		}
	}
}

func TestUnderARecipeDirSharedDefaultsAndTheModelsContainerStay(t *testing.T) {
	head := sweeptest.Repo{
		sweeptest.MasterPath: sweeptest.AgenticConfig(
			"a",
			"multinode: true, srt-recipe-dir: d, image: "+oldServeImage,
			"srt-recipe: r.yaml",
		),
		"configs/srt-recipes/agentic.yaml":      "frontend: {image: " + oldServeImage + "}",
		sweeptest.MultinodeRecipes + "d/r.yaml": "model: {container: " + oldServeImage + "}\nroles: {agg: {container: " + oldServeImage + "}}",
	}.Load(t)
	use := head.Config("a").Images()[0]
	moves := carry.NewMoves(head, nil)
	moves.Add(use, newServeImage)
	got := carried(moves, use)
	want := "2=" + newServeImage + ", 1 held"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// versionsLeftBehind writes each stale version as NAME OLD>NEW, with the text that its fix writes.
func versionsLeftBehind(moves *carry.Moves, use sweep.ImageUse) string {
	var texts []string
	for _, v := range moves.StaleVersions(use.Config) {
		text := v.Name + " " + v.Node.Text() + ">" + v.New
		for _, edit := range v.Fix() {
			text += " writes " + edit.Text
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}

func TestOnlyAMoveOfTheConfigsOwnImageLeavesVersionsBehind(t *testing.T) {
	head := sweeptest.Repo{
		sweeptest.MasterPath:                    imageConfig("a", oldServeImage, "r.yaml", "PREFILL_IMAGE="+oldServeImage),
		sweeptest.MultinodeRecipes + "d/r.yaml": "identity: {frameworks: {serve: 1.0.0}}",
	}.Load(t)
	uses := head.Config("a").Images()
	for _, c := range []struct {
		use      int
		to, want string
	}{
		{0, newServeImage, "identity.frameworks.serve 1.0.0>1.1.0 writes 1.1.0"},
		{0, "r.example/acme/serve:v1.10", `identity.frameworks.serve 1.0.0>1.10 writes "1.10"`},
		{0, "r.example/acme/serve:latest", "identity.frameworks.serve 1.0.0>"},
		{0, "r.example/acme/serve:v1.0.0-cu130", ""},
		{0, "not an image", ""},
		{1, newServeImage, ""},
	} {
		moves := carry.NewMoves(head, nil)
		moves.Add(uses[c.use], c.to)
		if got := versionsLeftBehind(moves, uses[c.use]); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAVersionBehindAnAliasIsFixedOnlyIfAllItsConfigsFollow(t *testing.T) {
	head := sweeptest.Repo{
		sweeptest.MasterPath: "a: {image: " + oldServeImage + ", router: &r {name: front, version: 1.0.0}}\n" +
			"b: {image: " + oldServeImage + ", router: *r}\n" +
			"apart: {image: " + oldServeImage + ", router: {name: front, version: 1.0.0}}\n",
	}.Load(t)
	moves := carry.NewMoves(head, nil)
	for _, step := range []struct{ key, want string }{{"a", "router 1.0.0>1.1.0"}, {"b", "router 1.0.0>1.1.0 writes 1.1.0"}} {
		use := head.Config(step.key).Images()[0]
		moves.Add(use, newServeImage)
		if got := versionsLeftBehind(moves, use); got != step.want {
			t.Errorf("once %s moves: got %q, want %q", step.key, got, step.want)
		}
	}
}

func TestAVersionThatAnotherFieldReadsThroughAnAliasStays(t *testing.T) {
	for _, repo := range []sweeptest.Repo{
		{sweeptest.MasterPath: "a: {image: " + oldServeImage + ", router: {name: serve, version: &v 1.0.0}, kv-offload-backend: {name: lmcache, version: *v}}"},
		{
			sweeptest.MasterPath:                    imageConfig("a", oldServeImage, "r.yaml"),
			sweeptest.MultinodeRecipes + "d/r.yaml": "identity: {frameworks: {serve: &v 1.0.0}}\ndynamo: {version: *v}",
		},
	} {
		head := repo.Load(t)
		use := head.Config("a").Images()[0]
		moves := carry.NewMoves(head, nil)
		moves.Add(use, newServeImage)
		if got := versionsLeftBehind(moves, use); !strings.HasSuffix(got, " 1.0.0>1.1.0") {
			t.Errorf("%v: got %q", repo, got)
		}
	}
}

func TestConfigsThatPinOrSpellANewImageDifferentlyShareItsPlainestText(t *testing.T) {
	const enroot = "r.example#acme/serve:v1.1.0"
	pinned := newServeImage + "@sha256:" + strings.Repeat("1", 64)
	for other, want := range map[string]string{newServeImage: "1=" + newServeImage, enroot: "1=" + enroot, "r.example/acme/serve:v3": "1 held"} {
		head := sweeptest.Repo{
			sweeptest.MasterPath:                    imageConfig("a", oldServeImage, "r.yaml") + imageConfig("b", oldServeImage, "r.yaml"),
			sweeptest.MultinodeRecipes + "d/r.yaml": "model: {container: " + oldServeImage + "}",
		}.Load(t)
		use := head.Config("a").Images()[0]
		moves := carry.NewMoves(head, nil)
		moves.Add(use, pinned)
		moves.Add(head.Config("b").Images()[0], other)
		if got := carried(moves, use); got != want {
			t.Errorf("beside %s: got %q, want %q", other, got, want)
		}
	}
}
