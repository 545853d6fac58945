package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// A stream remembers its first write error, so that commands need not check each write.
type stream struct {
	to  io.Writer
	err error
}

func (s *stream) Write(data []byte) (int, error) {
	if s.err == nil {
		_, s.err = s.to.Write(data)
	}
	return len(data), nil
}

func (s *stream) print(text string) { _, _ = s.Write([]byte(text)) }

func (s *stream) isTerminal() bool {
	file, ok := s.to.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (s *stream) wantsColor() bool { return s.isTerminal() && os.Getenv("NO_COLOR") == "" }

// progress returns a counter that is shown on a terminal, and wiped when it is full.
func (s *stream) progress(verb string) func(done, total int) {
	if !s.isTerminal() {
		return func(int, int) {}
	}
	const wipe = "\r\x1b[K"
	var shown time.Time
	return func(done, total int) {
		if done == total {
			s.print(wipe)
		} else if time.Since(shown) > 50*time.Millisecond {
			shown = time.Now()
			s.print(fmt.Sprintf("%s%s %d of %d", wipe, verb, done, total))
		}
	}
}
