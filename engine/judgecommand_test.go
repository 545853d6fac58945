package engine_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

func TestIsFlag(t *testing.T) {
	for word, want := range map[string]bool{
		"-a": true, "-tp": true, "--a-b_c.d2+": true, "--a=b c": true, "--inf": true,
		"a": false, "": false, "-": false, "--": false, "---a": false, "-1": false, "-1e3": false, "-inf": false, "--a b": false, "a=--b": false,
	} {
		if got := engine.IsFlag(word); got != want {
			t.Errorf("IsFlag(%q) = %t", word, got)
		}
	}
}

func TestACommandIsDividedAtItsFlags(t *testing.T) {
	needsValue := engine.Verdict{Status: engine.Refused, Name: "--one", Message: "needs a value for --one", Help: "give it one, or remove it"}
	commands{
		"":                               nil,
		"python -u -m server model":      nil,
		"--bare model --one a model":     nil,
		"serve NEW_A":                    nil,
		"env NEW_A=1 python -m server":   {unread("NEW_A", neverReads)},
		"--one --bare":                   {needsValue},
		"--bare --one":                   {needsValue},
		"--one=b a":                      {badChoice("--one", "b", "it takes a")},
		"--one -1 --bare --one b":        {badChoice("--one", "-1", "it takes a"), badChoice("--one", "b", "it takes a")},
		"python -m server --bare -m one": {noFlag("-m", lacksIt)},
	}.check(t, engine.Server{Engine: &engine.Vocabulary{VariablePrefixes: []string{"NEW_"}, Flags: []engine.Flag{
		{Names: []string{"--bare"}, Takes: engine.NoValue}, {Names: []string{"--one"}, Takes: engine.OneValue, Choices: []string{"a"}},
	}}})
}
