package lsp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/cli"
	"github.com/sweeplint/sweeplint/internal/git/gittest"
	"github.com/sweeplint/sweeplint/internal/lsp"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
)

const (
	master    = "inferencex-e2e/configs/nvidia-master.yaml"
	runners   = "inferencex-e2e/configs/runners.yaml"
	changelog = "inferencex-e2e/perf-changelog.yaml"
	agentic   = "inferencex-e2e/benchmarks/single_node/srt-slurm-recipes/demo/sglang/h200-fp8/agentic.yaml"
	fixed     = "inferencex-e2e/benchmarks/single_node/srt-slurm-recipes/demo/trtllm/b200-fp4/8k1k.yaml"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

// An editor is a client of a server that runs on a clone of the demo's base, on the branch work.
type editor struct {
	*testing.T
	dir      string
	conn     net.Conn
	stream   jsonrpc2.Stream
	messages chan jsonrpc2.Message
	ended    chan error

	buffers     map[string]string
	diagnostics map[string][]protocol.Diagnostic
	shown       []string
}

func newEditor(t *testing.T, extra ...*lint.Rule) *editor {
	return newEditorWith(t, `{"textDocument": {"hover": {"contentFormat": ["markdown"]},
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}`, extra...)
}

func newEditorWith(t *testing.T, capabilities string, extra ...*lint.Rule) *editor {
	e := &editor{T: t, dir: filepath.Join(t.TempDir(), "a repo"), messages: make(chan jsonrpc2.Message, 1000), ended: make(chan error, 1),
		buffers: map[string]string{}, diagnostics: map[string][]protocol.Diagnostic{}}
	e.must(os.CopyFS(e.dir, os.DirFS("../../testdata/demo/base")))
	e.shell("git init -qb main; git add .; git commit -qm base; git checkout -qb work")

	near, far := net.Pipe()
	e.conn = near
	e.stream = jsonrpc2.NewHeaderStream(near)
	go func() {
		e.ended <- lsp.Serve(context.Background(), far, lsp.Options{Options: workspace.Options{Rules: append(checks.All(), extra...)}, Poll: 50 * time.Millisecond})
		close(e.ended)
	}()
	go e.receive()
	t.Cleanup(func() {
		_ = near.Close()
		if err := <-e.ended; err != nil {
			t.Error(err)
		}
	})
	call[protocol.InitializeResult](e, protocol.MethodInitialize, fmt.Sprintf(`{"rootUri": %q, "capabilities": %s}`, uri.File(e.dir), capabilities))
	return e
}

func (e *editor) receive() {
	for {
		message, _, err := e.stream.Read(context.Background())
		if err != nil {
			return
		}
		if n, ok := message.(*jsonrpc2.Notification); ok { // the notification points into a buffer that the next read overwrites
			message = jsonrpc2.NewNotification(strings.Clone(n.Method()), slices.Clone(n.Params()))
		}
		if c, ok := message.(*jsonrpc2.Call); ok { // no test answers the server's requests
			message = jsonrpc2.NewNotification(strings.Clone(c.Method()), slices.Clone(c.Params()))
		}
		e.messages <- message
	}
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) shell(script string) string {
	e.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = e.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		e.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (e *editor) uri(path string) uri.URI { return uri.File(filepath.Join(e.dir, path)) }

func (e *editor) path(name uri.URI) string { return strings.TrimPrefix(name.FsPath(), e.dir+"/") }

func (e *editor) text(path string) string {
	if text, open := e.buffers[path]; open {
		return text
	}
	saved, err := os.ReadFile(filepath.Join(e.dir, path))
	e.must(err)
	return strings.TrimPrefix(string(saved), "\ufeff")
}

func (e *editor) save(path, text string) {
	e.must(os.WriteFile(filepath.Join(e.dir, path), []byte(text), 0o644))
}

func (e *editor) notify(method, params string) {
	_, err := e.stream.Write(e.Context(), jsonrpc2.NewNotification(method, jsonrpc2.RawMessage(params)))
	e.must(err)
}

// next takes one message from the server, and returns it if it is a response.
func (e *editor) next() *jsonrpc2.Response {
	e.Helper()
	select {
	case message := <-e.messages:
		if response, ok := message.(*jsonrpc2.Response); ok {
			return response
		}
		e.note(message.(*jsonrpc2.Notification))
	case <-time.After(time.Minute):
		e.Fatalf("the server says no more; it has shown %q", e.findings())
	}
	return nil
}

func (e *editor) note(n *jsonrpc2.Notification) {
	if n.Method() != protocol.MethodTextDocumentPublishDiagnostics {
		e.shown = append(e.shown, string(n.Params()))
		return
	}
	var params protocol.PublishDiagnosticsParams
	e.must(protocol.Unmarshal(n.Params(), &params))
	e.diagnostics[e.path(params.URI)] = params.Diagnostics
}

func (e *editor) response() *jsonrpc2.Response {
	for {
		if response := e.next(); response != nil {
			return response
		}
	}
}

func (e *editor) request(method, params string) *jsonrpc2.Response {
	_, err := e.stream.Write(e.Context(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(1), method, jsonrpc2.RawMessage(params)))
	e.must(err)
	return e.response()
}

func call[R any](e *editor, method, params string) (result R) {
	e.Helper()
	response := e.request(method, params)
	e.must(response.Err())
	e.must(protocol.Unmarshal(response.Result(), &result))
	return result
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func position(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return fmt.Sprintf(`{"line": %d, "character": %d}`, strings.Count(text[:offset], "\n"), len(utf16.Encode([]rune(line))))
}

func offset(text string, at protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])))
}

