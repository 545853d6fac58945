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

	project *project // nil if it lies in none
	path    string   // from the project's root
	// edited is set until the editor has been sent the findings for this version.
	edited bool
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	d := &document{uri: item.URI, version: item.Version, text: item.Text, edited: true}
	s.documents[d.uri] = d
	d.project, d.path = s.locate(d.uri)
	if d.project != nil {
		d.project.open[d.path] = d
		d.project.outdate()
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
			d.text = d.text[:start] + change.Text + d.text[max(start, offsetOf(d.text, change.Range.End)):]
		}
	}
	d.version = params.TextDocument.Version
	d.edited = true
	// Typing in a repository that is no benchmark project costs nothing.
	if p := d.project; p != nil && p.known {
		p.stale, p.typed = true, (!p.stale || p.typed) && p.lints(d.path)
	}
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	if d := s.documents[params.TextDocument.URI]; d != nil && d.project != nil {
		delete(d.project.open, d.path)
		if d.project.known {
			d.project.outdate()
		}
	}
	delete(s.documents, params.TextDocument.URI)
	s.closeUnused()
	return nil
}
