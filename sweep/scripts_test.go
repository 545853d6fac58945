package sweep_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

const scriptedFields = "model-prefix: demo, precision: fp8, framework: vllm, runner: h1-east"

// scriptedConfig writes a config of one row.
func scriptedConfig(key, fields, scenario, row string) string {
	return key + ": {" + fields + ", scenarios: {" + scenario + ": [{isl: 1, osl: 1, search-space: [{conc-list: [4], " + row + "}]}]}}\n"
}

func TestUsualScriptNames(t *testing.T) {
	const fixed, multinode = sweep.FixedSeqLen, scriptedFields + ", multinode: true"
	fieldsWith := func(old, edited string) string { return strings.Replace(scriptedFields, old, edited, 1) }
	for _, c := range []struct{ name, fields, scenario, row, want string }{
		{"one node", scriptedFields, fixed, "tp: 8", "single_node/demo_fp8_h1_vllm.sh single_node/demo_fp8_h1.sh"},
		{"MTP", scriptedFields, fixed, "spec-decoding: mtp", "single_node/demo_fp8_h1_vllm_mtp.sh single_node/demo_fp8_h1_mtp.sh"},
		{"agentic", scriptedFields, sweep.AgenticCoding, "tp: 8", "single_node/agentic/demo_fp8_h1_vllm.sh single_node/agentic/demo_fp8_h1.sh"},
		{"several nodes, in a folder that exists", multinode, fixed, "spec-decoding: mtp", "multi_node/fixed_seq_len/demo_fp8_h1_vllm.sh"},
		{"several nodes with a recipe", multinode, sweep.AgenticCoding, "srt-recipe: r.yaml", "multi_node/agentic/demo_fp8_h1_vllm.sh"},
		{"one node with a recipe", scriptedFields, fixed, "srt-recipe: r.yaml", ""},
		{"a recipe folder", scriptedFields + ", srt-recipe-dir: d", fixed, "tp: 8", ""},
		{"video", scriptedFields, sweep.VideoGeneration, "gpus: 8", ""},
		{"a malformed row", scriptedFields, fixed, "tp: x", ""},
		{"no prefix", fieldsWith("demo", "''"), fixed, "tp: 8", ""},
		{"no runner", fieldsWith("h1-east", "''"), fixed, "tp: 8", ""},
		{"a slash in the prefix", fieldsWith("demo", "../demo"), fixed, "tp: 8", ""},
		{"a slash in the framework", fieldsWith("vllm", "a/b"), fixed, "tp: 8", ""},
	} {
		side := testRepo{"e2e/configs/a-master.yaml": scriptedConfig("a", c.fields, c.scenario, c.row), "e2e/benchmarks/multi_node/fixed_seq_len/x": ""}.load(t)
		if got := strings.Join(side.Config("a").Rows[0].ScriptPaths(), " "); got != strings.NewReplacer("single_", "e2e/benchmarks/single_", "multi_", "e2e/benchmarks/multi_").Replace(c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSetupScriptsStayInTheirFolders(t *testing.T) {
	side := emptyFilesAt("e2e/perf-changelog.yaml").load(t)
	const own, submodule = "e2e/benchmarks/multi_node/srt-slurm-recipes/configs/", "e2e/utils/srt-slurm/configs/"
	if got := side.SetupScriptPaths("a.sh"); !slices.Equal(got, []string{own + "a.sh", own + "patches/a.sh", submodule + "a.sh", submodule + "patches/a.sh"}) {
		t.Errorf("a.sh is looked for at %v", got)
	}
	if got := side.SetupScriptPaths("../a.sh"); got != nil {
		t.Errorf("../a.sh is looked for at %v", got)
	}
}

func TestWhichSetupScriptsARecipeNames(t *testing.T) {
	for recipe, want := range map[string]string{
		"setup_script: a.sh": "[a.sh]",
		"setup_script: ''":   "[]",
		"run: /configs/a.sh && bash /configs/sub/b-1.py": "[a.sh sub/b-1.py]",
		"steps: [{run: 'X=/configs/a.sh'}]":              "[a.sh]",
		"run: /opt/configs/a.sh ./configs/b.sh":          "[]",
	} {
		side := testRepo{"configs/a-master.yaml": scriptedConfig("a", "multinode: true", sweep.FixedSeqLen, "srt-recipe: r.yaml"), "r.yaml": recipe}.load(t)
		var names []string
		for _, script := range side.Config("a").Bindings()[0].Recipe.SetupScripts() {
			names = append(names, script.Name)
		}
		if fmt.Sprint(names) != want {
			t.Errorf("%s names %v, want %s", recipe, names, want)
		}
	}
}

// changedScripts writes each changed script with the keys of its rows, and "same" if it runs what it did.
func changedScripts(t *testing.T, base, head testRepo) string {
	t.Helper()
	var words []string
	for _, script := range diff.Compare(base.load(t), head.load(t), nil).Scripts() {
		words = append(words, script.Path()[strings.LastIndex(script.Path(), "/")+1:])
		for _, row := range script.Rows {
			words = append(words, row.Config.Key)
		}
		if !script.Alters() {
			words = append(words, "same")
		}
	}
	return strings.Join(words, " ")
}

func TestWhichRowsAScriptChangeReaches(t *testing.T) {
	const general, own = "benchmarks/single_node/demo_fp8_h1.sh", "benchmarks/single_node/demo_fp8_h1_vllm.sh"
	master := testRepo{"configs/a-master.yaml": scriptedConfig("vllm", scriptedFields, sweep.FixedSeqLen, "tp: 8") +
		scriptedConfig("trt", strings.Replace(scriptedFields, "vllm", "trt", 1), sweep.FixedSeqLen, "tp: 8") +
		scriptedConfig("other", strings.Replace(scriptedFields, "h1", "h2", 1), sweep.FixedSeqLen, "tp: 8")}
	for _, c := range []struct {
		name       string
		base, head testRepo
		want       string
	}{
		{"an edit", testRepo{general: "a"}, testRepo{general: "b"}, "demo_fp8_h1.sh vllm trt"},
		{"a new comment", testRepo{general: "a"}, testRepo{general: "a # why"}, "demo_fp8_h1.sh vllm trt same"},
		{"an edit behind a preferred script", testRepo{general: "a", own: ""}, testRepo{general: "b", own: ""}, "demo_fp8_h1.sh trt"},
		{"a new script", nil, testRepo{own: "a"}, "demo_fp8_h1_vllm.sh vllm"},
		{"a deleted script", testRepo{own: "a"}, nil, "demo_fp8_h1_vllm.sh vllm"},
		{"a moved script", testRepo{"benchmarks/old.sh": "a"}, testRepo{own: "a"}, "old.sh demo_fp8_h1_vllm.sh vllm same"},
		{"scripts that no row names", nil, emptyFilesAt("benchmarks/a.py benchmarks/b.slurm benchmarks/c.md runners/demo_fp8.sh"), "a.py b.slurm demo_fp8.sh"},
		{"a link to nothing", nil, testRepo{own: "-> nothing"}, ""},
	} {
		if got := changedScripts(t, master.with(c.base), master.with(c.head)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhichRowsASetupScriptReaches(t *testing.T) {
	const folder, fields = "benchmarks/multi_node/srt-slurm-recipes/", "multinode: true, srt-recipe-dir: d"
	base := testRepo{
		"configs/a-master.yaml": scriptedConfig("twice", fields, sweep.FixedSeqLen, "srt-recipe: a.yaml, eval-srt-recipe: b.yaml") +
			scriptedConfig("comment", fields, sweep.FixedSeqLen, "srt-recipe: c.yaml") +
			scriptedConfig("agentic", fields, sweep.AgenticCoding, "srt-recipe: c.yaml"),
		"configs/srt-recipes/agentic.yaml": "run: /configs/shared.sh",
		folder + "d/a.yaml":                "setup_script: own.sh",
		folder + "d/b.yaml":                "setup_script: own.sh",
		folder + "d/c.yaml":                "setup_script: other.sh # not own.sh",
	}
	for name, want := range map[string]string{"own.sh": "own.sh twice", "patches/own.sh": "own.sh twice", "shared.sh": "shared.sh agentic", "unused.txt": "unused.txt"} {
		if got := changedScripts(t, base, base.with(emptyFilesAt(folder+"configs/"+name))); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestConfigsUsingARecipeOrAScript(t *testing.T) {
	side := masterOf(t, scriptedConfig("scripted", scriptedFields, sweep.FixedSeqLen, "tp: 8")+scriptedConfig("cooked", scriptedFields, sweep.FixedSeqLen, "srt-recipe: r.yaml"))
	for name, want := range map[string]string{"r.yaml": "cooked", "benchmarks/single_node/demo_fp8_h1.sh": "scripted"} {
		if got := side.ConfigsUsing(name); len(got) != 1 || got[0].Key != want {
			t.Errorf("%s is used by %d configs, want only %s", name, len(got), want)
		}
	}
}

func TestScriptsThatALauncherNames(t *testing.T) {
	const folder, launcher = "benchmarks/single_node/", "runners/launch_h1-east.sh"
	const odd = "bash " + folder + "demo-odd.sh"
	base := emptyFilesAt(folder + "demo-odd.sh " + folder + "demo-odd.py " + folder + "common.sh " + folder + "agentic/demo-fp8-vllm.sh demo.sh").
		with(testRepo{"configs/a-master.yaml": scriptedConfig("a", scriptedFields, sweep.AgenticCoding, "tp: 8")})
	for _, c := range []struct {
		name  string
		files testRepo
		want  string
	}{
		{"a plain path", testRepo{launcher: odd}, "demo-odd.sh"},
		{"variables", testRepo{launcher: "bash /work/" + folder + "${SCENARIO_SUBDIR}${EXP_NAME%%_*}-$PRECISION-$FRAMEWORK.sh"}, "agentic/demo-fp8-vllm.sh"},
		{"an unknown variable", testRepo{launcher: "bash " + folder + "$MODEL_PREFIX-$KIND.sh"}, "demo-odd.sh"},
		{"the launcher of a label's runner", testRepo{"configs/runners.yaml": "h1-east: [box_0, box_1]", "runners/launch_box.sh": odd}, "demo-odd.sh"},
		{"a usual name comes first", testRepo{launcher: odd, folder + "agentic/demo_fp8_h1.sh": ""}, ""},
		{"another runner's launcher", testRepo{"runners/launch_box.sh": odd}, ""},
		{"a runner whose name is a path", testRepo{"configs/runners.yaml": "h1-east: [a/b]", "runners/launch_a/b.sh": odd}, ""},
		{"a launcher that does not parse", testRepo{launcher: odd + "; if"}, ""},
		{"a script for all models", testRepo{launcher: "bash " + folder + "common.sh"}, ""},
		{"no shell script", testRepo{launcher: "python " + folder + "demo-odd.py"}, ""},
		{"a script in another folder", testRepo{launcher: "bash demo.sh"}, ""},
		{"a path out of the repository", testRepo{launcher: "bash " + folder + "../../../demo.sh"}, ""},
	} {
		side := base.with(c.files).load(t)
		const usual = 2
		got := strings.Join(side.Config("a").Rows[0].ScriptPaths()[usual:], " ")
		if strings.TrimPrefix(got, folder) != c.want || side.Err() != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, side.Err(), c.want)
		}
		if c.want != "" && len(side.ConfigsUsing(folder+c.want)) != 1 {
			t.Errorf("%s: %s does not lead back to its config", c.name, c.want)
		}
	}
	side := snapshotOfFiles(t, failingFiles{base.with(testRepo{launcher: odd}).tree(t), "benchmarks/single_node"})
	if script := side.Config("a").Rows[0].Script(); script != nil || fmt.Sprint(side.Err()) != "cannot list benchmarks/single_node" {
		t.Errorf("a folder that cannot be listed gives %v", side.Err())
	}
}
