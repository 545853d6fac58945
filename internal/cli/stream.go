package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// A stream is standard output or standard error. It keeps its first write error, so that commands need not check every write.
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

// eraseLine moves a terminal's cursor to the start of the line, and clears the line.
const eraseLine = "\r\x1b[K"

// progress returns a function that shows a counter on a terminal, and erases the counter when the work is done.
func (s *stream) progress(verb string) func(done, total int) {
	if !s.isTerminal() {
		return func(int, int) {}
	}
	var shown time.Time
	return func(done, total int) {
		if done == total {
			s.print(eraseLine)
		} else if time.Since(shown) > 50*time.Millisecond {
			shown = time.Now()
			s.print(fmt.Sprintf("%s%s %d of %d", eraseLine, verb, done, total))
		}
	}
}
