package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/sweeplint/sweeplint/lint"
)

// failure sorts an error into an outcome. Its reason is in our own words, since
// an error's text may quote a token or whatever else a server has sent.
func failure(err error, pastLogin bool) lint.Resolution {
	unavailable := func(reason string) lint.Resolution { return lint.Resolution{Status: lint.Unavailable, Reason: reason} }
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		switch code := refusal.StatusCode; {
		case code == http.StatusNotFound && pastLogin && refusal.Request != nil && strings.Contains(refusal.Request.URL.Path, "/manifests/"):
			return lint.Resolution{Status: lint.Absent, Reason: "the registry has no such tag or digest"}
		case code == http.StatusUnauthorized, code == http.StatusForbidden:
			return lint.Resolution{Status: lint.Denied, Reason: fmt.Sprintf("access is denied (HTTP %d), so the repository is private or misspelt; check its name, or docker login", code)}
		case code == http.StatusTooManyRequests:
			return unavailable(errRateLimited.Error())
		default:
			return unavailable(fmt.Sprintf("the registry answered HTTP %d; try again later", code))
		}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return unavailable("the registry's certificate is not trusted; check the host, or set SSL_CERT_FILE")
	}
	_, unreachable := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, errRateLimited):
		return unavailable(errRateLimited.Error())
	case errors.Is(err, context.DeadlineExceeded):
		return unavailable("the registry did not answer in time; try again, or raise --timeout")
	case errors.Is(err, context.Canceled):
		return unavailable("interrupted")
	case unreachable:
		return unavailable("the registry cannot be reached; check the network, or pass --mirror")
	}
	return unavailable("the registry's answer is not valid; check that the address is a registry's")
}

// headIsUseless reports whether a GET may succeed where HEAD failed. The
// library reports a missing header with an error of no particular type.
func headIsUseless(err error) bool {
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		return refusal.StatusCode == http.StatusMethodNotAllowed
	}
	_, network := errors.AsType[*url.Error](err)
	return !network
}
