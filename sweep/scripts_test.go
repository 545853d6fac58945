package sweep_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestUsualScriptNames(t *testing.T) {
	const fixed, multinode = sweep.FixedSeqLen, sweeptest.ScriptedFields + ", multinode: true"
	fieldsWith := func(old, edited string) string { return strings.Replace(sweeptest.ScriptedFields, old, edited, 1) }
	for _, c := range []struct{ name, fields, scenario, row, want string }{
		{"one node", sweeptest.ScriptedFields, fixed, "tp: 8", "single_node/demo_fp8_h1_vllm.sh single_node/demo_fp8_h1.sh"},
		{"MTP", sweeptest.ScriptedFields, fixed, "spec-decoding: mtp", "single_node/demo_fp8_h1_vllm_mtp.sh single_node/demo_fp8_h1_mtp.sh"},
		{"agentic", sweeptest.ScriptedFields, sweep.AgenticCoding, "tp: 8", "single_node/agentic/demo_fp8_h1_vllm.sh single_node/agentic/demo_fp8_h1.sh"},
		{"several nodes, in a folder that exists", multinode, fixed, "spec-decoding: mtp", "multi_node/fixed_seq_len/demo_fp8_h1_vllm.sh"},
		{"several nodes with a recipe", multinode, sweep.AgenticCoding, "srt-recipe: r.yaml", "multi_node/agentic/demo_fp8_h1_vllm.sh"},
		{"one node with a recipe", sweeptest.ScriptedFields, fixed, "srt-recipe: r.yaml", ""},
		{"a recipe folder", sweeptest.ScriptedFields + ", srt-recipe-dir: d", fixed, "tp: 8", ""},
		{"video", sweeptest.ScriptedFields, sweep.VideoGeneration, "gpus: 8", ""},
		{"a malformed row", sweeptest.ScriptedFields, fixed, "tp: x", ""},
		{"no prefix", fieldsWith("demo", "''"), fixed, "tp: 8", ""},
		{"no runner", fieldsWith("h1-east", "''"), fixed, "tp: 8", ""},
		{"a slash in the prefix", fieldsWith("demo", "../demo"), fixed, "tp: 8", ""},
		{"a slash in the framework", fieldsWith("vllm", "a/b"), fixed, "tp: 8", ""},
	} {
		side := sweeptest.Repo{
			"e2e/configs/a-master.yaml":                 sweeptest.ScriptedConfig("a", c.fields, c.scenario, c.row),
			"e2e/benchmarks/multi_node/fixed_seq_len/x": "",
		}.Load(t)
		got := strings.Join(side.Config("a").Rows[0].ScriptPaths(), " ")
		if got != strings.NewReplacer("single_", "e2e/benchmarks/single_", "multi_", "e2e/benchmarks/multi_").Replace(c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSetupScriptsStayInTheirFolders(t *testing.T) {
	side := sweeptest.EmptyFilesAt("e2e/perf-changelog.yaml").Load(t)
	const own, submodule = "e2e/benchmarks/multi_node/srt-slurm-recipes/configs/", "e2e/utils/srt-slurm/configs/"
	if got := side.SetupScriptPaths("a.sh"); !slices.Equal(got, []string{own + "a.sh", own + "patches/a.sh", submodule + "a.sh", submodule + "patches/a.sh"}) {
		t.Errorf("a.sh is looked for at %v", got)
	}
	if got := side.SetupScriptPaths("../a.sh"); got != nil {
		t.Errorf("../a.sh is looked for at %v", got)
	}
}

func TestConfigsUsingARecipeOrAScript(t *testing.T) {
	scripted := sweeptest.ScriptedConfig("scripted", sweeptest.ScriptedFields, sweep.FixedSeqLen, "tp: 8")
	withRecipe := sweeptest.ScriptedConfig("cooked", sweeptest.ScriptedFields, sweep.FixedSeqLen, "srt-recipe: r.yaml")
	side := sweeptest.LoadMaster(t, scripted+withRecipe)
	for name, want := range map[string]string{"r.yaml": "cooked", "benchmarks/single_node/demo_fp8_h1.sh": "scripted"} {
		if got := side.ConfigsUsing(name); len(got) != 1 || got[0].Key != want {
			t.Errorf("%s is used by %d configs, want only %s", name, len(got), want)
		}
	}
}

func TestScriptsThatALauncherNames(t *testing.T) {
	const folder, launcher = "benchmarks/single_node/", "runners/launch_h1-east.sh"
	const odd = "bash " + folder + "demo-odd.sh"
	base := sweeptest.EmptyFilesAt(folder + "demo-odd.sh " + folder + "demo-odd.py " + folder + "common.sh " + folder + "agentic/demo-fp8-vllm.sh demo.sh").
		With(sweeptest.Repo{"configs/a-master.yaml": sweeptest.ScriptedConfig("a", sweeptest.ScriptedFields, sweep.AgenticCoding, "tp: 8")})
	for _, c := range []struct {
		name  string
		files sweeptest.Repo
		want  string
	}{
		{"a plain path", sweeptest.Repo{launcher: odd}, "demo-odd.sh"},
		{"variables", sweeptest.Repo{launcher: "bash /work/" + folder + "${SCENARIO_SUBDIR}${EXP_NAME%%_*}-$PRECISION-$FRAMEWORK.sh"}, "agentic/demo-fp8-vllm.sh"},
		{"an unknown variable", sweeptest.Repo{launcher: "bash " + folder + "$MODEL_PREFIX-$KIND.sh"}, "demo-odd.sh"},
		{"the launcher of a label's runner", sweeptest.Repo{"configs/runners.yaml": "h1-east: [box_0, box_1]", "runners/launch_box.sh": odd}, "demo-odd.sh"},
		{"a usual name comes first", sweeptest.Repo{launcher: odd, folder + "agentic/demo_fp8_h1.sh": ""}, ""},
		{"another runner's launcher", sweeptest.Repo{"runners/launch_box.sh": odd}, ""},
		{"a runner whose name is a path", sweeptest.Repo{"configs/runners.yaml": "h1-east: [a/b]", "runners/launch_a/b.sh": odd}, ""},
		{"a launcher that does not parse", sweeptest.Repo{launcher: odd + "; if"}, ""},
		{"a script for all models", sweeptest.Repo{launcher: "bash " + folder + "common.sh"}, ""},
		{"no shell script", sweeptest.Repo{launcher: "python " + folder + "demo-odd.py"}, ""},
		{"a script in another folder", sweeptest.Repo{launcher: "bash demo.sh"}, ""},
		{"a path out of the repository", sweeptest.Repo{launcher: "bash " + folder + "../../../demo.sh"}, ""},
	} {
		side := base.With(c.files).Load(t)
		const usual = 2
		got := strings.Join(side.Config("a").Rows[0].ScriptPaths()[usual:], " ")
		if strings.TrimPrefix(got, folder) != c.want || side.Err() != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, side.Err(), c.want)
		}
		if c.want != "" && len(side.ConfigsUsing(folder+c.want)) != 1 {
			t.Errorf("%s: %s does not lead back to its config", c.name, c.want)
		}
	}
	side := sweeptest.Load(t, failingFiles{base.With(sweeptest.Repo{launcher: odd}).Tree(t), "benchmarks/single_node"})
	if script := side.Config("a").Rows[0].Script(); script != nil || fmt.Sprint(side.Err()) != "cannot list benchmarks/single_node" {
		t.Errorf("a folder that cannot be listed gives %v", side.Err())
	}
}
