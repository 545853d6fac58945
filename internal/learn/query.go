package learn

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/learn/source"
)

// A query asks a source for the content of one commit, or for the content of its main branch around a day.
type query struct {
	source string
	// A query has either a ref or a day. The day is written YYYY-MM-DD.
	ref source.Ref
	day string
	// pinsOnly asks Dynamo's source only for the engine versions that Dynamo pins.
	pinsOnly bool
	// submodule is a folder of the linted repository that may have the commit.
	submodule string
}

// String returns "tag v1.2", "commit 1a2b3c4" or "main around 2026-07-30".
func (q query) String() string {
	if q.day != "" {
		return "main around " + q.day
	}
	return q.ref.String()
}

// An answer is the cached reply of one source to a query: which commit a tag, an abbreviated ID or a day means there.
type answer struct {
	// Place is the source's URL or folder, without credentials.
	Place  string
	Commit string
	// Earlier is set for a query by day. It is the main branch's commit a day before, while Commit is a day after.
	Earlier string
	// MainEnds is the day of the main branch's last commit, if the branch ends before the day after is over. Such an answer is not final.
	MainEnds string
	// Problem says why there is no commit, and Remedy what would help. Checks report both, and learn always asks again.
	Problem, Remedy string
}

// A result is the outcome of one query.
type result struct {
	status Status
	answer answer
	// content is read from the answer's Commit, and earlier from the answer's Earlier.
	content, earlier contentEntry
	// problem and remedy are set unless the status is Learnt or Cached. The remedy may be empty.
	problem, remedy string
	sourceIsOff     bool
}

// A queryFunc answers a query, from the cache alone or from the source.
type queryFunc func(query) result

// foundResult returns the result for commits whose content was read. A commit whose definitions could not be read is Unknown.
func foundResult(status Status, found answer, content, earlier contentEntry) result {
	r := result{status: status, answer: found, content: content, earlier: earlier}
	for _, entry := range []contentEntry{earlier, content} {
		if entry.Problem != "" {
			r.status = Unknown
			r.problem = entry.Problem
		}
	}
	return r
}

// missingResult returns the result for an answer that has no commit.
func missingResult(missing answer) result {
	return result{status: Unknown, answer: missing, problem: missing.Problem, remedy: missing.Remedy}
}

func failedResult(err error) result { return result{status: Failed, problem: err.Error()} }

// otherSourceRemedy says how to use another repository. CI has no --source, and reads the setting from the target branch only.
func otherSourceRemedy(name string) string {
	return fmt.Sprintf("run sweeplint learn --source %s=URL with a repository that has it (for CI, set sources in the target branch's .sweeplint.yaml)", name)
}
