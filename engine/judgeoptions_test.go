package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
)

// withOptionClasses returns TensorRT-LLM's made-up source, with more fields of its options and the classes that those name.
func withOptionClasses(t *testing.T, text string) engine.Server {
	t.Helper()
	files := sourcetest.Files("trtllm")
	files["tensorrt_llm/llmapi/llm_args.py"] += text
	v, err := enginesource.Read("trtllm", func(yield func(string, []byte) bool) {
		for path, text := range files {
			yield(path, []byte(text))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return engine.Server{Engine: v}
}

// judgeOptions judges words of the form --flag=text, outer.key or outer.key=text. A text in brackets is a list of one item.
func judgeOptions(server engine.Server, words string) []engine.Verdict {
	var command engine.Command
	for word := range strings.FieldsSeq(words) {
		name, text, hasValue := strings.Cut(word, "=")
		a := engine.Argument{Kind: engine.KeyArgument, Path: strings.Split(name, ".")}
		if hasValue {
			a.Value = validator.Value{Kind: validator.Text, Text: strings.Trim(text, "[]")}
		}
		if strings.HasPrefix(text, "[") {
			a.Value = validator.Value{Kind: validator.List, Items: []validator.Value{a.Value}}
		}
		if engine.IsFlag(name) {
			a = engine.Argument{Name: name, Values: []string{text}}
		}
		command.Arguments = append(command.Arguments, a)
	}
	return slices.Concat(server.JudgeAll(command)...)
}

func checkOptions(t *testing.T, server engine.Server, cases map[string]string) {
	t.Helper()
	for words, want := range cases {
		if got := summary(judgeOptions(server, words)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", words, got, want)
		}
	}
}

func TestALiteralFieldPicksTheClass(t *testing.T) {
	server := withOptionClasses(t, `
    draft: Speculation = None
`)
	checkOptions(t, server, map[string]string{
		"draft.steps":                         "",
		"draft.steps draft.decoding_type":     "",
		"draft.steps draft.decoding_type=MTP": "",
		"draft.steps draft.decoding_type=Eagle draft.decoding_type=MTP": "",
		"draft.steps draft.decoding_type=mtp":                           "refused? draft.decoding_type mtp",
	})
	want := []engine.Verdict{{
		Status: engine.Refused, Name: "draft.steps", Value: "Eagle", Doubtful: true,
		Message: "has no key draft.steps where decoding_type is Eagle", Help: "remove it, or set decoding_type to MTP",
	}}
	if got := judgeOptions(server, "draft.steps draft.decoding_type=Eagle"); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

const classTable = `
    shape: Optional[Union[Round, Square]] = None

class Shape(StrictBaseModel):
    @classmethod
    def from_dict(cls, data, backend):
        kind = data.get("kind")
        classes = {"round": Round, "square": Square, "ring": Ring}
        backend = backend.lower()
        if kind == "round" and backend == "new":
            return Ring(**data)
        return classes[kind](**data)

class Round(Shape):
    kind: ClassVar[str] = "round"
    radius: int = 1
    def from_dict(cls, data): pass

class Ring(Round):
    hole: int = 1

class Square(Shape):
    side: int = 1
    def from_dict(cls, data): pass
`

func TestABasesTablePicksTheClass(t *testing.T) {
	checkOptions(t, withOptionClasses(t, classTable), map[string]string{
		"shape.kind=square shape.side":            "",
		"shape.kind=ring shape.hole shape.radius": "",
		"shape.kind=round shape.hole":             "",
		"shape.kind=square shape.hole":            "refused? shape.hole square",
		"shape.kind=Round":                        "refused? shape.kind Round",
		"kind=round":                              "refused? kind",
	})
	anyCase := strings.Replace(classTable, "classes[kind]", "classes[kind.lower()]", 1)
	checkOptions(t, withOptionClasses(t, anyCase), map[string]string{
		"shape.kind=Round shape.radius": "",
		"shape.kind=Round shape.side":   "refused? shape.side Round",
		"shape.kind=oval":               "refused? shape.kind oval",
	})
}

func TestLiteralsAndRangesWithinAType(t *testing.T) {
	server := withOptionClasses(t, `
    fused: bool | Literal["auto"] = "auto"
    kernels: List[Literal["fast", "safe"]] = []
    sizes: List[PositiveInt] = []
    either: Union[Narrow, Wide] = None

class Narrow(StrictBaseModel):
    size: PositiveInt = 1

class Wide(StrictBaseModel):
    size: int = 1
`)
	checkOptions(t, server, map[string]string{
		"fused=auto fused=yes kernels=[safe] sizes=[1] either.size=0": "",

		"fused=ture":      `refused? fused "ture"`,
		"kernels=[quick]": `refused? kernels "quick"`,
		"either.size=big": `refused? either.size "big"`,
	})
	sizes, _ := server.Engine.Key("", "sizes")
	want := "a whole number, above 0"
	if got := sizes.Type.Item.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADeprecatedKeyNamesItsReplacement(t *testing.T) {
	server := withOptionClasses(t, `
    old: int = Field(description="Deprecated. Use new_size instead.")
`)
	if got := judgeOptions(server, "old"); len(got) != 1 || got[0].Help != "its source says to use new_size" {
		t.Errorf("got %+v", got)
	}
}

func TestAnotherBackendHasFurtherKeys(t *testing.T) {
	checkOptions(t, withOptionClasses(t, "    backend: str\n"), map[string]string{
		"--backend=trt build.size":           "",
		"backend=trt build":                  "",
		"--backend=pytorch build":            "refused? build",
		"backend=trt kv_cache_config.dtypes": "refused? kv_cache_config.dtypes",
	})
}

func TestAFlagIsDoubtfulWhereAnotherParserMayTakeIt(t *testing.T) {
	own, dynamo := wrapped()
	worker := dynamo.Workers["vllm"]
	worker.UnreadFlags = []string{"--use-"}
	dynamo.Workers["vllm"] = worker
	servers := map[string]engine.Server{
		"dynamo": {Engine: own, InDynamo: true, Dynamo: dynamo}, "vllm": {Engine: own, Dynamo: dynamo}, "atom": {Engine: vocabulary(t, "atom")},
	}
	for command, want := range map[string]string{
		"dynamo --use-more --other":              "refused? --use-more; refused --other",
		"vllm --use-more":                        "refused --use-more",
		"atom USE_ATOMESH_ENTRYPOINTS=1 --other": "refused? --other",
		"atom USE_ATOMESH_ENTRYPOINTS=0 --other": "refused --other",
	} {
		words := strings.Fields(command)
		if got := summary(judgeWords(servers[words[0]], words)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
}
