// Package lsp is the language server. It turns the protocol's messages into calls on
// workspaces, and their results back. It writes no file, and opens no connection.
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

// Options say how the server checks. Dir is set for each repository that it meets.
type Options struct {
	workspace.Options
	Version string
	// Poll is how often an idle server looks for commits and edits made by other programs.
	Poll time.Duration
}

// ErrNoShutdown says that the editor ended the server without asking it to shut down first.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// A server handles one message at a time, so nothing in it needs a lock.
type server struct {
	ctx     context.Context
	options Options
	stream  jsonrpc2.Stream

	client protocol.ClientCapabilities
	// requests counts those that were sent to the client.
	requests int64

	initialized, shutDown, exited bool
	folders                       []string
	documents                     map[uri.URI]*document
	projects                      []*project
}

// An incoming is a message, or why some bytes were none.
type incoming struct {
	message jsonrpc2.Message
	fault   *jsonrpc2.Error
}

// Serve answers an editor until it sends exit or closes the connection.
func Serve(ctx context.Context, conn io.ReadWriteCloser, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{ctx: ctx, options: options, stream: jsonrpc2.NewHeaderStream(conn), documents: map[uri.URI]*document{}}
	defer s.closeProjects(func(*project) bool { return true })
	queue := make(chan incoming, 256)
	go s.read(queue)
	poll := time.NewTicker(options.Poll)
	defer poll.Stop()
	for !s.exited {
		// Checking waits for an empty queue, so that a burst of keystrokes is checked once.
		if len(queue) == 0 && !s.shutDown {
			s.guard(s.refreshStale)
		}
		select {
		case next, open := <-queue:
			if !open {
				return nil
			}
			s.handle(next)
		case <-poll.C:
			if !s.shutDown {
				s.guard(s.followAll)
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

// read goes on after a malformed message, where the library's own loop would end.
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

// copyOf makes a message outlast the next read, which writes over the buffer that it points into.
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
			result, err = s.call(message.Method(), message.Params())
			return err
		})
		if _, coded := errors.AsType[*jsonrpc2.Error](err); err != nil && !coded {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, report.Plain(err.Error()))
		}
		s.send(jsonrpc2.NewResponse(message.ID(), result, err))
	case *jsonrpc2.Notification:
		s.guard(func() error { return s.notified(message.Method(), message.Params()) })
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

// guard runs work that nobody waits for, and logs its failure.
func (s *server) guard(work func() error) {
	if err := recovered(work); err != nil {
		notify(s, protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: report.Plain(err.Error())})
	}
}

// send ignores a failure: an editor that has gone closes the input too, which ends the server.
func (s *server) send(message jsonrpc2.Message) { _, _ = s.stream.Write(s.ctx, message) }

func notify[P any](s *server, method string, params *P) {
	if encoded, err := protocol.Marshal(params); err == nil {
		s.send(jsonrpc2.NewNotification(method, encoded))
	}
}
