package lsp

import (
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func (s *server) handleCall(method string, params jsonrpc2.RawMessage) (jsonrpc2.RawMessage, error) {
	switch {
	case !s.initialized && method != protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	}
	switch method {
	case protocol.MethodInitialize:
		return answer(params, s.initialize)
	case protocol.MethodShutdown:
		s.shutDown = true
		return jsonrpc2.RawMessage("null"), nil
	case protocol.MethodTextDocumentCodeAction:
		if !supportsActions(s.client) {
			return answer(params, s.commands)
		}
		return answer(params, s.codeActions)
	case protocol.MethodWorkspaceExecuteCommand:
		return answer(params, s.executeCommand)
	case protocol.MethodTextDocumentDefinition:
		return answer(params, s.definition)
	case protocol.MethodTextDocumentReferences:
		return answer(params, s.references)
	case protocol.MethodTextDocumentHover:
		return answer(params, s.hover)
	case protocol.MethodTextDocumentCompletion:
		return answer(params, s.completion)
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "sweeplint does not answer %q", method)
}

func (s *server) handleNotification(method string, params jsonrpc2.RawMessage) error {
	s.exited = method == protocol.MethodExit
	if !s.initialized || s.shutDown {
		return nil
	}
	switch method {
	case protocol.MethodTextDocumentDidOpen:
		return withParams(params, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return withParams(params, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return withParams(params, s.didClose)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return withParams(params, s.didChangeFolders)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		for _, p := range s.projects {
			p.markStale()
		}
	}
	return nil
}

func withParams[P any](raw jsonrpc2.RawMessage, use func(*P) error) error {
	var params P
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the parameters cannot be read: %v", err)
	}
	return use(&params)
}

func answer[P, R any](raw jsonrpc2.RawMessage, compute func(*P) (R, error)) (encoded jsonrpc2.RawMessage, err error) {
	err = withParams(raw, func(params *P) error {
		result, err := compute(params)
		if err == nil {
			encoded, err = protocol.Marshal(result)
		}
		return err
	})
	return encoded, err
}

func (s *server) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.initialized = true
	s.client = params.Capabilities
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // RootURI is deprecated, but some editors send no workspace folders
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)
	result := &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "sweeplint", Version: protocol.NewOptional(s.options.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
				Save:      protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, kindFixAll, kindEntry},
			},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" ", ":", "/", "[", "="}},
			DefinitionProvider: protocol.Boolean(true),
			ReferencesProvider: protocol.Boolean(true),
			HoverProvider:      protocol.Boolean(true),
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			},
		},
	}
	if !supportsActions(s.client) {
		result.Capabilities.CodeActionProvider = protocol.Boolean(true)
		result.Capabilities.ExecuteCommandProvider.Commands = []string{applyCommand}
	}
	return result, nil
}

// addFolders opens the project of each workspace folder at once, so that findings show before the user opens a file.
func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if folder.URI.IsFile() {
			s.folders = append(s.folders, folder.URI.FsPath())
			s.projectAt(folder.URI.FsPath())
		}
	}
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(dir string) bool { return dir == folder.URI.FsPath() })
	}
	s.addFolders(params.Event.Added)
	s.closeUnused()
	return nil
}
