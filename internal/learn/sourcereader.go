package learn

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/interrupt"
)

// A sourceReader answers the queries for one source, and caches the answers. It is safe for concurrent use.
// The source is opened only for a query that the cache cannot answer.
type sourceReader struct {
	project Project
	name    string
	place   source.Place
	timeout time.Duration

	mu   sync.Mutex
	repo *source.Repo
	// closeRepo deletes the temporary clones. It also runs if a signal ends the program.
	closeRepo func()
}

func (r *sourceReader) open() error {
	if r.repo != nil {
		return nil
	}
	repo, err := source.Open(r.place, r.timeout)
	if err != nil {
		return err
	}
	r.repo = repo
	r.closeRepo = interrupt.Process.BeforeExit(repo.Close)
	return nil
}

func (r *sourceReader) close() {
	if r.repo != nil {
		r.closeRepo()
	}
}

// ask answers a query from the cache if this place has given a final answer. Otherwise it calls announce, and reads the source.
func (r *sourceReader) ask(ctx context.Context, q query, announce func()) result {
	if r.place == source.Off {
		return r.askWhileOff(q)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	slots := r.project.answerSlots(q)
	previous, _ := slots.at(r.place.Key()).load()
	found := r.project.Cache().cachedResult(q, previous)
	isCached := found.answer.Commit != ""
	if isCached && previous.Commit == "" {
		return found // the query is for a full ID, which needs no answer from this place
	}
	if !isCached || previous.MainEnds != "" {
		announce()
		found = r.read(ctx, q)
	}
	if found.status == Failed {
		return found
	}
	// A cached answer is stored again, since a check uses the answer of the repository that was asked last.
	if err := slots.store(r.place.Key(), found.answer); err != nil {
		return failedResult(err)
	}
	return found
}

// askWhileOff answers a query from the cache alone, and otherwise reports that this source is off.
func (r *sourceReader) askWhileOff(q query) result {
	if cached := r.project.Cache().ask(q); cached.answer.Commit != "" {
		return cached
	}
	return result{
		status:      Unknown,
		problem:     fmt.Sprintf("the source %s is off", r.name),
		remedy:      fmt.Sprintf("name it with --source %s=URL or under sources in the target branch's .sweeplint.yaml", r.name),
		sourceIsOff: true,
	}
}

// read asks the source for a query's commits, and caches their content.
func (r *sourceReader) read(ctx context.Context, q query) result {
	found, err := r.find(ctx, q)
	if err != nil {
		return failedResult(r.unreadable(err))
	}
	if found.Problem != "" {
		return missingResult(found)
	}
	content, err := r.content(ctx, q, found.Commit)
	if err != nil {
		return failedResult(err)
	}
	var earlier contentEntry
	if found.Earlier != "" {
		earlier, err = r.content(ctx, q, found.Earlier)
	}
	if err != nil {
		return failedResult(err)
	}
	return foundResult(Learnt, found, content, earlier)
}

// content returns a commit's content from the cache, or else reads and caches the content.
func (r *sourceReader) content(ctx context.Context, q query, commit string) (contentEntry, error) {
	slot := contentSlot(q, commit)
	if content, cached := slot.load(); cached {
		return content, nil
	}
	content, err := readContent(ctx, r.repo, q, commit)
	if err != nil {
		return content, r.unreadable(err)
	}
	return content, slot.store(content)
}

func (r *sourceReader) find(ctx context.Context, q query) (answer, error) {
	if err := r.open(); err != nil {
		return answer{}, err
	}
	if q.day != "" {
		return r.findDay(ctx, q.day)
	}
	commit, err := r.repo.Find(ctx, q.ref)
	found := answer{Place: r.place.String(), Commit: commit}
	switch {
	case errors.Is(err, source.ErrMissing):
		found.Problem = fmt.Sprintf("%s has no %s", r.place, q.ref)
		found.Remedy = otherSourceRemedy(r.name)
	case errors.Is(err, source.ErrAmbiguous):
		found.Problem = fmt.Sprintf("the %s is ambiguous in %s", q.ref, r.place)
		found.Remedy = "write the full ID"
	default:
		return found, err
	}
	return found, nil
}

// maxIdleDays is how long before an image's date a source's main branch may end. A short gap only means
// that nobody pushed. After a longer gap the source counts as a stale copy, which would refuse newer flags.
const maxIdleDays = 60

// findDay returns the main branch's commits at the start of the day before, and at the end of the day after.
func (r *sourceReader) findDay(ctx context.Context, day string) (answer, error) {
	midnight, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return answer{}, err
	}
	period, err := r.repo.MainDuring(ctx, midnight.AddDate(0, 0, -1), midnight.AddDate(0, 0, 2))
	lastDay := period.Last.Date.Format(time.DateOnly)
	isStale := !period.Complete && period.Last.Date.Before(midnight.AddDate(0, 0, -maxIdleDays))
	found := answer{Place: r.place.String()}
	switch {
	case errors.Is(err, source.ErrMissing):
		found.Problem = fmt.Sprintf("%s has no main branch as old as the image's date, %s", r.place, day)
		found.Remedy = otherSourceRemedy(r.name)
	case err != nil:
		return found, err
	case isStale:
		found.Problem = fmt.Sprintf("the main branch of %s ends on %s, long before the image's date, %s", r.place, lastDay, day)
		found.Remedy = "update that source and run sweeplint learn"
	default:
		found.Commit = period.Last.ID
		found.Earlier = period.First.ID
		if !period.Complete {
			found.MainEnds = lastDay
		}
	}
	return found, nil
}

func (r *sourceReader) unreadable(err error) error {
	return fmt.Errorf("cannot read the source %s at %s: %w", r.name, r.place, err)
}
