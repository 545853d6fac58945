package engine_test

import (
	"slices"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

// wrapped returns a made-up engine, and a Dynamo that has a worker for it.
func wrapped() (own, dynamo *engine.Vocabulary) {
	own = &engine.Vocabulary{Engine: "vllm", Abbreviations: true, VariablePrefixes: []string{"VLLM_"}, Flags: []engine.Flag{
		{Names: []string{"--port"}, Status: engine.OK, Frontend: true},
		{Names: []string{"--chat-parser"}, Status: engine.OK, Frontend: true},
		{Names: []string{"--load-format"}, Status: engine.OK, Choices: []string{"auto"}},
		{Names: []string{"--connector"}, Status: engine.Deprecated},
		okFlag("--role"), okFlag("--scheduler"),
	}}
	return own, &engine.Vocabulary{
		Variables: []engine.Variable{{Name: "VLLM_SIDE"}}, VariableStems: []string{"VLLM_RANK_"},
		Workers: map[string]engine.Worker{"vllm": {
			Abbreviations: true,
			Flags: []engine.Flag{
				okFlag("--dyn-chat-parser"), okFlag("--schema"),
				{Names: []string{"--role"}, Status: engine.OK, Choices: []string{"decode"}},
				{Names: []string{"--dyn-old"}, Status: engine.Deprecated},
			},
			Choices:   map[string][]string{"--load-format": {"shared", "gms"}},
			Conflicts: [][2]string{{"--scheduler", "--schema"}},
		}},
	}
}

func frontendOnly(name, help string) engine.Verdict {
	return engine.Verdict{
		Status: engine.Refused, Name: name, Unknown: true, Help: help,
		Message: "has " + name + " only in its own front end, which Dynamo's worker does not run",
	}
}

func TestALearntWorkerAddsItsOwnArguments(t *testing.T) {
	own, dynamo := wrapped()
	conflict := engine.Verdict{
		Status: engine.Refused, Name: "--scheduler", Message: "does not take --scheduler beside --schema in Dynamo's worker", Help: "keep one of the two",
	}
	commands{
		"VLLM_SIDE=1 VLLM_RANK_2=1 --role decode --load-format shared --dyn-new --schem": nil,

		"--scheduler":          nil,
		"--schema":             nil,
		"--scheduler --schema": {conflict},
		"--schema --scheduler": {conflict},
		"VLLM_NONESUCH=1":      {unread("VLLM_NONESUCH", neverReads)},
		"--port":               {frontendOnly("--port", "remove it, or give Dynamo its own option for this")},
		"--chat-parser":        {frontendOnly("--chat-parser", "Dynamo's own option is --dyn-chat-parser")},
		"--role other":         {badChoice("--role", "other", "it takes decode")},
		"--load-format other":  {badChoice("--load-format", "other", "it takes auto, gms or shared")},
		"--dyn-old":            {deprecated("--dyn-old", "", false)},
		"--connector":          {deprecated("--connector", "", false)},
		"--namespace":          {noFlag("--namespace", lacksIt)},
		"--schemas":            {noFlag("--schemas", nearest(lacksIt, "--schema"))},
		"--chat-parsers":       {noFlag("--chat-parsers", lacksIt)},
	}.check(t, engine.Server{Engine: own, InDynamo: true, Dynamo: dynamo})
}

func TestAnUnlearntWorkerIsExcusedItsUsualArguments(t *testing.T) {
	own, _ := wrapped()
	commands{
		"--dyn-any --namespace a --no-headless --use-vllm-tokenizer --multimodal-worker --connector b --load-format gms": nil,

		"--use-other-tokenizer": {unsure(noFlag("--use-other-tokenizer", lacksIt), "Dynamo's source is not learnt, and the flag could be Dynamo's own")},
		"VLLM_SIDE=1":           {unread("VLLM_SIDE", neverReads)},
	}.check(t, engine.Server{Engine: own, InDynamo: true})
}

func TestAServerOutsideDynamoGainsNothingFromIt(t *testing.T) {
	own, dynamo := wrapped()
	commands{
		"--port 1 --role other": nil,
		"--dyn-old":             {noFlag("--dyn-old", lacksIt)},
		"--load-format gms":     {badChoice("--load-format", "gms", "it takes auto")},
		"VLLM_SIDE=1":           {unread("VLLM_SIDE", neverReads)},
	}.check(t, engine.Server{Engine: own, Dynamo: dynamo})
}

func TestAWorkerHasItsOwnFlagsInPlaceOfTheFrontEnds(t *testing.T) {
	own := &engine.Vocabulary{Engine: "vllm", Flags: []engine.Flag{{Names: []string{"--front"}, Frontend: true}, okFlag("--core")}}
	dynamo := &engine.Vocabulary{Workers: map[string]engine.Worker{"vllm": {Flags: []engine.Flag{okFlag("--worker")}}}}
	for inDynamo, want := range map[bool][]string{false: {"--front", "--core"}, true: {"--core", "--worker"}} {
		var got []string
		for _, flag := range (engine.Server{Engine: own, InDynamo: inDynamo, Dynamo: dynamo}).Flags() {
			got = append(got, flag.Names...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("in Dynamo %t: got %q, want %q", inDynamo, got, want)
		}
	}
}
