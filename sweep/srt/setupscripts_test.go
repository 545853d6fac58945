package srt_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestWhichSetupScriptsARecipeNames(t *testing.T) {
	for recipe, want := range map[string]string{
		"setup_script: a.sh": "[a.sh]",
		"setup_script: ''":   "[]",
		"run: /configs/a.sh && bash /configs/sub/b-1.py": "[a.sh sub/b-1.py]",
		"steps: [{run: 'X=/configs/a.sh'}]":              "[a.sh]",
		"run: /opt/configs/a.sh ./configs/b.sh":          "[]",
	} {
		side := sweeptest.Repo{
			"configs/a-master.yaml": sweeptest.ScriptedConfig("a", "multinode: true", sweep.FixedSeqLen, "srt-recipe: r.yaml"),
			"r.yaml":                recipe,
		}.Load(t)
		var names []string
		for _, script := range side.Config("a").Bindings()[0].Recipe.SetupScripts() {
			names = append(names, script.Name)
		}
		if fmt.Sprint(names) != want {
			t.Errorf("%s names %v, want %s", recipe, names, want)
		}
	}
}
