package redact

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

func TestURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/a.git":              "https://example.com/a.git",
		"https://bot:p%w^d@example.com:8443/a":   "https://example.com:8443/a",
		"https://token@example.com/a":            "https://example.com/a",
		"https://bot:p/w@d@example.com/a":        "https://example.com/a",
		"https://example.com/a?private_token=pw": "https://example.com/a",
		"https://example.com/a?token=p@w":        "https://***",
		"https://bot:p#w@example.com/a":          "https://***",
		"bot:p://w@example.com:a.git":            "example.com:a.git",
		"bot:pw@mirror.example:5000":             "mirror.example:5000",
	} {
		if got := URL(address); got != want {
			t.Errorf("URL(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestMessage(t *testing.T) {
	for message, want := range map[string]string{
		"could not read Password for 'https://token@example.com': prompts disabled": "could not read Password for 'https://example.com': prompts disabled",
		"unable to access 'https://example.com/a?token=pw/': error 502":             "unable to access 'https://example.com/a': error 502",
		"unable to access 'https://example.com/a/': error 502\nask me@example.com":  "unable to access 'https://example.com/a/': error 502\nask me@example.com",
	} {
		if got := Message(message); got != want {
			t.Errorf("Message(%q) = %q, want %q", message, got, want)
		}
	}
}

func TestNoPartOfAPasswordIsLeft(t *testing.T) {
	proptest.Check(t, func(rt *rapid.T) {
		password := "XX" + rapid.StringMatching(`[ -~]{0,6}`).Draw(rt, "middle") + "XX"
		form := rapid.SampledFrom([]string{"https://bot:PW@host/a", "ssh://PW@host/a", "https://PW:x@host/a?b=c"}).Draw(rt, "form")
		address := strings.Replace(form, "PW", password, 1)
		if got := URL(address) + Message("cannot read '"+address+"': no"); strings.Contains(got, "XX") {
			rt.Fatalf("%q gives %q", address, got)
		}
	})
}
