package registry

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	attempts = 3
	// backoff is the wait after a request's first failure. limitBackoff is the wait after a first HTTP 429 without Retry-After. Both double with each retry.
	backoff      = 200 * time.Millisecond
	limitBackoff = time.Second
	// giveUpFor is how long further HTTP 429 answers are not retried, after retrying one request has not helped.
	giveUpFor = 10 * time.Second
	// maxBody limits a response's size. It is four times the manifest size that the OCI specification asks registries to accept.
	maxBody = 16 << 20
)

// A retryTransport retries a request after a temporary failure.
// When a registry answers HTTP 429 with a Retry-After header, all requests to that registry wait for the stated time.
type retryTransport struct {
	next http.RoundTripper

	// turn is a lock that is held by the single request that is waiting for a rate limit to end. The lock also guards gaveUp.
	turn   chan struct{}
	gaveUp time.Time

	mu        sync.Mutex
	notBefore time.Time
}

func newRetryTransport(next http.RoundTripper) *retryTransport {
	return &retryTransport{next: next, turn: make(chan struct{}, 1)}
}

// RoundTrip sends a request, with retries, and returns a response whose body has been read into memory.
func (t *retryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	for attempt := 1; ; attempt++ {
		response, err := t.send(request)
		wait := backoff << (attempt - 1)
		if !isWorthRetrying(response, err) {
			return response, err
		}
		if err == nil {
			asked, hasRetryAfter := retryAfter(response.Header.Get("Retry-After"))
			limited := response.StatusCode == http.StatusTooManyRequests
			if limited && !hasRetryAfter {
				return t.waitOutLimit(request, response)
			}
			// If Retry-After ends after the time-out, other requests are not paused, because the rate limit may not apply to them.
			wait = max(wait, asked)
			if limited && beforeDeadline(ctx, time.Now().Add(wait)) {
				t.pauseUntil(time.Now().Add(wait))
			}
		}
		if attempt == attempts || !beforeDeadline(ctx, time.Now().Add(wait)) {
			return response, err
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// waitOutLimit retries a request after an HTTP 429 without Retry-After. Requests retry one at a time, because the limit may be one request
// per second. The limit may also last for hours, so after one request has retried in vain, the waiting requests fail at once.
func (t *retryTransport) waitOutLimit(request *http.Request, refusal *http.Response) (*http.Response, error) {
	ctx := request.Context()
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return refusal, nil
	}
	if time.Since(t.gaveUp) < giveUpFor {
		return refusal, nil
	}
	for retry := range attempts - 1 {
		wait := limitBackoff << retry
		if !beforeDeadline(ctx, time.Now().Add(wait)) {
			return refusal, nil
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
		response, err := t.send(request)
		if !isWorthRetrying(response, err) {
			return response, err
		}
	}
	t.gaveUp = time.Now()
	return refusal, nil
}

// send makes one attempt at a request. It reads the whole response body, so that a connection that drops midway counts as a failed attempt.
func (t *retryTransport) send(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if err := sleep(ctx, time.Until(t.pauseUntil(time.Time{}))); err != nil {
		return nil, err
	}
	if request.GetBody != nil {
		body, err := request.GetBody()
		if err != nil {
			return nil, err
		}
		request = request.Clone(ctx)
		request.Body = body
	}
	response, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	_ = response.Body.Close() // any error has already been reported by reading the body
	switch {
	case response.StatusCode != http.StatusOK:
		body = nil // only an error's status is used, and go-containerregistry would fail on a long error page
	case err != nil:
		return nil, err
	case len(body) > maxBody:
		return nil, errTooLarge
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

func isWorthRetrying(response *http.Response, err error) bool {
	if err != nil {
		return isTemporary(err)
	}
	return isTemporaryStatus(response.StatusCode)
}

// statusClientClosed is the HTTP status that nginx answers when a proxy in front of nginx has closed the connection.
const statusClientClosed = 499

func isTemporaryStatus(code int) bool {
	isServerFailure := code >= statusClientClosed && code != http.StatusNotImplemented
	return isServerFailure || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests
}

func isTemporary(err error) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.IsTemporary || lookup.IsTimeout
	}
	network, ok := errors.AsType[net.Error](err)
	timedOut := ok && network.Timeout()
	return timedOut || isDropped(err)
}

func isDropped(err error) bool {
	for _, cause := range []error{io.EOF, io.ErrUnexpectedEOF, syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE, net.ErrClosed} {
		if errors.Is(err, cause) {
			return true
		}
	}
	// net/http has no exported error values for these ways of losing a connection, so the message is matched.
	for _, text := range []string{"stream error:", "GOAWAY", "client connection lost", "server closed idle connection"} {
		if strings.Contains(err.Error(), text) {
			return true
		}
	}
	return false
}

// pauseUntil pauses all requests to the registry until at least end, and returns the time at which the pause ends.
func (t *retryTransport) pauseUntil(end time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if end.After(t.notBefore) {
		t.notBefore = end
	}
	return t.notBefore
}

func beforeDeadline(ctx context.Context, t time.Time) bool {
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
