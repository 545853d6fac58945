package source

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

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

// These patterns match what git, curl and ssh print. They match fixed phrases only, so a match is safe to show.
var (
	missingRef = regexp.MustCompile(`couldn't find remote ref|not our ref`)
	// refusal matches the failures that a second attempt would only repeat.
	refusal = regexp.MustCompile(`(?i)authentication failed|could not read (username|password)|permission denied|host key verification failed|` +
		`returned error: 40[0-4]|not found|not allowed|does not appear to be a git repository|certificate (problem|verification failed)|bad/illegal format|URL rejected`)
	networkFault = regexp.MustCompile(`(?i)returned error: \d{3}\b|could not resolve (host|proxy)|failed to connect|connection (refused|reset)|timed out|early EOF|hung up`)
)

// reports returns whether err is a failure of git's whose messages match the pattern.
func reports(err error, pattern *regexp.Regexp) bool {
	failure, ok := errors.AsType[gitError](err)
	return ok && pattern.MatchString(failure.stderr)
}

// isRetryable reports whether a second attempt may succeed. A silent source is not asked again, since each attempt costs the time-out.
func isRetryable(err error) bool {
	_, gitFailed := errors.AsType[gitError](err)
	return gitFailed && !reports(err, refusal)
}

// withoutQuotes reduces a failure of git's to a fixed phrase. It is for a URL with credentials, which git, curl, ssh
// and the server may each echo decoded, cut short or mistaken for the host.
func withoutQuotes(err error) error {
	failure, ok := errors.AsType[gitError](err)
	if !ok {
		return err
	}
	cause := cmp.Or(refusal.FindString(failure.stderr), networkFault.FindString(failure.stderr), failure.exit.Error())
	return fmt.Errorf("git failed (%s); its message may quote the URL's credentials, so run git ls-remote on the URL to read it", cause)
}
