package source

import "testing"

func TestCompareURL(t *testing.T) {
	const page = "https://github.com/acme/serve/compare/1a...2b"
	for place, want := range map[Place]string{
		"https://github.com/acme/serve.git":          page,
		"https://robot:s3cret@github.com/acme/serve": page,
		"git@github.com:acme/serve.git":              page,
		"ssh://git@github.com/acme/serve/":           page,
		"https://git.example/github.com/acme/serve":  "",
		"https://github.com.example/acme/serve":      "",
		"github.com/acme/serve":                      "",
	} {
		if got := place.CompareURL("1a", "2b"); got != want {
			t.Errorf("%s: got %q, want %q", place, got, want)
		}
	}
}
