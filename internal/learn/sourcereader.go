package learn

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sweeplint/sweeplint/internal/learn/source"
)

// A sourceReader learns the targets of one source, which it opens when it first needs to.
type sourceReader struct {
	name     string
	place    source.Place
	timeout  time.Duration
	announce func(*Target)
	repo     *source.Repo
}

func (r *sourceReader) close() {
	if r.repo != nil {
		r.repo.Close()
	}
}

// learn returns the outcome for a candidate, and reads the source unless this place's answer is cached.
func (r *sourceReader) learn(ctx context.Context, cache *Cache, t Target, from candidate) Outcome {
	if r.place == source.Off {
		cached := cache.lookupCandidate(t, from)
		if cached.Commit != "" {
			return cached
		}
		return cached.without(Unknown, fmt.Sprintf("the source %s is off; name it with --source %[1]s=URL or under sources in .sweeplint.yaml", r.name))
	}
	slots := cache.refSlots(r.name, from.ref)
	answer, _ := slots.at(r.place.Key()).load()
	o := cache.outcomeOf(t, from, answer)
	if o.Commit != "" && answer.Commit == "" {
		return o // a full ID needs no answer
	}
	if o.Commit == "" {
		r.announce(&t)
		answer, o = r.read(ctx, t, from)
	}
	if o.Status == Failed {
		return o
	}
	// A cached answer is stored too: another place may have been asked since.
	if err := slots.store(r.place.Key(), answer); err != nil {
		return Outcome{Target: t}.without(Failed, err.Error())
	}
	return o
}

// read asks the source for a candidate's commit, and caches what that commit accepts.
func (r *sourceReader) read(ctx context.Context, t Target, from candidate) (refEntry, Outcome) {
	o := Outcome{Target: t}
	answer, err := r.find(ctx, from.ref)
	if err != nil {
		return answer, o.without(Failed, r.unreadable(err))
	}
	if answer.Problem != "" {
		return answer, o.without(Unknown, answer.Problem)
	}
	content, cached := contentSlot(r.name, answer.Commit).load()
	if !cached {
		content, err = readContent(ctx, r.repo, r.name, answer.Commit)
		if err != nil {
			return answer, o.without(Failed, r.unreadable(err))
		}
		if err := contentSlot(r.name, answer.Commit).store(content); err != nil {
			return answer, o.without(Failed, err.Error())
		}
	}
	o.Commit = answer.Commit
	o.Origin = from.origin
	return answer, o.with(Learnt, content)
}

func (r *sourceReader) find(ctx context.Context, ref source.Ref) (refEntry, error) {
	if r.repo == nil {
		repo, err := source.Open(r.place, r.timeout)
		if err != nil {
			return refEntry{}, err
		}
		r.repo = repo
	}
	commit, err := r.repo.Find(ctx, ref)
	answer := refEntry{Place: r.place.String(), Commit: commit}
	switch {
	case errors.Is(err, source.ErrMissing):
		answer.Problem = fmt.Sprintf("%s has no %s; run sweeplint learn --source %s=URL with a repository that has it", r.place, ref, r.name)
	case errors.Is(err, source.ErrAmbiguous):
		answer.Problem = fmt.Sprintf("the %s is ambiguous in %s; give the full ID under engine-commits in .sweeplint.yaml", ref, r.place)
	default:
		return answer, err
	}
	return answer, nil
}

func (r *sourceReader) unreadable(err error) string {
	return fmt.Sprintf("cannot read the source %s at %s: %v", r.name, r.place, err)
}
