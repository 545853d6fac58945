package lsp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/lint"
)

func TestFindingsFollowUnsavedBuffers(t *testing.T) {
	e := newEditor(t)
	e.replace(agentic, `{ CONC: "28" }`, `{ A: "😀", CONC: "29" }`)
	e.want("agentic.yaml:16 changelog-missing", "agentic.yaml:16 recipe-variant")
	d := e.diagnostics[agentic][1]
	if want := (protocol.Position{Line: 15, Character: 26}); d.Range.Start != want || d.RelatedInformation[0].Location.URI != e.uri(master) {
		t.Errorf("the places are %+v and %+v", d.Range, d.RelatedInformation)
	}
	e.close(agentic)
	e.replace(runners, "cluster:h200-lab", "cluster:h200-old")
	e.want("nvidia-master.yaml:5 runner-unknown", "runners.yaml:2 schema", "runners.yaml:7 schema")
	e.close(runners)
	e.want()
	if status := e.shell("git status --porcelain --ignored"); status != "" {
		t.Errorf("files were written:\n%s", status)
	}
}

func TestFindingsFollowOtherPrograms(t *testing.T) {
	e := newEditor(t)
	const unknown = "nvidia-master.yaml:5 runner-unknown"
	e.shell("sed 's/cluster:h200-lab/cluster:h200-new/' " + master + " >edited; mv edited " + master)
	e.await(unknown)
	e.shell("git commit -qam edit; git checkout -q main")
	e.await()
	e.shell("git checkout -q work")
	e.await(unknown)
	e.shell("git switch -q --orphan empty; git commit -q --allow-empty -m empty")
	e.await()
	e.shell("git checkout -q work")
	e.await(unknown)
	e.shell("echo 'rules: {runner-unknown: off}' >.sweeplint.yaml")
	e.await()
	e.shell("rm .sweeplint.yaml")
	e.await(unknown)
	e.shell("git branch -f main work; git gc -q --prune=now")
	e.await()

	e.replace(master, "agentic.yaml", "new.yaml")
	e.await("nvidia-master.yaml:13 changelog-missing", "nvidia-master.yaml:13 recipe-reference")
	e.save(filepath.Join(filepath.Dir(agentic), "new.yaml"), e.text(agentic))
	e.await()
}

func TestBrokenConfigurationIsShownWhereItIsBroken(t *testing.T) {
	e := newEditor(t)
	e.replace(master, "cluster:h200-lab", "cluster:h200-new")
	e.open(".sweeplint.yaml", "version: 1\nrules: {runner-unknwn: off}\n")
	e.want(".sweeplint.yaml:2 <nil>")
	e.replace(".sweeplint.yaml", "unknwn", "unknown")
	e.want()
}

func TestOtherYAMLGetsNoWord(t *testing.T) {
	e := newEditor(t)
	e.shell("git init -q ../other; mkdir ../plain")
	for _, path := range []string{"docker-compose.yaml", "../other/a.yaml", "../plain/a.yaml", "../absent/a.yaml", ".git/a.yaml"} {
		e.open(path, "a: [\n")
		e.replace(path, "[", "{")
		if actions := e.actions(path, "‸a"); len(actions) > 0 {
			t.Errorf("%s has actions: %+v", path, actions)
		}
	}
	e.settle()
	if len(e.diagnostics)+len(e.shown) > 0 {
		t.Errorf("the server said %v and %q", e.diagnostics, e.shown)
	}
}

func TestNothingEndsTheServer(t *testing.T) {
	e := newEditor(t, &lint.Rule{Name: "faulty", Severity: lint.Error, Run: func(*lint.Pass) { panic("boom") }})
	for _, c := range []struct {
		body string
		want error
	}{
		{`{"jsonrpc": "2.0", "id": 1, "meth`, jsonrpc2.ErrParse},
		{`[]`, jsonrpc2.ErrInvalidRequest},
		{`{"jsonrpc": "2.0", "id": 1, "method": "what/ever"}`, jsonrpc2.ErrMethodNotFound},
		{`{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": {"position": 7}}`, jsonrpc2.ErrInvalidParams},
	} {
		_, err := fmt.Fprintf(e.conn, "no header\r\nContent-Length: %d\r\n\r\n%s", len(c.body), c.body)
		e.must(err)
		if got := e.response().Err(); !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.body, got, c.want)
		}
	}
	e.notify(protocol.MethodTextDocumentDidChange, `{"textDocument": {"uri": "file:///closed.yaml", "version": 1}, "contentChanges": []}`)
	e.replace(master, "cluster:h200-lab", "[")
	e.replace(master, "[", "cluster:h200-new")
	e.want("nvidia-master.yaml:5 runner-unknown")
	if said := strings.Join(e.shown, "\n"); strings.Count(said, "rule faulty panicked: boom") != 1 {
		t.Errorf("the server said:\n%s", said)
	}
	e.must(e.request(protocol.MethodShutdown, "null").Err())
	e.notify(protocol.MethodExit, "null")
	e.must(<-e.ended)
}

// typeAtRandom makes one edit: a line goes or doubles, a number changes, or some characters are typed.
func (e *editor) typeAtRandom(random *rand.Rand) {
	path := []string{master, master, changelog, agentic, fixed, runners}[random.IntN(6)]
	text := e.text(path)
	some := func(pattern string) (int, int) {
		matches := regexp.MustCompile(pattern).FindAllStringIndex(text, -1)
		match := matches[random.IntN(len(matches))]
		return match[0], match[1]
	}
	switch start, end := some(`.*\n`); random.IntN(7) {
	case 0:
		e.splice(path, start, end, "")
	case 1:
		e.splice(path, start, start, text[start:end])
	case 2, 3:
		start, end = some(`\d+`)
		e.splice(path, start, end, strconv.Itoa(1<<random.IntN(7)))
	case 4:
		start, end = some(`\w+`)
		e.splice(path, start, end, []string{"😀é", `"`, "[", "\t", "x: ", "&a ", "*a"}[random.IntN(7)])
	case 5:
		e.save(path, text)
		e.close(path)
	default:
		e.close(path)
	}
}

func TestFindingsEqualThoseOfCheck(t *testing.T) {
	e := newEditor(t)
	random := rand.New(rand.NewPCG(1, 2))
	rules := map[string]bool{}
	for round := range 60 {
		for range 1 + random.IntN(4) {
			e.typeAtRandom(random)
		}
		if round%10 == 9 {
			e.shell("git commit -qam step --allow-empty; git checkout -q main -- .")
		}
		e.settle()
		var got, want []string
		for path, diagnostics := range e.diagnostics {
			text := e.text(path)
			for _, d := range diagnostics {
				line := text[offset(text, protocol.Position{Line: d.Range.Start.Line}):offset(text, d.Range.Start)]
				message, _, _ := strings.Cut(fmt.Sprint(d.Message), "\n")
				got = append(got, fmt.Sprintln(path, d.Range.Start.Line+1, utf8.RuneCountInString(line)+1, d.Code, d.Severity == protocol.DiagnosticSeverityError, message))
			}
		}
		var result struct{ Findings []findings.Finding }
		stdout, _ := e.run("--format", "json")
		e.must(json.Unmarshal([]byte(stdout), &result))
		for _, f := range result.Findings {
			want = append(want, fmt.Sprintln(f.Path, f.Line, f.Column, f.Rule, f.Severity == lint.Error, report.Plain(f.Message)))
			rules[f.Rule] = true
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("in round %d the server has\n%s\nand check has\n%s", round, got, want)
		}
	}
	if len(rules) < 6 {
		t.Errorf("the edits set off only %v", rules)
	}
}
