package lsp

import (
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// applyCommand wraps a code action's edit for an editor that supports only commands. The editor sends the command back to apply the edit.
const applyCommand = "sweeplint.apply"

// supportsActions reports whether an editor accepts code actions that contain their edits. An editor that lists no capabilities is assumed to accept them.
func supportsActions(client protocol.ClientCapabilities) bool {
	features := client.TextDocument
	if features == nil {
		return true
	}
	return features.CodeAction != nil && features.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
}

func supportsMarkdown(client protocol.ClientCapabilities) bool {
	features := client.TextDocument
	return features != nil && features.Hover != nil && slices.Contains(features.Hover.ContentFormat, protocol.MarkupKindMarkdown)
}

func (s *server) commands(params *protocol.CodeActionParams) (commands []protocol.Command, err error) {
	actions, err := s.codeActions(params)
	for _, action := range actions {
		edit, err := protocol.Marshal(action.Edit)
		if err != nil {
			return nil, err
		}
		commands = append(commands, protocol.Command{Title: action.Title, Command: applyCommand, Arguments: []protocol.LSPAny{edit}})
	}
	return commands, err
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) (*struct{}, error) {
	var request protocol.ApplyWorkspaceEditParams
	if params.Command != applyCommand || len(params.Arguments) != 1 || protocol.Unmarshal(params.Arguments[0], &request.Edit) != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "sweeplint has only the command %s, with one edit", applyCommand)
	}
	encoded, err := protocol.Marshal(&request)
	if err == nil {
		// The editor's response is ignored: an applied edit comes back as a change of the document.
		s.requests++
		s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(s.requests), protocol.MethodWorkspaceApplyEdit, encoded))
	}
	return nil, err
}
