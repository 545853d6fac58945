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
		} else if place.IsURL() {
			got = "url"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}
