package source

import (
	"context"
	"errors"
	"time"
)

// retryWaits are the pauses before the second and the third attempt at a request to a source.
var retryWaits = []time.Duration{500 * time.Millisecond, 2 * time.Second}

// maxFailedRequests is how many requests in a row may fail before a source counts as down.
const maxFailedRequests = 2

// A retrier repeats requests to one source, and stops asking a source that is down.
type retrier struct {
	failedInARow int
	lastFailure  error
}

// do runs a request until it succeeds, is refused, or has used its attempts.
func (r *retrier) do(ctx context.Context, request func() error) error {
	if r.failedInARow >= maxFailedRequests {
		return r.lastFailure
	}
	err := request()
	for _, wait := range retryWaits {
		if !isRetryable(err) {
			break
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(wait):
		}
		err = request()
	}
	if err == nil || errors.Is(err, ErrMissing) {
		r.failedInARow = 0
		return err
	}
	r.failedInARow++
	r.lastFailure = err
	return err
}
