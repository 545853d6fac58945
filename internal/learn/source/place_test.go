package source

import "testing"

func TestPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.com/a.git": "url", "ssh://example.com/a": "url", "git@example.com:a.git": "url", "file:///a": "url",
		"https://[::1]/a.git": "url", "../engines/a": "folder", "./a:b": "folder", "./a::b": "folder", "off": "folder",
		"": "refused", "--upload-pack=x": "refused", "ftp://example.com/a": "refused", "ext::sh -c x": "refused",
	} {
		got := "folder"
		if place, err := ParsePlace(text); err != nil {
			got = "refused"
		} else if place.isURL() {
			got = "url"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestKeysOfPlaces(t *testing.T) {
	for _, c := range []struct {
		a, b Place
		same bool
	}{
		{"https://bot:old@example.com/a.git", "https://example.com/a/", true},
		{"/engines/b/../a/", "/engines/a", true},
		{"https://example.com/x@a", "https://example.test/y@a", false},
		{"https://example.com/git?repo=a", "https://example.com/git?repo=b", false},
		{"ann@example.com:a", "bob@example.com:a", false},
	} {
		if same := c.a.Key() == c.b.Key(); same != c.same {
			t.Errorf("%s and %s: the same key is %t", c.a.Key(), c.b.Key(), same)
		}
	}
}
