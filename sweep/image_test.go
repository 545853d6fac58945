package sweep

import (
	"strings"
	"testing"
)

var digest = "sha256:" + strings.Repeat("ab", 32)

func TestParseImage(t *testing.T) {
	for text, want := range map[string]string{
		"ubuntu":                           "docker.io/library/ubuntu:latest",
		"docker.io/ubuntu:24.04":           "docker.io/library/ubuntu:24.04",
		"registry-1.docker.io#acme/a:v1":   "docker.io/acme/a:v1",
		"nvcr.io#acme/a/b:v1@" + digest:    "nvcr.io/acme/a/b:v1",
		"nvcr.io#acme/a:" + digest:         "nvcr.io/acme/a@" + digest,
		"localhost:5000/a:MiniMax_3.0-rc1": "localhost:5000/a:MiniMax_3.0-rc1",
	} {
		if image, err := ParseImage(text); err != nil || image.Name() != want {
			t.Errorf("%s: got %s, %v; want %s", text, image.Name(), err, want)
		}
	}
	for _, text := range []string{"", "a/b:", "a//b:v1", "#a/b:v1", "nvcr.io/org#a:v1", "user@host.io/a:v1", "a/b:v1 ", "a/b:TBD", "docker://a/b:v1", digest, "a/b@md5:00", "a/../b:v1"} {
		if image, err := ParseImage(text); err == nil {
			t.Errorf("%q is taken as %s", text, image.Name())
		}
	}
}

func FuzzParseImage(f *testing.F) {
	for _, seed := range []string{"nvcr.io#acme/a:v1@" + digest, "a:" + digest, "[::1]:5000/a/b:v1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		image, err := ParseImage(text)
		if err != nil {
			return
		}
		if again, err := ParseImage(image.String()); err != nil || again != image {
			t.Fatalf("%q is written %q, which reads as %+v, %v", text, image, again, err)
		}
		if strings.ContainsAny(image.Registry()+image.Path()+image.Tag, "@#?% \n\\") || strings.Contains(image.Path(), "..") {
			t.Fatalf("%q could steer a request: %+v", text, image)
		}
	})
}
