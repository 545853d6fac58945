// Package lsp is the language server. It turns the protocol's messages into calls on
// workspaces, and sends the results back. It writes no file, and opens no connection.
//
// The server handles one message at a time, and checks once its queue is empty. It runs its own loop over the protocol library's stream,
// since the library's loop ends on a malformed message.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

// Options configure the language server's checks. The server sets Dir for each repository that it opens.
type Options struct {
	workspace.Options
	Version string
	// Poll is how often an idle server looks for commits and edits made by other programs.
	Poll time.Duration
}

// ErrNoShutdown reports that the editor ended the server without a shutdown request.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// A server handles one message at a time, so its fields need no lock.
type server struct {
	ctx     context.Context
	options Options
	stream  jsonrpc2.Stream

	client protocol.ClientCapabilities
	// requests counts the requests sent to the editor, and supplies their IDs.
	requests int64

	initialized, shutDown, exited bool
	folders                       []string
	documents                     map[uri.URI]*document
	projects                      []*project
}

// An incoming is a message from the editor, or the error for a malformed message.
type incoming struct {
	message jsonrpc2.Message
	fault   *jsonrpc2.Error
}

// Serve answers an editor until it sends exit or closes the connection.
func Serve(ctx context.Context, conn io.ReadWriteCloser, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{ctx: ctx, options: options, stream: jsonrpc2.NewHeaderStream(conn), documents: map[uri.URI]*document{}}
	defer s.closeAll()
	queue := make(chan incoming, 256)
	go s.read(queue)
	ticker := time.NewTicker(options.Poll)
	defer ticker.Stop()
	for !s.exited {
		// Checking waits for an empty queue, so that a burst of keystrokes is checked once.
		if len(queue) == 0 && !s.shutDown {
			s.runLogged(s.refreshStale)
		}
		select {
		case next, open := <-queue:
			if !open {
				return nil
			}
			s.handle(next)
		case <-ticker.C:
			if !s.shutDown {
				s.runLogged(s.pollAll)
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

// read queues the editor's messages. It continues after a malformed message, at which the jsonrpc2 library's own loop would end.
func (s *server) read(queue chan<- incoming) {
	defer close(queue)
	for {
		message, _, err := s.stream.Read(s.ctx)
		fault, malformed := errors.AsType[*jsonrpc2.Error](err)
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			continue
		} else if err != nil && !malformed {
			return
		}
		select {
		case queue <- incoming{copyOf(message), fault}:
		case <-s.ctx.Done():
			return
		}
	}
}

// copyOf copies a message out of the stream's buffer, which the next read overwrites.
func copyOf(message jsonrpc2.Message) jsonrpc2.Message {
	switch m := message.(type) {
	case *jsonrpc2.Call:
		return jsonrpc2.NewCall(m.ID(), strings.Clone(m.Method()), slices.Clone(m.Params()))
	case *jsonrpc2.Notification:
		return jsonrpc2.NewNotification(strings.Clone(m.Method()), slices.Clone(m.Params()))
	}
	return message
}

func (s *server) handle(next incoming) {
	switch message := next.message.(type) {
	case *jsonrpc2.Call:
		var result jsonrpc2.RawMessage
		err := recovered(func() (err error) {
			result, err = s.handleCall(message.Method(), message.Params())
			return err
		})
		if _, coded := errors.AsType[*jsonrpc2.Error](err); err != nil && !coded {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, report.Plain(err.Error()))
		}
		s.send(jsonrpc2.NewResponse(message.ID(), result, err))
	case *jsonrpc2.Notification:
		s.runLogged(func() error { return s.handleNotification(message.Method(), message.Params()) })
	case nil:
		s.send(jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, next.fault))
	}
}

func recovered(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v; please report it", cause)
		}
	}()
	return work()
}

// runLogged runs work that has no response, and writes an error or a panic to the editor's log.
func (s *server) runLogged(work func() error) {
	if err := recovered(work); err != nil {
		params := &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: report.Plain(err.Error())}
		notify(s, protocol.MethodWindowLogMessage, params)
	}
}

// send writes a message to the editor. A write error is ignored: an editor that has exited also closes the server's input, which ends the server.
func (s *server) send(message jsonrpc2.Message) { _, _ = s.stream.Write(s.ctx, message) }

func notify[P any](s *server, method string, params *P) {
	if encoded, err := protocol.Marshal(params); err == nil {
		s.send(jsonrpc2.NewNotification(method, encoded))
	}
}
