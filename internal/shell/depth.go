package shell

import (
	"errors"
	"io"
	"runtime"

	"mvdan.cc/sh/v3/syntax"
)

// Limits on a script's nesting, because the parser and all code that walks its tree recurse once per level.
// Brackets, keywords, operators and pipelines all add levels, so the depth is measured and not predicted from the text.
const (
	maxFrames = 20_000
	maxLevels = 2_000
)

var errTooDeep = errors.New("it is nested too deeply")

// A depthLimiter is a reader that fails once the shell parser's call stack is too deep, which stops the parser.
type depthLimiter struct{ io.Reader }

func (r depthLimiter) Read(buffer []byte) (int, error) {
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	return r.Reader.Read(buffer)
}

func isTooDeep(file *syntax.File) (tooDeep bool) {
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		tooDeep = tooDeep || depth == maxLevels
		if !tooDeep {
			depth++
		}
		return !tooDeep
	})
	return tooDeep
}
