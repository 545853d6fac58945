package yamldoc

import (
	"errors"
	"strings"
	"sync/atomic"
	"time"

	second "github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// The second parser's time grows faster than its input, so it sees only short texts.
const (
	maxOpinionBytes = 64 << 10
	opinionPatience = time.Second
)

// A consultant asks a second parser where a text goes wrong. That parser also
// refuses sound YAML and accepts broken YAML, and its offsets are unreliable,
// so only a line is taken from it, and only for a text that is known to be broken.
type consultant struct {
	parse    func(text string) error
	patience time.Duration
	// stalled is set once a parse has outlasted the patience. It cannot be stopped, so no other is started.
	stalled atomic.Bool
}

var goccy = consultant{patience: opinionPatience, parse: func(text string) error {
	_, err := second.ParseBytes([]byte(text), 0, second.AllowDuplicateMapKey())
	return err
}}

// faultyLine returns the start of the line that the second parser blames, or -1.
func (c *consultant) faultyLine(text string) int {
	if len(text) > maxOpinionBytes || c.stalled.Load() {
		return -1
	}
	answer := make(chan int, 1)
	go func() {
		line := 0
		defer func() {
			_ = recover() // a panic is no opinion
			answer <- line
		}()
		var placed interface{ GetToken() *token.Token }
		// It miscounts lines after CRLF, and trips over a byte order mark.
		if errors.As(c.parse(strings.ReplaceAll(text[bomLength(text):], "\r\n", "\n")), &placed) {
			line = placed.GetToken().Position.Line
		}
	}()
	select {
	case line := <-answer:
		return startOfLine(text, line)
	case <-time.After(c.patience):
		c.stalled.Store(true)
		return -1
	}
}

// startOfLine returns the offset of a line, counted from 1, or -1 if text has none such.
func startOfLine(text string, line int) int {
	at := 0
	for ; line > 1 && at < len(text); line-- {
		at = nextLine(text, at)
	}
	if line < 1 || at == len(text) {
		return -1
	}
	return at
}
