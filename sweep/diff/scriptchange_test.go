package diff_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// changedScripts writes each changed script with the keys of its rows, and "same" if it runs what it did.
func changedScripts(t *testing.T, base, head sweeptest.Repo) string {
	t.Helper()
	var words []string
	for _, script := range diff.Compare(base.Load(t), head.Load(t), nil).Scripts() {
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
	master := sweeptest.Repo{"configs/a-master.yaml": sweeptest.ScriptedConfig("vllm", sweeptest.ScriptedFields, sweep.FixedSeqLen, "tp: 8") +
		sweeptest.ScriptedConfig("trt", strings.Replace(sweeptest.ScriptedFields, "vllm", "trt", 1), sweep.FixedSeqLen, "tp: 8") +
		sweeptest.ScriptedConfig("other", strings.Replace(sweeptest.ScriptedFields, "h1", "h2", 1), sweep.FixedSeqLen, "tp: 8")}
	for _, c := range []struct {
		name       string
		base, head sweeptest.Repo
		want       string
	}{
		{"an edit", sweeptest.Repo{general: "a"}, sweeptest.Repo{general: "b"}, "demo_fp8_h1.sh vllm trt"},
		{"a new comment", sweeptest.Repo{general: "a"}, sweeptest.Repo{general: "a # why"}, "demo_fp8_h1.sh vllm trt same"},
		{"an edit behind a preferred script", sweeptest.Repo{general: "a", own: ""}, sweeptest.Repo{general: "b", own: ""}, "demo_fp8_h1.sh trt"},
		{"a new script", nil, sweeptest.Repo{own: "a"}, "demo_fp8_h1_vllm.sh vllm"},
		{"a deleted script", sweeptest.Repo{own: "a"}, nil, "demo_fp8_h1_vllm.sh vllm"},
		{"a moved script", sweeptest.Repo{"benchmarks/old.sh": "a"}, sweeptest.Repo{own: "a"}, "old.sh demo_fp8_h1_vllm.sh vllm same"},
		{"scripts that no row names", nil, sweeptest.EmptyFilesAt("benchmarks/a.py benchmarks/b.slurm benchmarks/c.md runners/demo_fp8.sh"), "a.py b.slurm demo_fp8.sh"},
		{"a link to nothing", nil, sweeptest.Repo{own: "-> nothing"}, ""},
	} {
		if got := changedScripts(t, master.With(c.base), master.With(c.head)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhichRowsASetupScriptReaches(t *testing.T) {
	const folder, fields = "benchmarks/multi_node/srt-slurm-recipes/", "multinode: true, srt-recipe-dir: d"
	base := sweeptest.Repo{
		"configs/a-master.yaml": sweeptest.ScriptedConfig("twice", fields, sweep.FixedSeqLen, "srt-recipe: a.yaml, eval-srt-recipe: b.yaml") +
			sweeptest.ScriptedConfig("comment", fields, sweep.FixedSeqLen, "srt-recipe: c.yaml") +
			sweeptest.ScriptedConfig("agentic", fields, sweep.AgenticCoding, "srt-recipe: c.yaml"),
		"configs/srt-recipes/agentic.yaml": "run: /configs/shared.sh",
		folder + "d/a.yaml":                "setup_script: own.sh",
		folder + "d/b.yaml":                "setup_script: own.sh",
		folder + "d/c.yaml":                "setup_script: other.sh # not own.sh",
	}
	for name, want := range map[string]string{
		"own.sh":         "own.sh twice",
		"patches/own.sh": "own.sh twice",
		"shared.sh":      "shared.sh agentic",
		"unused.txt":     "unused.txt",
	} {
		if got := changedScripts(t, base, base.With(sweeptest.EmptyFilesAt(folder+"configs/"+name))); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
