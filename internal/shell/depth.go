package shell

import (
	"errors"
	"io"
	"runtime"

	"mvdan.cc/sh/v3/syntax"
)

// The parser, and whatever walks its tree, recurse once for each level of a script. Brackets, keywords, operators
// and pipelines all make levels, so the depth is measured and not predicted from the text.
const (
	maxFrames = 20_000
	maxLevels = 2_000
)

var errTooDeep = errors.New("it is nested too deeply")

// A depthLimiter stops the parser that reads from it once its stack is too deep.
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
