package learn

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sweeplint/sweeplint/internal/input/source"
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

// learn completes what the cache has said about a candidate.
func (r *sourceReader) learn(ctx context.Context, cached Outcome, from candidate) Outcome {
	switch {
	case cached.Commit != "":
		return cached
	case r.place == source.Off:
		return cached.without(Unknown, fmt.Sprintf("the source %s is off; name it with --source %[1]s=URL or under sources in .sweeplint.yaml", r.name))
	}
	r.announce(&cached.Target)
	o := Outcome{Target: cached.Target}
	answer, err := r.find(ctx, from.ref)
	if err != nil {
		return o.without(Failed, r.unreadable(err))
	}
	content, ok := contentSlot(r.name, answer.Commit).load()
	if answer.Problem != "" {
		content.Problem = answer.Problem
	} else if !ok {
		if content, err = readContent(ctx, r.repo, r.name, answer.Commit); err != nil {
			return o.without(Failed, r.unreadable(err))
		}
		err = contentSlot(r.name, answer.Commit).store(content)
	}
	if err == nil {
		err = refSlot(r.name, from.ref).store(answer)
	}
	if err != nil {
		return o.without(Failed, err.Error())
	}
	if o.Commit = answer.Commit; o.Commit != "" {
		o.Origin = from.origin
	}
	return o.with(Learnt, content)
}

func (r *sourceReader) find(ctx context.Context, ref source.Ref) (answer refEntry, err error) {
	if r.repo == nil {
		if r.repo, err = source.Open(ctx, r.place, r.timeout); err != nil {
			return answer, err
		}
	}
	switch answer.Commit, err = r.repo.Find(ctx, ref); {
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
