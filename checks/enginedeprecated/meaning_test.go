package enginedeprecated_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/checks/enginedeprecated"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/support/proptest"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

const (
	masterPath = "configs/nvidia-master.yaml"
	recipePath = "benchmarks/multi_node/srt-slurm-recipes/d/r.yaml"
	scriptPath = "benchmarks/single_node/demo_fp8_h200.sh"
)

// renaming is an engine in which --old-knob is an alias of --new-knob, and SGLANG_OLD of SGLANG_NEW.
type renaming struct{ lint.Knowledge }

func (renaming) Engine(string, imageref.Image) (engine.Server, error) {
	vocabulary := &engine.Vocabulary{
		Engine: "sglang", Commit: "c0ffee", Abbreviations: true, VariablePrefixes: []string{"SGLANG_"},
		Flags: []engine.Flag{
			{Names: []string{"--new-knob", "--knob"}, Status: engine.OK},
			{Names: []string{"--old-knob"}, Status: engine.Deprecated, Replacement: "--new-knob", Alias: true},
		},
		Variables: []engine.Variable{
			{Name: "SGLANG_NEW", Status: engine.OK},
			{Name: "SGLANG_OLD", Status: engine.Deprecated, Replacement: "SGLANG_NEW", Alias: true},
		},
	}
	return engine.Server{Engine: vocabulary}, nil
}

func load(t *rapid.T, files map[string]string) *sweep.Snapshot {
	snapshot, err := sweep.Load(filetree.Memory(files), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// fixed returns the files after --fix.
func fixed(t *rapid.T, files map[string]string) map[string]string {
	after := maps.Clone(files)
	relint := func(texts map[string]string) (*driver.Result, error) {
		maps.Copy(after, texts)
		request := driver.Request{Rules: []*lint.Rule{enginedeprecated.Rule}, Head: load(t, maps.Clone(after)), All: true, Knowledge: renaming{}}
		return driver.Run(context.Background(), request)
	}
	result, err := relint(nil)
	if err == nil {
		_, err = fix.Settle(result, relint, func(string) bool { return false })
	}
	if err != nil {
		t.Fatal(err)
	}
	return after
}

// drawSettings draws a mapping that mostly has the old name alone, so that many recipes can be fixed.
func drawSettings(t *rapid.T, names ...string) string {
	var fields []string
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 2, rapid.ID).Draw(t, "names") {
		fields = append(fields, name+": "+rapid.SampledFrom([]string{"a", "b", "null", "false"}).Draw(t, "value"))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func drawBlock(t *rapid.T) string {
	flags := []string{"old-knob", "old-knob", "old-knob", "other", "other", "other", "old_knob", "new-knob", "knob", "old-kn"}
	variables := []string{"SGLANG_OLD", "SGLANG_OLD", "OTHER", "OTHER", "OTHER", "SGLANG_NEW"}
	return fmt.Sprintf("{engine: sglang, environment: %s, roles: {agg: {args: %s, env: %s}}}",
		drawSettings(t, "OTHER", "OTHER", "SGLANG_OLD"), drawSettings(t, flags...), drawSettings(t, variables...))
}

// recipeSettings returns what each job's engine runs with. srt-slurm sorts the flags, and the last one of a setting wins.
func recipeSettings(t *rapid.T, files map[string]string) []string {
	var all []string
	for _, binding := range load(t, files).Config("m").Bindings() {
		role := binding.Recipe.Roles()[0]
		flags := map[string]string{}
		for key, value := range role.Args.Fields() {
			if value.IsSet() && value.Text() != "false" {
				flags[key.Text()] = value.Text()
			}
		}
		knob := ""
		for _, name := range slices.Sorted(maps.Keys(flags)) {
			if name != "other" {
				knob = flags[name]
			}
		}
		variable := func(name string) string {
			return cmp.Or(role.Env.Get(name).Text(), binding.Recipe.Get("environment", name).Text())
		}
		all = append(all, knob+" "+cmp.Or(variable("SGLANG_NEW"), variable("SGLANG_OLD")))
	}
	return all
}

func TestFixKeepsWhatARecipeRuns(t *testing.T) {
	const master = `m:
  {image: lmsysorg/sglang:v1, framework: sglang, multinode: true, srt-recipe-dir: d, scenarios: {agentic-coding: [{search-space: [
    {conc-list: [1], srt-recipe: "r.yaml:override_a", worker: {tp: 1}}, {conc-list: [2], srt-recipe: "r.yaml:override_b", worker: {tp: 1}}]}]}}
`
	edited := 0
	proptest.Check(t, func(t *rapid.T) {
		recipe := fmt.Sprintf("base: %s\noverride_a: %s\noverride_b: %s\n", drawBlock(t), drawBlock(t), drawBlock(t))
		before := map[string]string{masterPath: master, recipePath: recipe}
		after := fixed(t, before)
		if after[recipePath] != recipe {
			edited++
		}
		want := recipeSettings(t, before)
		if got := recipeSettings(t, after); !slices.Equal(got, want) {
			t.Fatalf("the jobs ran with %q, and now run with %q:\n%s\n%s", want, got, recipe, after[recipePath])
		}
	})
	if edited < 20 {
		t.Errorf("only %d recipes were fixed, which shows little", edited)
	}
}

// scriptSettings runs a script with a stand-in for the server, which prints the settings that the engine would take.
func scriptSettings(t *rapid.T, script string) string {
	const server = `sglang() { bash -c 'for word; do case $flag in --old-knob|--new-knob) knob=$word;; esac; flag=$word; done
echo "knob=$knob variable=${SGLANG_NEW:-$SGLANG_OLD}"' - "$@"; }
`
	output, err := exec.Command("bash", "-c", server+script).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

func TestFixKeepsWhatAScriptRuns(t *testing.T) {
	const master = `m:
  {image: lmsysorg/sglang:v1, framework: sglang, model-prefix: demo, precision: fp8, runner: h200,
   scenarios: {fixed-seq-len: [{isl: 1, osl: 1, search-space: [{conc-list: [1], tp: 1}]}]}}
`
	lines := []string{
		"export SGLANG_OLD=1", "SGLANG_OLD=2", "export SGLANG_OLD", "unset SGLANG_OLD", "declare -x SGLANG_OLD=3", "export -n SGLANG_OLD",
		"tune() { SGLANG_OLD=4; }; tune", "export SGLANG_NEW=5", "SGLANG_OLD=${SGLANG_OLD:-6}7", "read -r SGLANG_OLD <<<8", "# SGLANG_NEW comes later",
		"ARGS+=(--old-knob a)", "ARGS=(--new-knob b)", `ARGS=("${ARGS[@]/--old-knob/--other}")`, `SGLANG_OLD=9 sglang serve "${ARGS[@]}"`,
	}
	edited := 0
	proptest.Check(t, func(t *rapid.T) {
		script := strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 1, 4).Draw(t, "lines"), "\n") + "\nsglang serve \"${ARGS[@]}\"\n"
		after := fixed(t, map[string]string{masterPath: master, scriptPath: script})[scriptPath]
		if after == script {
			return
		}
		edited++
		want := scriptSettings(t, script)
		if got := scriptSettings(t, after); got != want {
			t.Fatalf("the server ran with %q, and now runs with %q:\n%s\n%s", want, got, script, after)
		}
	})
	if edited < 20 {
		t.Errorf("only %d scripts were fixed, which shows little", edited)
	}
}
