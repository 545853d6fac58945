package lsp

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/lsp/navigate"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A checkResult is a view of a project, with the findings of its check.
type checkResult struct {
	view   *workspace.View
	result *driver.Result
	// fixAll returns the files after all fixes, and entry the changelog with a drafted entry. Each is computed at its first call.
	fixAll, entry func() (workspace.Texts, error)
}

func (s *server) refreshStale() error {
	for _, p := range s.projects {
		if p.stale {
			s.refresh(p)
		}
	}
	return nil
}

// current returns an up-to-date check of the project, or nil if the project cannot be checked.
func (s *server) current(p *project) *checkResult {
	s.poll(p)
	if p.stale {
		s.refresh(p)
	}
	return p.checked
}

// refresh checks a project and sends the diagnostics that have changed.
// An error that prevents the check is shown too, so that a failed check never looks like a clean result.
func (s *server) refresh(p *project) {
	makeView := p.workspace.View
	if p.onlyTyped {
		makeView = p.checked.view.Retyped // changes by other programs are picked up at the next poll
	}
	p.stale = false
	p.onlyTyped = false
	p.stamp = ""
	p.checked = nil
	var messages []string
	err := recovered(func() error {
		return s.check(p, makeView, func(err error) { messages = append(messages, err.Error()) })
	})
	byPath := map[string][]protocol.Diagnostic{}
	fault, placed := errors.AsType[*yamldoc.Error](err)
	empty := errors.Is(err, workspace.ErrNoFiles)
	p.hasLintedFiles = p.hasLintedFiles || !empty
	switch {
	case empty:
		p.workspace.Close() // the workspace restarts git if the project is checked again
	case placed && fs.ValidPath(fault.At.File.Path):
		d := diagnostic(fault.At, lint.Error, "nothing is checked: "+fault.Message, fault.Help)
		byPath[fault.At.File.Path] = []protocol.Diagnostic{d}
	case err != nil:
		messages = append(messages, "nothing is checked: "+err.Error())
	default:
		for _, f := range p.checked.result.Findings {
			byPath[f.At.File.Path] = append(byPath[f.At.File.Path], p.diagnosticOf(f))
		}
		if p.checked.view.Base == nil {
			messages = append(messages, "there is no target branch to compare with, so old faults show too and the change is not judged; "+
				"set target-branch in .sweeplint.yaml")
		}
	}
	s.publish(p, byPath)
	for _, message := range messages {
		if !slices.Contains(p.shownMessages, message) {
			s.show(message)
		}
	}
	p.shownMessages = messages
}

func (s *server) check(p *project, makeView func(workspace.Texts) (*workspace.View, error), onRuleError func(error)) error {
	buffers := workspace.Texts{}
	for path, d := range p.open {
		buffers[path] = d.text
	}
	unsaved, err := p.workspace.Unsaved(buffers)
	if err != nil {
		return err
	}
	view, err := makeView(unsaved)
	if err != nil {
		return err
	}
	result, err := view.Check(s.ctx, workspace.Check{OnRuleError: onRuleError})
	if err != nil {
		return err
	}
	c := &checkResult{view: view, result: result}
	c.fixAll = sync.OnceValues(func() (workspace.Texts, error) { return c.fixedTexts(s.ctx) })
	c.entry = sync.OnceValues(func() (workspace.Texts, error) { return c.draftedTexts(s.ctx) })
	p.checked = c
	return nil
}

func (s *server) show(message string) {
	params := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "sweeplint: " + report.EscapeComment(message)}
	notify(s, protocol.MethodWindowShowMessage, params)
}

func diagnostic(at yamldoc.Span, severity lint.Severity, message, help string) protocol.Diagnostic {
	message = report.Plain(message)
	if help != "" {
		message += "\nhelp: " + report.Plain(help)
	}
	d := protocol.Diagnostic{
		Range:    rangeOf(at),
		Severity: protocol.DiagnosticSeverityError,
		Source:   protocol.NewOptional("sweeplint"),
		Message:  protocol.String(message),
	}
	if severity == lint.Warning {
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	return d
}

func (p *project) diagnosticOf(f driver.Finding) protocol.Diagnostic {
	d := diagnostic(f.At, f.Severity, f.Message, f.Help)
	d.Code = protocol.String(f.Rule.Name)
	if findings.ShowsRelated(f) {
		d.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: p.location(f.Related), Message: report.Plain(f.RelatedNote)}}
	}
	return d
}

// publish sends the diagnostics of each file whose findings have changed.
// Then it sends the diagnostics of each edited file, even if they are unchanged or empty.
func (s *server) publish(p *project, byPath map[string][]protocol.Diagnostic) {
	paths := sets.KeysOfEither(byPath, p.published)
	var edited []string
	for path, d := range p.open {
		if !d.edited {
			continue
		}
		d.edited = false
		if p.knows(path) || slices.Contains(paths, path) {
			edited = append(edited, path)
		}
	}
	changed := slices.DeleteFunc(paths, func(path string) bool {
		return slices.Contains(edited, path) || reflect.DeepEqual(byPath[path], p.published[path])
	})
	for _, path := range append(changed, edited...) {
		params := &protocol.PublishDiagnosticsParams{URI: p.uriOf(path), Diagnostics: append([]protocol.Diagnostic{}, byPath[path]...)}
		if d := p.open[path]; d != nil {
			params.Version = protocol.NewOptional(d.version)
		}
		notify(s, protocol.MethodTextDocumentPublishDiagnostics, params)
	}
	p.published = byPath
}

// knows reports whether a file is linted or is sweeplint's configuration.
func (p *project) knows(path string) bool {
	isConfiguration := p.checked != nil && path == config.Path
	return isConfiguration || p.lints(path)
}

// lints reports whether the last check treated a file as a master, the changelog, runners.yaml, a recipe or a script.
func (p *project) lints(path string) bool {
	if p.checked == nil {
		return false
	}
	known, _ := workspace.Read(p.checked.view, func(head *sweep.Snapshot, _ *diff.Change) (bool, error) {
		return navigate.Knows(head, path), nil
	})
	return known
}
