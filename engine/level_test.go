package engine_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

func withFlags(names ...string) *engine.Vocabulary {
	v := &engine.Vocabulary{Engine: "sglang", VariablePrefixes: []string{"SGLANG_"}}
	for _, name := range names {
		v.Flags = append(v.Flags, okFlag(name))
	}
	return v
}

func TestTheLevelOfAServer(t *testing.T) {
	patched := func() string { return "a script may patch the engine" }
	for name, c := range map[string]struct {
		server engine.Server
		level  engine.Level
		reason string
	}{
		"unlearnt": {engine.Server{JobDoubt: patched}, engine.Unknown, ""},
		"release":  {engine.Server{Engine: withFlags(), JobDoubt: func() string { return "" }}, engine.Exact, ""},
		"label":    {engine.Server{Engine: withFlags(), SourceDoubt: "a label names the commit"}, engine.Likely, "a label names the commit"},
		"patch":    {engine.Server{Engine: withFlags(), JobDoubt: patched}, engine.Likely, patched()},
	} {
		if level, reason := c.server.Level(); level != c.level || reason != c.reason {
			t.Errorf("%s: got %s (%q), want %s (%q)", name, level, reason, c.level, c.reason)
		}
	}
}

func TestEveryVerdictOfALikelyServerSaysWhy(t *testing.T) {
	const why = "a label names the commit"
	commands{
		"--gone":        {unsure(noFlag("--gone", lacksIt), why)},
		"SGLANG_DEAD=1": {unsure(unread("SGLANG_DEAD", neverReads), why)},
	}.check(t, engine.Server{Engine: withFlags(), SourceDoubt: why})
}

func TestASoundJobIsNotSearchedForPatches(t *testing.T) {
	search := func() string {
		t.Error("the job's scripts were read although no argument has a verdict")
		return ""
	}
	commands{"--kept": nil}.check(t, engine.Server{Engine: withFlags("--kept"), JobDoubt: search})
}

func TestADatedImageNeedsARefusalOnBothDays(t *testing.T) {
	const why = "the tag has only a date"
	server := engine.Server{Engine: withFlags("--arrives"), Earlier: withFlags("--departs"), SourceDoubt: why}
	commands{
		"--arrives --departs": nil,
		"--nonesuch":          {unsure(noFlag("--nonesuch", lacksIt), why)},
	}.check(t, server)
}

func TestAFlagThatTheReaderPassedOverIsNoError(t *testing.T) {
	const why = "the engine defines some flags in a way that sweeplint cannot read"
	vocabulary := withFlags()
	vocabulary.UnreadFlags = []string{"--cache-"}
	vocabulary.Flags = []engine.Flag{{Names: []string{"--cache-mode"}, Status: engine.OK, Choices: []string{"on"}}}
	commands{
		"--cache-directory": {unsure(noFlag("--cache-directory", lacksIt), why)},
		"--cache-mode off":  {badChoice("--cache-mode", "off", "it takes on")},
		"--nonesuch":        {noFlag("--nonesuch", lacksIt)},
	}.check(t, engine.Server{Engine: vocabulary})
}

func TestAnotherParserMayTakeAnyFlag(t *testing.T) {
	const why = "with --model-type diffusion the engine starts another parser, which has flags of its own"
	commands{
		"--model-type diffusion --frames 4": {unsure(noFlag("--frames", lacksIt), why)},
		"--model-type=LLM --frames 4":       {noFlag("--frames", lacksIt)},
	}.check(t, engine.Server{Engine: withFlags("--model-type")})
}

func TestUnderAnUnreadDynamoOnlyTheEnginesOwnFlagsAreErrors(t *testing.T) {
	const why = "Dynamo's source is not learnt, and the flag could be Dynamo's own"
	vocabulary := withFlags()
	vocabulary.Flags = []engine.Flag{{Names: []string{"--api-key"}, Status: engine.OK, Frontend: true}}
	replaced := func() []*engine.Vocabulary { return []*engine.Vocabulary{withFlags("--dropped")} }
	commands{
		"--park-workers": {unsure(noFlag("--park-workers", lacksIt), why)},
		"--dropped":      {noFlag("--dropped", lacksIt)},
		"--api-key":      {frontendOnly("--api-key", "remove it, or give Dynamo its own option for this")},
	}.check(t, engine.Server{Engine: vocabulary, InDynamo: true, Replaced: replaced})
}

func TestASideBuildMayHaveVariablesOfItsOwn(t *testing.T) {
	const why = "only the build date is known"
	main := withFlags()
	main.Variables = []engine.Variable{{Name: "SGLANG_FAST_PATH", Status: engine.OK}}
	earlier := withFlags()
	earlier.Variables = []engine.Variable{{Name: "SGLANG_DROPPED", Status: engine.OK}}
	replaced := func() []*engine.Vocabulary { return []*engine.Vocabulary{earlier} }
	commands{
		"SGLANG_BRANCH_KERNEL=1": nil,
		"SGLANG_FAST_PTH=1":      {unsure(unread("SGLANG_FAST_PTH", nearest(neverReads, "SGLANG_FAST_PATH")), why)},
		"SGLANG_DROPPED=1":       {unsure(unread("SGLANG_DROPPED", neverReads), why)},
		"--branch-kernel":        {unsure(noFlag("--branch-kernel", lacksIt), why)},
	}.check(t, engine.Server{Engine: main, SourceDoubt: why, SideBuild: true, Replaced: replaced})
}
