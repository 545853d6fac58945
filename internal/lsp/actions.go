package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const (
	kindFixAll protocol.CodeActionKind = "source.fixAll.sweeplint"
	kindEntry  protocol.CodeActionKind = "source.entry.sweeplint"
)

// mostOffered bounds the work for a selection that covers many findings. Fix all still takes them all.
const mostOffered = 8

// A menu collects the actions of the kinds that the editor has asked for.
type menu struct {
	project *project
	only    []protocol.CodeActionKind
	actions []protocol.CodeAction
}

// offer adds an action, unless it fails or would change nothing. The check has shown any fault behind a failure.
func (m *menu) offer(kind protocol.CodeActionKind, title string, texts func() (workspace.Texts, error), about ...driver.Finding) {
	if len(m.only) > 0 && !slices.ContainsFunc(m.only, func(asked protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(asked)+".")
	}) {
		return
	}
	edited, err := texts()
	if err != nil {
		return
	}
	action := protocol.CodeAction{Title: report.Plain(title), Kind: &kind, Edit: m.project.editFor(edited)}
	for _, f := range about {
		action.Diagnostics = append(action.Diagnostics, m.project.diagnosticOf(f))
	}
	if action.Edit != nil {
		m.actions = append(m.actions, action)
	}
}

func (s *server) codeActions(params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	return withFile(s, params.TextDocument.URI, func(p *project, head *sweep.Snapshot, _ *diff.Change, file *yamldoc.File) []protocol.CodeAction {
		c := p.checked
		m := &menu{project: p, only: params.Context.Only}
		here := slices.DeleteFunc(slices.Clone(c.result.Findings), func(f driver.Finding) bool {
			lines := rangeOf(f.At)
			return f.At.File.Path != file.Path || lines.End.Line < params.Range.Start.Line || lines.Start.Line > params.Range.End.Line
		})
		here = here[:min(len(here), mostOffered)]
		for _, f := range here {
			m.offer(protocol.CodeActionKindQuickFix, "Fix "+f.Rule.Name+": "+wording.Clip(f.Message, 60), func() (workspace.Texts, error) { return fixOne(f) }, f)
		}
		if i := slices.IndexFunc(here, func(f driver.Finding) bool { return f.Rule.OffersEntry }); i >= 0 {
			m.offer(protocol.CodeActionKindQuickFix, "Draft the changelog entry", c.entry, here[i])
		}
		if !slices.ContainsFunc(m.actions, func(a protocol.CodeAction) bool { return strings.HasPrefix(a.Title, "Draft") }) && (file == head.Changelog || len(m.only) > 0) {
			m.offer(kindEntry, "Draft the changelog entry", c.entry)
		}
		for _, f := range here {
			m.offer(protocol.CodeActionKindQuickFix, "Ignore "+f.Rule.Name+" here, with a reason", func() (workspace.Texts, error) { return c.view.Ignore(s.ctx, f) }, f)
		}
		m.offer(kindFixAll, "Fix all that sweeplint can", c.fixAll)
		return m.actions
	})
}

func fixOne(f driver.Finding) (workspace.Texts, error) {
	var batch fix.Batch
	batch.Add(f.Fix)
	texts := batch.Apply()
	return texts, batch.Verify(texts)
}

func (c *checked) fixedTexts(ctx context.Context) (workspace.Texts, error) {
	// The check has already shown a rule's failure.
	fixes, err := c.view.Fix(ctx, workspace.Check{OnRuleError: func(error) {}}, c.result, false)
	if err != nil {
		return nil, err
	}
	return fixes.Texts, nil
}

func (c *checked) draftedTexts(ctx context.Context) (workspace.Texts, error) {
	if c.view.Base == nil {
		return nil, nil
	}
	d, err := c.view.Draft(ctx, draft.Request{}, 0)
	if err != nil {
		return nil, err
	}
	return workspace.Texts{d.Path: d.Text}, nil
}

// editFor returns the edit that gives files new texts. It is nil if none differs, or one would have to be created.
func (p *project) editFor(texts workspace.Texts) *protocol.WorkspaceEdit {
	changes, _ := workspace.Read(p.checked.view, func(head *sweep.Snapshot, _ *diff.Change) (map[uri.URI][]protocol.TextEdit, error) {
		changes := map[uri.URI][]protocol.TextEdit{}
		for path, text := range texts {
			if head.File(path) == nil {
				return nil, nil
			}
			if edits := editsBetween(head.File(path).Text, text, p.newlineFor(head.File(path))); len(edits) > 0 {
				changes[p.uriOf(path)] = edits
			}
		}
		return changes, nil
	})
	if len(changes) == 0 {
		return nil
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}

// newlineFor returns what a line feed has to become, which is CRLF where git has converted the file that the editor has.
func (p *project) newlineFor(file *yamldoc.File) string {
	shown, _ := filetree.Folder(p.root).Read(file.Path) // an unsaved file has only its buffer
	if d := p.open[file.Path]; d != nil {
		shown = d.text
	}
	if strings.Contains(shown, "\r\n") && !strings.Contains(file.Text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
