package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
)

// learn learns the demo's SGLang from a made-up source.
func (e *editor) learn(edits ...string) {
	source := e.TempDir()
	e.Setenv("XDG_CACHE_HOME", e.TempDir())
	e.must(sourcetest.Release(source, "sglang", "v0.6.0", edits...))
	if out, _ := e.run("learn", "demo-fp8-h200-sglang", "--source=sglang="+source); !strings.Contains(out, "1 learnt") {
		e.Fatal(out)
	}
}

func (e *editor) hover(path, marked string) protocol.MarkupContent {
	if hover := call[*protocol.Hover](e, protocol.MethodTextDocumentHover, e.at(path, marked)); hover != nil {
		return *hover.Contents.(*protocol.MarkupContent)
	}
	return protocol.MarkupContent{}
}

func (e *editor) completions(path, marked string) (texts []string) {
	for _, item := range call[[]protocol.CompletionItem](e, protocol.MethodTextDocumentCompletion, e.at(path, marked)) {
		texts = append(texts, item.TextEdit.(*protocol.TextEdit).NewText)
	}
	return texts
}

func TestHoverOverAnArgument(t *testing.T) {
	e := newEditor(t)
	e.learn()
	e.replace(agentic, "stream-interval: 30", "stream_interval: 30\n        policy: lifo\n        old-kernel: false")
	for marked, want := range map[string]string{
		"stream‸_interval": "stream-interval in sglang v0.6.0\n\nTokens in &lt;one&gt; chunk.\n\nType: a whole number\n\nDefault: 1",
		"li‸fo":            "Choices: fifo, lifo",
		"‸old-kernel":      "Status: deprecated; use --kernel",
	} {
		if got := e.hover(agentic, marked).Value; !strings.Contains(got, want) {
			t.Errorf("at %q: got %q, want %q", marked, got, want)
		}
	}
}

func TestArgumentsAndFieldsComplete(t *testing.T) {
	e := newEditor(t)
	e.learn()
	for _, c := range []struct{ path, old, typed, has, lacks string }{
		{agentic, "stream-interval: 30", "pol‸\n        a: 1", "policy", "old-kernel"},
		{agentic, "stream-interval: 30", "kernel: ‸", `"off"`, "policy"},
		{agentic, "stream-interval: 30", "a: 1\n      env: { A: b, SGL‸", "SGLANG_FAST", "SGLANG_DEAD"},
		{agentic, `{ CONC: "16" }`, "{ CON‸", "", "policy"},
		{master, "- { tp: 4", "- { dp‸, tp: 4", "dp-attn", "image"},
		{master, "- { tp: 4", "- { spec-decoding: m‸, tp: 4", "mtp", "tp"},
		{master, "        decode:", "        spec‸\n        decode:", "spec-decoding", "isl"},
		{master, "  precision: fp8", "  pre‸", "precision", "tp"},
	} {
		e.replace(c.path, c.old, strings.Replace(c.typed, "‸", "", 1))
		got := e.completions(c.path, c.typed)
		isMissing := c.has != "" && !slices.Contains(got, c.has)
		if isMissing || slices.Contains(got, c.lacks) {
			t.Errorf("at %q: got %.12q, want %s and not %s", c.typed, got, c.has, c.lacks)
		}
		e.close(c.path)
	}
}

func TestRegisteredNamesComplete(t *testing.T) {
	e := newEditor(t)
	e.learn("class ServerArgs:", `class Drafter(Enum):
    CHAIN = auto()
    TREE = auto()

class ServerArgs:
    def check(self):
        parser.add_argument("--drafter", type=str)
        Drafter.from_string(self.drafter)
`)
	e.replace(agentic, "stream-interval: 30", "drafter: ")
	if got := e.completions(agentic, "drafter: ‸"); !slices.Equal(got, []string{"CHAIN", "TREE"}) {
		t.Errorf("got %q, want the members of the enum", got)
	}
}

func TestAPlainClient(t *testing.T) {
	e := newEditorWith(t, `{"textDocument": {"hover": {"contentFormat": ["plaintext"]}, "codeAction": {}}}`)
	e.learn()
	e.replace(changelog, "pull/41\n", "pull/41\n\n- config-keys: [demo-fp4-b200-trt]\n  description: [Again]\n  pr-link: PENDING\n")
	if hover := e.hover(agentic, "‸stream-interval"); hover.Kind != protocol.MarkupKindPlainText || !strings.Contains(hover.Value, "<one>") {
		t.Errorf("got %+v", hover)
	}
	commands := call[[]protocol.Command](e, protocol.MethodTextDocumentCodeAction, e.at(changelog, "‸PENDING"))
	if len(commands) == 0 {
		t.Fatal("no command is offered")
	}
	call[*struct{}](e, protocol.MethodWorkspaceExecuteCommand, `{"command": "`+commands[0].Command+`", "arguments": [`+string(commands[0].Arguments[0])+`]}`)
	if len(e.shown) != 1 || !strings.Contains(e.shown[0], `"edit"`) || !strings.Contains(e.shown[0], "pull/XXX") {
		t.Errorf("the client was sent %q", e.shown)
	}
}

func TestFindingsFollowWhatIsLearnt(t *testing.T) {
	e := newEditor(t)
	e.replace(agentic, "stream-interval: 30", "stream-intervall: 30")
	e.await("agentic.yaml:8 changelog-missing")
	e.learn()
	e.await("agentic.yaml:8 changelog-missing", "agentic.yaml:8 engine-argument")
}
