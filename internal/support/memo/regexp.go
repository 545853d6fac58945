package memo

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on first use, which keeps the program's start fast.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
