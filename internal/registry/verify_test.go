package registry

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestRedirectToPlainHTTPIsRefused(t *testing.T) {
	var reached atomic.Bool
	plain := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer plain.Close()
	secure := httptest.NewTLSServer(http.RedirectHandler(plain.URL, http.StatusFound))
	defer secure.Close()
	client := http.Client{Transport: verifyingTransport{secure.Client().Transport}}
	response, err := client.Get(secure.URL + "/v2/")
	if err == nil {
		_ = response.Body.Close()
	}
	if !errors.Is(err, errDowngrade) || reached.Load() {
		t.Errorf("got %v, and reached is %v", err, reached.Load())
	}
}
