package lsp

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/sweeplint/sweeplint/internal/lsp/navigate"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A fileHandler answers a request about a file. The change is nil if there is no base.
type fileHandler[T any] func(p *project, head *sweep.Snapshot, change *diff.Change, file *yamldoc.File) T

// withFile answers a request about a file that sweeplint checks. For any other file it returns the zero value.
func withFile[T any](s *server, name uri.URI, answer fileHandler[T]) (none T, err error) {
	var p *project
	var path string
	if d := s.documents[name]; d != nil {
		p = d.project
		path = d.path
	} else {
		p, path = s.locate(name)
	}
	if p == nil || s.current(p) == nil {
		return none, nil
	}
	if !p.knows(path) && p.published[path] == nil {
		return none, nil
	}
	return workspace.Read(p.checked.view, func(head *sweep.Snapshot, change *diff.Change) (T, error) {
		if file := head.File(path); file != nil {
			return answer(p, head, change, file), nil
		}
		return none, nil
	})
}

func withPlace[T any](s *server, at protocol.TextDocumentPositionParams, answer func(*project, *navigate.Place) T) (T, error) {
	return withFile(s, at.TextDocument.URI, func(p *project, head *sweep.Snapshot, change *diff.Change, file *yamldoc.File) T {
		place := navigate.At(head, change, p.checked.view.Learnt(), file, offsetIn(file, at.Position))
		return answer(p, place)
	})
}

func (p *project) locations(spans []yamldoc.Span) (all []protocol.Location) {
	for _, span := range spans {
		all = append(all, p.location(span))
	}
	return all
}

func (s *server) definition(params *protocol.DefinitionParams) ([]protocol.Location, error) {
	return withPlace(s, params.TextDocumentPositionParams, func(p *project, place *navigate.Place) []protocol.Location {
		return p.locations(place.Definitions())
	})
}

func (s *server) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	return withPlace(s, params.TextDocumentPositionParams, func(p *project, place *navigate.Place) []protocol.Location {
		return p.locations(place.References())
	})
}

func (s *server) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	return withPlace(s, params.TextDocumentPositionParams, func(_ *project, place *navigate.Place) *protocol.Hover {
		var parts []string
		facts := place.Facts()
		if facts.Description != "" {
			parts = append(parts, report.EscapeMarkdown(facts.Description))
		}
		if len(facts.Argument) > 0 {
			for i, line := range facts.Argument {
				facts.Argument[i] = report.EscapeMarkdown(line)
			}
			parts = append(parts, strings.Join(facts.Argument, "\n\n"))
		}
		if facts.Plan != nil {
			parts = append(parts, review.Cost(facts.Subject, facts.Plan))
		}
		if len(parts) == 0 {
			return nil
		}
		if !supportsMarkdown(s.client) {
			text := unescapeMarkdown(strings.Join(parts, "\n\n"))
			return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}}
		}
		markdown := strings.Join(parts, "\n\n---\n\n")
		return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}}
	})
}

func unescapeMarkdown(text string) string {
	return html.UnescapeString(regexp.MustCompile(`\\([[:punct:]])`).ReplaceAllString(text, "$1"))
}

func (s *server) completion(params *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	return withPlace(s, params.TextDocumentPositionParams, func(_ *project, place *navigate.Place) (items []protocol.CompletionItem) {
		replaced, completions := place.Completions()
		for i, c := range completions {
			item := protocol.CompletionItem{
				Label:      report.Plain(c.Label),
				Kind:       protocol.CompletionItemKindValue,
				FilterText: protocol.NewOptional(c.Value),
				SortText:   protocol.NewOptional(fmt.Sprintf("%05d", i)),
				TextEdit:   &protocol.TextEdit{Range: rangeOf(replaced), NewText: c.Text},
			}
			if c.Detail != "" {
				item.Detail = protocol.NewOptional(report.Plain(wording.Clip(c.Detail, 200)))
			}
			items = append(items, item)
		}
		return items
	})
}
