package enginesource_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

// verdicts maps a command line to its expected refusals, as in "error --size; warning --ratio".
// Words are separated by single spaces, and ~ is a space within a word.
type verdicts map[string]string

func (want verdicts) check(t *testing.T, v *engine.Vocabulary) {
	t.Helper()
	for line, expected := range want {
		if got := refusalsOf(engine.Server{Engine: v}, commandOf(line)); got != expected {
			t.Errorf("%s:\n got %q\nwant %q", line, got, expected)
		}
	}
}

func commandOf(line string) engine.Command {
	words := []string{"serve", "model"}
	for word := range strings.SplitSeq(line, " ") {
		words = append(words, strings.ReplaceAll(word, "~", " "))
	}
	return engine.ParseCommand(words)
}

// refusalsOf lists the severity and the name of each verdict, other than a deprecation.
func refusalsOf(server engine.Server, command engine.Command) string {
	var all []string
	for _, verdicts := range server.JudgeAll(command) {
		for _, verdict := range verdicts {
			switch {
			case verdict.IsError():
				all = append(all, "error "+verdict.Name)
			case verdict.Status != engine.Deprecated:
				all = append(all, "warning "+verdict.Name)
			}
		}
	}
	return strings.Join(all, "; ")
}

const sglangArguments = "python/sglang/srt/server_args.py"
