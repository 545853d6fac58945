package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A document is a file that is open in the editor.
type document struct {
	uri     uri.URI
	version int32
	text    string

	project *project // the file's project, or nil if the file is in no project
	path    string   // the file's path from the project's root
	// edited is set until the editor has been sent the findings for this version of the document.
	edited bool
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	d := &document{uri: item.URI, version: item.Version, text: item.Text, edited: true}
	s.documents[d.uri] = d
	d.project, d.path = s.locate(d.uri)
	if d.project != nil {
		d.project.open[d.path] = d
		d.project.markStale()
	}
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return fmt.Errorf("%s is changed without being open", params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			d.text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			start := offsetOf(d.text, change.Range.Start)
			end := max(start, offsetOf(d.text, change.Range.End))
			d.text = d.text[:start] + change.Text + d.text[end:]
		}
	}
	d.version = params.TextDocument.Version
	d.edited = true
	// A repository without benchmark configs is not checked again, so typing there costs nothing.
	if p := d.project; p != nil && p.hasLintedFiles {
		hasOtherChanges := p.stale && !p.onlyTyped
		p.onlyTyped = !hasOtherChanges && p.lints(d.path)
		p.stale = true
	}
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	if d := s.documents[params.TextDocument.URI]; d != nil && d.project != nil {
		delete(d.project.open, d.path)
		if d.project.hasLintedFiles {
			d.project.markStale()
		}
	}
	delete(s.documents, params.TextDocument.URI)
	s.closeUnused()
	return nil
}
