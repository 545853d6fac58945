package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/sweeplint/sweeplint/lint"
)

// A fault is an error whose text is written here, and so is safe to show.
type fault string

func (f fault) Error() string { return string(f) }

const (
	errRateLimited  fault = "the registry's rate limit is reached (HTTP 429); try again later, or docker login"
	errRedirects    fault = "the registry redirects too often; check that the address is a registry's"
	errDowngrade    fault = "the registry redirects from HTTPS to plain HTTP; check that the address is a registry's"
	errTooLarge     fault = "the registry's answer is larger than 16 MiB; check that the address is a registry's"
	errNoManifest   fault = "the registry's answer is no image manifest or index; check that the address is a registry's"
	errBadDigest    fault = "the registry announces a digest that is not a valid sha256 digest; check the registry or mirror"
	errWrongDigest  fault = "the registry's manifest does not have the digest that was asked for or announced; check the registry or mirror"
	errMissingBuild fault = "the registry lacks a manifest that the image's index lists; try again later"
	errVanished     fault = "the registry names a digest for the tag, but has no manifest for it; try again later"
)

// failure sorts an error into an outcome. Its reason is in our own words, since
// an error's text may quote a token or whatever else a server has sent.
func failure(err error, pastLogin bool) lint.Resolution {
	unavailable := func(reason string) lint.Resolution { return lint.Resolution{Status: lint.Unavailable, Reason: reason} }
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		switch code := refusal.StatusCode; {
		case code == http.StatusNotFound && pastLogin && refusal.Request != nil && asksForManifest(refusal.Request):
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
	if own, ok := errors.AsType[fault](err); ok {
		return unavailable(own.Error())
	}
	_, unreachable := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return unavailable("the registry did not answer in time; try again, or raise --timeout")
	case errors.Is(err, context.Canceled):
		return unavailable("interrupted")
	case isDropped(err):
		return unavailable("the registry keeps dropping the connection; try again later")
	case unreachable:
		return unavailable("the registry cannot be reached; check the network, or pass --mirror")
	}
	return unavailable("the registry's answer is not valid; check that the address is a registry's")
}

// headIsUseless reports whether a GET may succeed where HEAD failed. The
// library reports a missing header with an error of no particular type.
func headIsUseless(err error) bool {
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		return refusal.StatusCode == http.StatusMethodNotAllowed || refusal.StatusCode == http.StatusNotImplemented
	}
	_, network := errors.AsType[*url.Error](err)
	return !network
}