func (e *editor) open(path, text string) {
	e.buffers[path] = text
	e.notify(protocol.MethodTextDocumentDidOpen,
		fmt.Sprintf(`{"textDocument": {"uri": %q, "languageId": "yaml", "version": 1, "text": %s}}`, e.uri(path), quote(text)))
}

func (e *editor) close(path string) {
	delete(e.buffers, path)
	e.notify(protocol.MethodTextDocumentDidClose, fmt.Sprintf(`{"textDocument": {"uri": %q}}`, e.uri(path)))
}

// splice types into a buffer, which it opens if need be, and saves nothing.
func (e *editor) splice(path string, start, end int, typed string) {
	text := e.text(path)
	if _, open := e.buffers[path]; !open {
		e.open(path, text)
	}
	e.buffers[path] = text[:start] + typed + text[end:]
	e.notify(protocol.MethodTextDocumentDidChange,
		fmt.Sprintf(`{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [{"range": {"start": %s, "end": %s}, "text": %s}]}`,
			e.uri(path), position(text, start), position(text, end), quote(typed)))
}

func (e *editor) find(path, part string) int {
	e.Helper()
	at := strings.Index(e.text(path), part)
	if at < 0 {
		e.Fatalf("%s lacks %q", path, part)
	}
	return at
}

func (e *editor) replace(path, old, typed string) {
	e.splice(path, e.find(path, old), e.find(path, old)+len(old), typed)
}

// at returns a request's parameters for the place in a file that ‸ marks in a part of its text.
func (e *editor) at(path, marked string) string {
	cursor := position(e.text(path), e.find(path, strings.Replace(marked, "‸", "", 1))+strings.Index(marked, "‸"))
	return fmt.Sprintf(`{"textDocument": {"uri": %q}, "position": %s, "range": {"start": %[2]s, "end": %[2]s}, "context": {"diagnostics": []}}`,
		e.uri(path), cursor)
}

// settle returns once all edits so far are checked, as they are before any answer about the project.
func (e *editor) settle() {
	e.request(protocol.MethodTextDocumentHover, fmt.Sprintf(`{"textDocument": {"uri": %q}, "position": {"line": 0, "character": 0}}`, e.uri(master)))
}

// findings returns what the editor shows now, as "FILE:LINE RULE".
func (e *editor) findings() (all []string) {
	for path, diagnostics := range e.diagnostics {
		for _, d := range diagnostics {
			all = append(all, fmt.Sprintf("%s:%d %v", filepath.Base(path), d.Range.Start.Line+1, d.Code))
		}
	}
	slices.Sort(all)
	return all
}

func (e *editor) want(findings ...string) {
	e.Helper()
	e.settle()
	if !slices.Equal(e.findings(), findings) {
		e.Fatalf("the editor shows %q, want %q; messages: %q", e.findings(), findings, e.shown)
	}
}

// await sends nothing, and waits until the editor shows the findings.
func (e *editor) await(findings ...string) {
	e.Helper()
	for !slices.Equal(e.findings(), findings) {
		e.next()
	}
}

func (e *editor) actions(path, marked string) []protocol.CodeAction {
	return call[[]protocol.CodeAction](e, protocol.MethodTextDocumentCodeAction, e.at(path, marked))
}

// act applies the action at a place whose title starts so.
func (e *editor) act(path, marked, title string) {
	e.Helper()
	actions := e.actions(path, marked)
	i := slices.IndexFunc(actions, func(a protocol.CodeAction) bool { return strings.HasPrefix(a.Title, title) })
	if i < 0 {
		e.Fatalf("no action %q among %+v", title, actions)
	}
	for name, edits := range actions[i].Edit.Changes {
		text := e.text(e.path(name))
		for _, edit := range slices.Backward(edits) {
			e.splice(e.path(name), offset(text, edit.Range.Start), offset(text, edit.Range.End), edit.NewText)
		}
	}
}

// run runs the command line on a copy of the clone in which all buffers are saved. It returns the output and the copy.
func (e *editor) run(args ...string) (stdout string, saved *editor) {
	saved = &editor{T: e.T, dir: e.TempDir()}
	e.must(os.CopyFS(saved.dir, os.DirFS(e.dir)))
	for path, text := range e.buffers {
		saved.save(path, text)
	}
	var out bytes.Buffer
	cli.Run(e.Context(), checks.All(), append(args, "-C", saved.dir), &out, io.Discard)
	return out.String(), saved
}
