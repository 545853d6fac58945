package servercommand_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
)

func TestKeysAreReadByTheirIndentation(t *testing.T) {
	for lines, want := range map[string]string{
		"a:\n b:\n  c: 1\n d: 1\ne: 1":   " a a.b a.b.c a.d e",
		"a:\n\n# note\n  # more\n  b: 1": " a a.b",
		"a:  \r\n  b: false\r":           " a a.b",
		"a: >\n  b: 1\nc: 1":             " a c",
		"a:\n  - b:\n    c: 1\nd: 1":     " a d",
		"a:\n$KEY:\n  b: 1\nc: 1":        " a c",
		" a: 1\nb: 1":                    " b",
		"a:1":                            "",
	} {
		scripts{"cat > f <<E\n" + lines + "\nE\ntrtllm-serve --config f": "trtllm: --config=f" + want}.check(t)
	}
}

func TestOnlyTheFileThatAFlagNamesIsRead(t *testing.T) {
	scripts{
		"cat <<E > 'f'\na: 1\nE\nvllm serve --config=f":               "vllm: --config=f --a",
		"cat > f <<E\na: 1\nE\nvllm serve --other f":                  "vllm: --other=f",
		"cat < f <<E\na: 1\nE\nvllm serve --config f":                 "vllm: --config=f",
		"cat > f <<E\nE\nvllm serve --config f":                       "vllm: --config=f",
		"cat > f 2> log <<E\na: 1\nE\nvllm serve --config f":          "vllm: --config=f --a",
		"cat 1> f <<E\na: 1\nE\nvllm serve --config f":                "vllm: --config=f --a",
		"cat > f <<end:\na: 1\nend:\nvllm serve --config f":           "vllm: --config=f --a",
		"cat > $D/f <<E\na: 1\nE\nA=\"--config $D/f\"\nvllm serve $A": "vllm: --config --a",
		"cat > $F <<E\na: 1\nE\nA=\"--config $F\"\nvllm serve $A":     "vllm: --config --a",
	}.check(t)
}

func TestAKeyBecomesAFlagExceptInTensorRTLLM(t *testing.T) {
	const file = "cat > $F <<E\na:\n  b: 1\nc: False\nd: null\nE\n"
	checkArguments(t, file+"vllm serve --config $F", []engine.Argument{
		{Name: "--config"}, {Name: "--a"}, {Kind: engine.KeyArgument, Name: "--a", Path: []string{"b"}},
	})
	key := func(path ...string) engine.Argument { return engine.Argument{Kind: engine.KeyArgument, Path: path} }
	mapping := key("a")
	mapping.Value.Kind = validator.Dict
	checkArguments(t, file+"trtllm-serve --config $F", []engine.Argument{{Name: "--config"}, mapping, key("a", "b"), key("c"), key("d")})
}

func TestAKeyIsLocatedInItsHereDocument(t *testing.T) {
	const text = "cat > f <<E\nouter:\n  inner: 1\nE\ntrtllm-serve --config f"
	arguments := onlyCommand(t, text).Arguments
	start := strings.Index(text, "inner")
	want := servercommand.Range{Start: start, End: start + len("inner")}
	if got := arguments[len(arguments)-1].At; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyTheSecondDocumentContinuesAMapping(t *testing.T) {
	const (
		first    = "cat > f <<E\na:\n  b: 1\nE\n"
		indented = "cat >> f <<E\n  c: 1\nE\n"
		serve    = "trtllm-serve --config f"
	)
	scripts{
		first + "echo ready\n" + indented + serve:                       "trtllm: --config=f a a.b a.c",
		first + "echo d: >> f\n" + indented + serve:                     "trtllm: --config=f a a.b",
		first + "x && cat >> f <<E\nd:\n  e: 1\nE\n" + indented + serve: "trtllm: --config=f a a.b d d.e",
	}.check(t)
}

func TestLeadingTabsAreNoIndentation(t *testing.T) {
	const text = "cat > f <<-E\n\touter:\n\t  inner: 1\n\tE\ntrtllm-serve --config f"
	inner := onlyCommand(t, text).Arguments[2]
	if name := text[inner.At.Start:inner.At.End]; inner.String() != "outer.inner" || name != "inner" {
		t.Errorf("got %s at %q", inner, name)
	}
}

func TestTheValuesOfAnEditedFileAreUnknown(t *testing.T) {
	for command, want := range map[string]string{
		"sed -i s/SIZE/8/ f": "", "sed -i s/SIZE/8/ other": "SIZE", "cat f": "SIZE",
	} {
		arguments := onlyCommand(t, "cat > f <<E\na: SIZE\nE\n"+command+"\ntrtllm-serve --config f").Arguments
		if got := arguments[1].YAML; got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestTheFirstDocumentsKeysAreCertainUnlessWrittenAgain(t *testing.T) {
	const documents = "cat > f <<E\na: 1\nb:\n  c: 1\nE\nx && cat >> f <<E\nb: null\nd: 1\nE\n"
	for command, want := range map[string]string{"trtllm-serve": "a", "vllm serve": ""} {
		var certain []string
		for _, a := range onlyCommand(t, documents+command+" --config f").Arguments[1:] {
			if !a.Conditional {
				certain = append(certain, a.String())
			}
		}
		if got := strings.Join(certain, " "); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestOnlyTheServeCommandOfTensorRTLLMIsRead(t *testing.T) {
	scripts{
		"trtllm-serve cache_master --a": "", "trtllm-serve embeddings m --a": "", "trtllm-serve org/some_model --a": "trtllm: --a",
	}.check(t)
	// The word serve is not the model, so the last word may be.
	checkArguments(t, "trtllm-serve serve --a org/model", []engine.Argument{{Name: "--a", Values: []string{"org/model"}}})
}
