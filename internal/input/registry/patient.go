package registry

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const (
	attempts = 3
	backoff  = 200 * time.Millisecond
)

var errRateLimited = errors.New("the registry's rate limit is reached (HTTP 429); try again later, or docker login")

// A patient transport repeats a request after a server fault, and holds all
// requests to its host back for as long as a Retry-After header asks.
type patient struct {
	next http.RoundTripper

	mu        sync.Mutex
	notBefore time.Time
}

func (p *patient) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	for attempt := 1; ; attempt++ {
		resume := p.holdUntil(time.Time{})
		if !inTime(ctx, resume) {
			return nil, errRateLimited
		}
		if err := sleep(ctx, time.Until(resume)); err != nil {
			return nil, err
		}
		response, err := p.next.RoundTrip(request)
		if err != nil || response.StatusCode != http.StatusTooManyRequests && response.StatusCode < http.StatusInternalServerError {
			return response, err
		}
		wait, told := retryAfter(response.Header.Get("Retry-After"))
		if !told {
			wait = backoff * time.Duration(attempt)
		}
		limited := response.StatusCode == http.StatusTooManyRequests
		if told && limited {
			p.holdUntil(time.Now().Add(wait))
		}
		// A limit that names no end may last for hours, and asking again only uses it up further.
		if attempt == attempts || limited && !told || request.Body != nil || !inTime(ctx, time.Now().Add(wait)) {
			return response, nil
		}
		_ = response.Body.Close() // nothing was read, so nothing can be lost
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// holdUntil extends the pause to at least t, and returns its end.
func (p *patient) holdUntil(t time.Time) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.After(p.notBefore) {
		p.notBefore = t
	}
	return p.notBefore
}

func inTime(ctx context.Context, t time.Time) bool {
	deadline, bounded := ctx.Deadline()
	return !bounded || t.Before(deadline)
}

func retryAfter(header string) (time.Duration, bool) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(header)
	return time.Until(date), err == nil
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
	return ctx.Err()
}
