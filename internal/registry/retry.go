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
	// backoff is the wait after a first fault, and limitBackoff that after a first 429 that names none. Each doubles.
	backoff      = 200 * time.Millisecond
	limitBackoff = time.Second
	// giveUpFor is how long a 429 is taken as final, once waiting has not helped.
	giveUpFor = 10 * time.Second
	// maxBody is four times the size of manifest that registries are asked to accept.
	maxBody = 16 << 20
)

// A retryTransport repeats a request that has met a temporary fault, and holds
// all requests to its host back for as long as a Retry-After header asks.
type retryTransport struct {
	next http.RoundTripper

	// turn is held by the one request that is waiting out a rate limit. It guards gaveUp.
	turn   chan struct{}
	gaveUp time.Time

	mu        sync.Mutex
	notBefore time.Time
}

func newRetryTransport(next http.RoundTripper) *retryTransport {
	return &retryTransport{next: next, turn: make(chan struct{}, 1)}
}

// RoundTrip returns a response whose body is in memory.
func (t *retryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	for attempt := 1; ; attempt++ {
		response, err := t.send(request)
		wait := backoff << (attempt - 1)
		switch {
		case err != nil && !isTemporary(err):
			return nil, err
		case err != nil:
		case !isTemporaryStatus(response.StatusCode):
			return response, nil
		default:
			asked, told := retryAfter(response.Header.Get("Retry-After"))
			limited := response.StatusCode == http.StatusTooManyRequests
			if limited && !told {
				return t.waitOutLimit(request, response)
			}
			// A wait that outlasts the time-out holds nothing back, since the limit may not apply to other requests.
			wait = max(wait, asked)
			if limited && inTime(ctx, time.Now().Add(wait)) {
				t.holdUntil(time.Now().Add(wait))
			}
		}
		if attempt == attempts || !inTime(ctx, time.Now().Add(wait)) {
			return response, err
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// waitOutLimit repeats a request after a 429 that names no end. Requests take turns, since the limit may be
// one a second. It may also last for hours, so once one request has waited in vain, those behind it do not.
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
		if !inTime(ctx, time.Now().Add(wait)) {
			return refusal, nil
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
		response, err := t.send(request)
		if err != nil && !isTemporary(err) || err == nil && !isTemporaryStatus(response.StatusCode) {
			return response, err
		}
	}
	t.gaveUp = time.Now()
	return refusal, nil
}

// send makes one attempt. It reads the whole body, so that a connection that drops midway fails the attempt.
func (t *retryTransport) send(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if err := sleep(ctx, time.Until(t.holdUntil(time.Time{}))); err != nil {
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
	_ = response.Body.Close() // reading has reported any fault
	switch {
	case response.StatusCode != http.StatusOK:
		body = nil // only the status counts, and the library would fail on a long error page
	case err != nil:
		return nil, err
	case len(body) > maxBody:
		return nil, errTooLarge
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// statusClientClosed is what nginx answers when a proxy in front of it has hung up.
const statusClientClosed = 499

func isTemporaryStatus(code int) bool {
	return code == http.StatusRequestTimeout || code == http.StatusTooManyRequests || code >= statusClientClosed && code != http.StatusNotImplemented
}

func isTemporary(err error) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.IsTemporary || lookup.IsTimeout
	}
	network, ok := errors.AsType[net.Error](err)
	return isDropped(err) || ok && network.Timeout()
}

func isDropped(err error) bool {
	for _, cause := range []error{io.EOF, io.ErrUnexpectedEOF, syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE, net.ErrClosed} {
		if errors.Is(err, cause) {
			return true
		}
	}
	// net/http exports no errors for these.
	for _, text := range []string{"stream error:", "GOAWAY", "client connection lost", "server closed idle connection"} {
		if strings.Contains(err.Error(), text) {
			return true
		}
	}
	return false
}

// holdUntil extends the pause to at least end, and returns its end.
func (t *retryTransport) holdUntil(end time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if end.After(t.notBefore) {
		t.notBefore = end
	}
	return t.notBefore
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
