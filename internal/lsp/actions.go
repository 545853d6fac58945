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

const draftTitle = "Draft the changelog entry"

// maxFindingsWithActions bounds the work for a selection that covers many findings. The action "Fix all" still fixes every finding.
const maxFindingsWithActions = 8

// An actionList collects the code actions of the kinds that the editor has asked for.
type actionList struct {
	project *project
	only    []protocol.CodeActionKind
	actions []protocol.CodeAction
}

// wants reports whether the editor has asked for actions of a kind. A request for the kind source includes source.fixAll.
func (l *actionList) wants(kind protocol.CodeActionKind) bool {
	includesKind := func(asked protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(asked)+".")
	}
	return len(l.only) == 0 || slices.ContainsFunc(l.only, includesKind)
}

// offer adds a code action, unless computing its edit fails or the edit is empty. The check has already reported the cause of any failure.
func (l *actionList) offer(kind protocol.CodeActionKind, title string, texts func() (workspace.Texts, error), about ...driver.Finding) {
	if !l.wants(kind) {
		return
	}
	edited, err := texts()
	if err != nil {
		return
	}
	action := protocol.CodeAction{Title: report.Plain(title), Kind: &kind, Edit: l.project.editFor(edited)}
	for _, f := range about {
		action.Diagnostics = append(action.Diagnostics, l.project.diagnosticOf(f))
	}
	if action.Edit != nil {
		l.actions = append(l.actions, action)
	}
}

func (l *actionList) has(title string) bool {
	return slices.ContainsFunc(l.actions, func(action protocol.CodeAction) bool { return action.Title == title })
}

func (s *server) codeActions(params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	answer := func(p *project, head *sweep.Snapshot, _ *diff.Change, file *yamldoc.File) []protocol.CodeAction {
		c := p.checked
		list := &actionList{project: p, only: params.Context.Only}
		selected := c.findingsIn(file.Path, params.Range)
		for _, f := range selected {
			title := "Fix " + f.Rule.Name + ": " + wording.Clip(f.Message, 60)
			list.offer(protocol.CodeActionKindQuickFix, title, func() (workspace.Texts, error) { return fixOne(f) }, f)
		}
		if i := slices.IndexFunc(selected, func(f driver.Finding) bool { return f.Rule.OffersEntry }); i >= 0 {
			list.offer(protocol.CodeActionKindQuickFix, draftTitle, c.entry, selected[i])
		}
		mayWantEntry := file == head.Changelog || len(list.only) > 0
		if mayWantEntry && !list.has(draftTitle) {
			list.offer(kindEntry, draftTitle, c.entry)
		}
		for _, f := range selected {
			ignore := func() (workspace.Texts, error) { return c.view.Ignore(s.ctx, f) }
			list.offer(protocol.CodeActionKindQuickFix, "Ignore "+f.Rule.Name+" here, with a reason", ignore, f)
		}
		list.offer(kindFixAll, "Fix all that sweeplint can", c.fixAll)
		return list.actions
	}
	return withFile(s, params.TextDocument.URI, answer)
}

// findingsIn returns the first findings on the selected lines of a file.
func (c *checkResult) findingsIn(path string, selection protocol.Range) (found []driver.Finding) {
	for _, f := range c.result.Findings {
		if f.At.File.Path != path || len(found) == maxFindingsWithActions {
			continue
		}
		lines := rangeOf(f.At)
		if lines.End.Line >= selection.Start.Line && lines.Start.Line <= selection.End.Line {
			found = append(found, f)
		}
	}
	return found
}

func fixOne(f driver.Finding) (workspace.Texts, error) {
	var batch fix.Batch
	batch.Add(f.Fix)
	texts := batch.Apply()
	return texts, batch.Verify(texts)
}

func (c *checkResult) fixedTexts(ctx context.Context) (workspace.Texts, error) {
	// A rule that fails is ignored here, since the check has already reported the failure.
	fixes, err := c.view.Fix(ctx, workspace.Check{OnRuleError: func(error) {}}, c.result, false)
	if err != nil {
		return nil, err
	}
	return fixes.Texts, nil
}

func (c *checkResult) draftedTexts(ctx context.Context) (workspace.Texts, error) {
	if c.view.Base == nil {
		return nil, nil
	}
	d, err := c.view.Draft(ctx, draft.Request{}, 0)
	if err != nil {
		return nil, err
	}
	return workspace.Texts{d.Path: d.Text}, nil
}

// editFor returns the edit that gives files their new texts. It returns nil if no text differs, or if a file would have to be created.
func (p *project) editFor(texts workspace.Texts) *protocol.WorkspaceEdit {
	changes, _ := workspace.Read(p.checked.view, func(head *sweep.Snapshot, _ *diff.Change) (map[uri.URI][]protocol.TextEdit, error) {
		changes := map[uri.URI][]protocol.TextEdit{}
		for path, text := range texts {
			file := head.File(path)
			if file == nil {
				return nil, nil
			}
			if edits := editsBetween(file.Text, text, p.newlineFor(file)); len(edits) > 0 {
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

// newlineFor returns the line end for edits of a file. That is CRLF if git converted the file's line ends on checkout.
func (p *project) newlineFor(file *yamldoc.File) string {
	var shown string
	if d := p.open[file.Path]; d != nil {
		shown = d.text
	} else {
		shown, _ = filetree.Folder(p.root).Read(file.Path) // a file that cannot be read gets LF
	}
	if strings.Contains(shown, "\r\n") && !strings.Contains(file.Text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
