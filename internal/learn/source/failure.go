package source

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// A silenceError reports that git printed nothing for the length of the time-out.
type silenceError struct{ timeout time.Duration }

func (e silenceError) Error() string {
	return fmt.Sprintf("it sent nothing for %s; try again, or raise --timeout", e.timeout)
}

// A gitError is a git command that has failed.
type gitError struct {
	stderr string
	exit   error
}

// Error returns git's first error message, without its progress reports.
func (e gitError) Error() string {
	for line := range strings.FieldsFuncSeq(e.stderr, func(r rune) bool { return r == '\n' || r == '\r' }) {
		for _, prefix := range []string{"fatal: ", "error: "} {
			if _, message, ok := strings.Cut(line, prefix); ok {
				return redact.Message(strings.TrimSpace(message))
			}
		}
	}
	return "git ended with " + e.exit.Error()
}

// These patterns match what git, curl and ssh print. A match is a fixed phrase, so it contains no credentials and is safe to show.
var (
	missingRef = memo.Regexp(`couldn't find remote ref|not our ref`)
	// refusal matches the failures that a second attempt would only repeat.
	refusal = memo.Regexp(`(?i)authentication failed|could not read (username|password)|permission denied|host key verification failed|` +
		`returned error: 40[0-4]|not found|not allowed|does not appear to be a git repository|` +
		`certificate (problem|verification failed)|bad/illegal format|URL rejected`)
	networkFault = memo.Regexp(`(?i)returned error: \d{3}\b|could not resolve (host|proxy)|failed to connect|` +
		`connection (refused|reset)|timed out|early EOF|hung up`)
)

// stderrMatches reports whether err is a failed git command whose standard error matches the pattern.
func stderrMatches(err error, pattern *regexp.Regexp) bool {
	failure, ok := errors.AsType[gitError](err)
	return ok && pattern.MatchString(failure.stderr)
}

// isRetryable reports whether a second attempt may succeed. A time-out is not retried, since each attempt would take as long again.
func isRetryable(err error) bool {
	_, gitFailed := errors.AsType[gitError](err)
	return gitFailed && !stderrMatches(err, refusal())
}

// withoutCredentials replaces git's error message with a fixed phrase. Redacting the message is not enough for a URL with
// credentials: git, curl, ssh and the server may each print them decoded, truncated or in place of the host.
func withoutCredentials(err error) error {
	failure, ok := errors.AsType[gitError](err)
	if !ok {
		return err
	}
	cause := cmp.Or(refusal().FindString(failure.stderr), networkFault().FindString(failure.stderr), failure.exit.Error())
	return fmt.Errorf("git failed (%s); its message may quote the URL's credentials, so run git ls-remote on the URL to read it", cause)
}
