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

// A safeError is an error whose text is written in this package, and so contains no token or server text and is safe to show.
type safeError string

func (f safeError) Error() string { return string(f) }

const (
	errRateLimited  safeError = "the registry's rate limit is reached (HTTP 429); try again later, or docker login"
	errRedirects    safeError = "the registry redirects too often; check that the address is a registry's"
	errDowngrade    safeError = "the registry redirects from HTTPS to plain HTTP; check that the address is a registry's"
	errTooLarge     safeError = "the registry's answer is larger than 16 MiB; check that the address is a registry's"
	errNoManifest   safeError = "the registry's answer is no image manifest or index; check that the address is a registry's"
	errBadDigest    safeError = "the registry announces a digest that is not a valid sha256 digest; check the registry or mirror"
	errWrongDigest  safeError = "the registry's manifest does not have the digest that was asked for or announced; check the registry or mirror"
	errMissingBuild safeError = "the registry lacks a manifest that the image's index lists; try again later"
	errVanished     safeError = "the registry names a digest for the tag, but has no manifest for it; try again later"
	errNoTagList    safeError = "the registry's answer is no list of tags; check that the address is a registry's"
	errBadLink      safeError = "the registry's link to the next page of tags is not valid; check the registry or mirror"
	errCircle       safeError = "the registry's pages of tags go round in a circle; check the registry or mirror"
)

// failure converts an error to the status and reason of a failed look-up.
// The error's own text is never shown, because it may quote a token or anything else that a server has sent.
func failure(err error, pastLogin bool) lint.Resolution {
	unavailable := func(reason string) lint.Resolution { return lint.Resolution{Status: lint.Unavailable, Reason: reason} }
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		code := refusal.StatusCode
		askedForManifest := pastLogin && refusal.Request != nil && asksForManifest(refusal.Request)
		askedForTags := pastLogin && refusal.Request != nil && asksForTags(refusal.Request)
		switch {
		case code == http.StatusNotFound && askedForTags:
			return lint.Resolution{Status: lint.Absent, Reason: "the registry has no such list of tags (HTTP 404); check the repository's name, or the mirror"}
		case code == http.StatusNotFound && askedForManifest:
			return lint.Resolution{Status: lint.Absent, Reason: "the registry has no such tag or digest"}
		case code == http.StatusUnauthorized, code == http.StatusForbidden:
			reason := fmt.Sprintf("access is denied (HTTP %d), so the repository is private or misspelt; check its name, or docker login", code)
			return lint.Resolution{Status: lint.Denied, Reason: reason}
		case code == http.StatusTooManyRequests:
			return unavailable(errRateLimited.Error())
		default:
			return unavailable(fmt.Sprintf("the registry answered HTTP %d; try again later", code))
		}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return unavailable("the registry's certificate is not trusted; check the host, or set SSL_CERT_FILE")
	}
	if own, ok := errors.AsType[safeError](err); ok {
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

// getMaySucceed reports whether a GET request may succeed after a HEAD request has failed with err.
// Any error that is not a network error counts, because go-containerregistry reports a missing header with an untyped error.
func getMaySucceed(err error) bool {
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		return refusal.StatusCode == http.StatusMethodNotAllowed || refusal.StatusCode == http.StatusNotImplemented
	}
	_, network := errors.AsType[*url.Error](err)
	return !network
}
