package enginesource_test

import (
	"os"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

// readValues reads a made-up source that has each form in which the engine states what a value may be.
func readValues(t *testing.T, name string) *engine.Vocabulary {
	t.Helper()
	archive, err := os.ReadFile("testdata/values-" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	return readSmall(t, name, "README", string(archive))
}

func TestValuesOfVLLM(t *testing.T) {
	v := readValues(t, "vllm")
	for name, want := range map[string]verdicts{
		"only some fields take a suffix": {
			"--length 32k --budget 16K": "", "--length 1.5k": "",
			"--length 1.5K": "error --length", "--length 32Ki": "error --length", "--seats 1k": "error --seats",
		},
		"None needs an optional type": {
			"--packing None --draft None --link None --kernel None": "",
			"--seats None": "error --seats", "--graph None": "error --graph",
		},
		"the number of words": {
			"--token --reuse": "", "--token secret": "", "--batches 1 2 4": "",
			"--reuse true": "error --reuse", "--seats 1 2": "error --seats", "--batches": "error --batches", "--batches 1 2,4": "error --batches",
		},
		"the HTTP server's own converters": {
			`--budgets {"low":1} --origins ["*"]`: "",

			"--budgets [1]": "warning --budgets", "--origins *": "error --origins", "--origins [] []": "error --origins",
		},
		"a declared range": {
			"--share 1": "", "--share 95": "error --share", "--share 0": "error --share", "--seats 0": "error --seats", "-s=-1": "error -s",
		},
		"a range that may not apply": {"--picture-cache -1": "", "--backlog 0": "", "--picture-cache x": "error --picture-cache"},
		"the last repeat counts for a range, a name and a combination": {
			"--share 95 --share 0.9": "", "--seats 0 -s 1": "", "--kernel other --kernel quick": "", "--auto-tools --no-auto-tools": "",
			"--seats 64 --budget 32 --seats 8": "", "--share 0.9 --share 95": "error --share",
		},
		"every repeat is converted": {"--share x --share 0.9": "error --share", "--width x --width auto": "error --width"},
		"a default that depends on the GPU": {
			"--seats 4096": "", "--budget 1": "", "--seats 1000 --budget 1k": "", "--seats 64 --budget 32": "warning --budget",
		},
		"choices and their case": {
			"--route FAST-PATH": "", "--packing anything": "", "--width INT8": "error --width", "--route slow": "error --route",
		},
		"an enum": {
			"--kernel quick": "", "--kernel slow": "error --kernel", "--picture-kernel slow": "",
			`--graph {"level":"full"}`: "", `--graph {"level":3}`: "", `--graph {"level":null}`: "", `--graph {"level":"Auto"}`: "",
			`--graph {"style":"old"}`: "", `--graph {"level":2}`: "error --graph.level", `--graph {"level":"half"}`: "error --graph.level",
		},
		"a tool parser needs its switch": {
			"--tool-call-parser other": "", "--auto-tools --tool-call-parser otter_v2": "",
			"--auto-tools --tool-call-parser other": "warning --tool-call-parser", "--auto-tools": "warning --auto-tools",
		},
		"a plugin admits any name": {
			"--auto-tools --tool-call-parser other --tool-parser-plugin a.py": "",

			"--thought-parser other":                                        "warning --thought-parser",
			"--thought-parser other --tool-parser-plugin a.py":              "warning --thought-parser",
			"--thought-parser other --thought-parser-plugin a.py":           "",
			"--thought-parser other --output.thought_parser_plugin a.py":    "",
			`--output {"thought_parser":"other"} --thought-parser-plugin a`: "",

			`--link {"kv_connector":"WireConnector"}`:                        "",
			`--link {"kv_connector":"Other"}`:                                "warning --link.kv_connector",
			`--link {"kv_connector":"Other","kv_connector_module_path":"a"}`: "",
			"--link.kv_connector Other --link.kv_connector_module_path a":    "",
		},
		"a registry object": {
			"--reader-mode OTTER_V2": "", "--reader-mode slow": "", "--reader-mode heron_map": "", "--reader-mode other": "",
			"--reader-mode otterv2": "warning --reader-mode", "--reader-mode heron-map": "warning --reader-mode",
		},
		"keys at every depth": {
			`--graph {"extra":{"any":{"key":1}},"lenient":[1]}`: "",
			`--graph {"larges":1}`:                              "error --graph.larges",
			`--graph {"fusion":{"fuze":true}}`:                  "error --graph.fusion.fuze",
			`--graph {"fusion":{"limit":0}}`:                    "error --graph.fusion.limit",
			`--graph {"fusion":true}`:                           "error --graph.fusion",
			`--graph {"sizes":[1,"a"]}`:                         "error --graph.sizes",
			`--graph {"sizes":8}`:                               "error --graph.sizes",
			"--graph 3":                                         "error --graph",
		},
		"pydantic is lax": {
			`--graph {"largest":"512","strict":"yes"}`: "", `--graph {"largest":512.0,"strict":0}`: "", `--graph {"largest":1k}`: "",
			`--graph {"largest":1.5}`: "error --graph.largest", `--graph {"strict":2}`: "error --graph.strict",
		},
		"dotted keys": {
			"--graph.fusion.fuse True --graph.sizes+ 1,2": "", "-O 3": "", "-O3": "",
			"--graph.fusion.fuze true": "error --graph.fusion.fuze", "--graph.largest many": "error --graph.largest",
		},
		"text or an object": {"--overrides text": "", `--overrides {"any":1}`: "", `--overrides {"any":}`: "error --overrides"},
		"JSON that is validated later": {
			`--draft {"method":"tree"}`: "", `--draft {"method":"x"} --draft None`: "", `--draft {"method":"tree","most":0}`: "",
			`--draft {"method":"Tree"}`: "warning --draft.method", `--draft {"metod":1}`: "warning --draft.metod",
			"--draft 3": "warning --draft", "--draft {": "error --draft",

			`--draft {"method":"tree","least":2,"most":1}`: "warning --draft",
		},
		"a class's own validator": {
			`--graph {"largest":7}`: "warning --graph", `--graph {"largest":7,"strict":true}`: "", `--graph {"largest":7,"strict":1}`: "",
		},
		"a flag and its key": {
			`--batches 1 --graph {"sizes":[1]}`: "warning --graph", `--batches 1 --graph {"sizes":null}`: "",
			`--largest 1 --graph {"largest":1}`: "",
		},
		"flags that may be set elsewhere": {
			"--tolerant": "warning --tolerant", "--tolerant --supervise": "", "--tolerant --config a.yaml": "", "--tolerant --token $MORE": "",
			"--tolerant --outsde": "error --outsde",
		},
	} {
		t.Run(name, func(t *testing.T) { want.check(t, v) })
	}
}

func TestValuesOfSGLang(t *testing.T) {
	v := readValues(t, "sglang")
	for name, want := range map[string]verdicts{
		"types of annotated fields": {
			"--share 85 --ranks 16_384 --buckets .5 1e4 --checksum": "",
			"--rank-count 1e4": "error --rank-count", "--share 0,8": "error --share", "--page None": "error --page",
			"--buckets 1 x": "error --buckets", "--tiers true": "error --tiers", "--old-tiers true": "error --old-tiers",
		},
		"choices in another file": {
			"--link wire --stage early --tool-parser otter": "",
			"--link Wire": "error --link", "--stage another": "error --stage", "--tool-parser heron": "error --tool-parser",
		},
		"a name that is renamed before the look-up": {
			"--guess-method next": "", "--guess-method hawk": "", "--guess-method hawk3": "error --guess-method",
		},
		"a check that needs a switch": {
			"--ranks 8 --groups 3": "", "--ranks 8 --groups 4 --split-attention": "", "--ranks 8 --groups 3 --split-attention": "warning --ranks",
		},
		"one group switches both off": {"--split-head": "", "--split-head --groups 2": "warning --split-head"},
		"a flag that undoes another": {
			"--tiers --no-tree": "warning --no-tree", "--tiers --no-tree --decode-tree": "", "--tiers --no-tree --model-path dummy": "",
		},
		"a backend that sets a size":   {"--ranks 8 --experts 3": "warning --ranks", "--ranks 8 --experts 3 --link wire": ""},
		"a model that rewrites a size": {"--page 48 --chunk 100": ""},
		"a default with a fallback":    {"--tiers": ""},
		"a converter's own checks": {
			`--graphs {"early":{"size":1},"late":{"depth":1}}`: "",
			`--graphs {"never":{}}`:                            "warning --graphs", `--graphs {"early":{"depth":1}}`: "warning --graphs", "--graphs {": "error --graphs",
		},
		"text that is decoded later": {
			`--model-extra-args {"any":1}`: "", "--model-extra-args a=1 --model-extra-args {}": "", "--link-config tuned": "",
			"--model-extra-args a=1": "warning --model-extra-args",

			`--page-events-config {"depth":"8","other":1}`: "", `--page-events-config {"depth":"x"}`: "warning --page-events-config.depth",
		},
	} {
		t.Run(name, func(t *testing.T) { want.check(t, v) })
	}
}

func TestAPluginCanExtendOnlySomeChoices(t *testing.T) {
	server := engine.Server{Engine: readValues(t, "sglang"), Plugins: true}
	if got := refusalsOf(server, commandOf("--link other --tool-parser other")); got != "warning --link; warning --tool-parser" {
		t.Errorf("got %q", got)
	}
}

func TestMessagesSayWhatTheEngineExpects(t *testing.T) {
	vllm := readValues(t, "vllm")
	for _, c := range []struct {
		engine     *engine.Vocabulary
		line, want string
	}{
		{vllm, "--seats 1k", `needs a whole number for --seats, and is given "1k"; write the number out, since this flag takes no suffix`},
		{vllm, "--share 95", "needs --share to be above 0 and at most 1, and is given 95; correct the value; the range is declared at vllm/config/demo.py:"},
		{vllm, "--seats 1000 --copies 8", "refuses --seats 1000 with --copies 8; vllm/config/demo.py:"},
		{vllm, "--kernel quik", `has nothing registered as "quik" for --kernel; the nearest registered name is QUICK`},
		{vllm, `--graph {"sizes":[1.5]}`, "needs --graph.sizes to be a list in which each item is a whole number, and is given 1.5"},
		{
			readValues(t, "sglang"), "--model-path a/b --groups 3 --split-attention",
			"refuses --groups 3 with --split-attention; python/sglang/srt/arg_groups/pipeline.py:27 says: groups must divide ranks",
		},
	} {
		var got string
		for _, verdicts := range (engine.Server{Engine: c.engine}).JudgeAll(commandOf(c.line)) {
			for _, verdict := range verdicts {
				got += verdict.Message + "; " + verdict.Help
			}
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestWhatRecipesAndScriptsDoToAValue(t *testing.T) {
	flag := func(name string, values ...string) engine.Argument {
		return engine.Argument{Name: name, Values: values, Exact: true}
	}
	inBranch := func(name string, values ...string) engine.Argument {
		return engine.Argument{Name: name, Values: values, Exact: true, Conditional: true}
	}
	isFalse := func(name string) engine.Argument { return engine.Argument{Name: name, IsFalse: true} }
	type arguments = []engine.Argument
	server := engine.Server{Engine: readValues(t, "vllm")}
	for name, c := range map[string]struct {
		arguments arguments
		supplied  []string
		want      string
	}{
		"false for a switch that is on":  {arguments: arguments{isFalse("--reuse")}, want: "warning --reuse"},
		"false beside the negation":      {arguments: arguments{isFalse("--reuse"), flag("--no-reuse")}},
		"false for the negation":         {arguments: arguments{isFalse("--no-reuse")}},
		"false for any other name":       {arguments: arguments{isFalse("--tolerant"), isFalse("--seats"), isFalse("--nonesuch")}},
		"false passes nothing":           {arguments: arguments{flag("--tolerant"), isFalse("--outside")}, want: "warning --tolerant"},
		"a mapping":                      {arguments: arguments{{Name: "--graph", IsMapping: true}}, want: "warning --graph"},
		"a flag that the launcher adds":  {arguments: arguments{flag("--tolerant")}, supplied: []string{"--out*"}},
		"a value that is computed":       {arguments: arguments{{Name: "--budget"}, flag("--seats", "64")}},
		"a branch that may mend":         {arguments: arguments{flag("--tolerant"), inBranch("--outside")}},
		"a branch that is refused":       {arguments: arguments{flag("--share", "0.9"), inBranch("--share", "95")}, want: "error --share"},
		"a branch that is overridden":    {arguments: arguments{inBranch("--share", "95"), flag("--share", "0.9")}},
		"a branch against a fixed flag":  {arguments: arguments{flag("--budget", "32"), inBranch("--seats", "64")}, want: "warning --seats"},
		"two branches that may not meet": {arguments: arguments{inBranch("--budget", "32"), inBranch("--seats", "64")}},
	} {
		if got := refusalsOf(server, engine.Command{Arguments: c.arguments, Supplied: c.supplied}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAFlagOfDynamosWorkerIsUnknownToTheValidators(t *testing.T) {
	dynamo := &engine.Vocabulary{Workers: map[string]engine.Worker{"vllm": {Flags: []engine.Flag{{Names: []string{"--outside"}}}}}}
	server := engine.Server{Engine: readValues(t, "vllm"), InDynamo: true, Dynamo: dynamo}
	// The worker takes --outside for itself, and may pass the engine any value.
	if got := refusalsOf(server, commandOf("--tolerant --share 95")); got != "error --share" {
		t.Errorf("got %q", got)
	}
}

// FuzzValidators puts any text among the validators and converters of a source. Neither reading nor judging may panic.
func FuzzValidators(f *testing.F) {
	for _, seed := range []string{
		"for k, v in self.limits.items():\n assert v[0] in A.B, k",
		"try:\n del self.limits['a']\nexcept E as e:\n raise\nsetattr(self, f(self), (x := 1))",
		"a = b = self.sizes\na.pop(); a += [int(self.size)]\nif get_args(T): raise E(min(self.size, -1) // 0)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(_ *testing.T, text string) {
		files := smallest("sglang")
		files[sglangArguments] = validatorsSource(text, "def convert(self):\n "+strings.ReplaceAll(text, "\n", "\n ")+"\n"+text)
		files[sglangArguments] = "p.add_argument('--word', type=convert)\n" + files[sglangArguments]
		if v, err := read("sglang", files); err == nil {
			refusalsOf(engine.Server{Engine: v}, commandOf(`--fast --size 0 --mode a --sizes 1 2 --limits {"a":[1]} --word 1k`))
		}
	})
}
