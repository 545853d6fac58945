package imageref_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/sweep/imageref"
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
		if image, err := imageref.Parse(text); err != nil || image.Name() != want {
			t.Errorf("%s: got %s, %v; want %s", text, image.Name(), err, want)
		}
	}
	for _, text := range []string{
		"", "a/b:", "a//b:v1", "#a/b:v1", "nvcr.io/org#a:v1", "user@host.io/a:v1", "a/b:v1 ", "a/b:TBD",
		"docker://a/b:v1", digest, "a/b@md5:00", "a/../b:v1",
	} {
		if image, err := imageref.Parse(text); err == nil {
			t.Errorf("%q is taken as %s", text, image.Name())
		}
	}
}

func FuzzParseImage(f *testing.F) {
	for _, seed := range []string{"nvcr.io#acme/a:v1@" + digest, "a:" + digest, "[::1]:5000/a/b:v1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		image, err := imageref.Parse(text)
		if err != nil {
			return
		}
		if again, err := imageref.Parse(image.String()); err != nil || again != image {
			t.Fatalf("%q is written %q, which reads as %+v, %v", text, image, again, err)
		}
		if strings.ContainsAny(image.Registry()+image.Path()+image.Tag, "@#?% \n\\") || strings.Contains(image.Path(), "..") {
			t.Fatalf("%q could steer a request: %+v", text, image)
		}
	})
}

func TestWhyTextIsNoImage(t *testing.T) {
	const (
		file       = "it is a file on one cluster, which nobody else can pull"
		noRepo     = "it looks like a tag or digest without its repository"
		badDigest  = "its digest is not sha256: followed by 64 lower-case hex digits"
		badTag     = " is not 1 to 128 letters, digits, dots, dashes and underscores"
		badRepo    = " is not made of lower-case letters and digits, joined by . _ - or /"
		acceptable = ""
	)
	long := strings.Repeat("a", 256)
	for _, c := range []struct{ text, want string }{
		{"", "it is empty"},
		{"a.sqsh", file}, {"a.sif", file}, {"/a", file}, {"./a", file}, {"~/a", file},
		{"docker://a", "it starts with a URL scheme, which the launcher adds itself"},
		{"TODO", "it is a placeholder"}, {"a/b:xxx", "it is a placeholder"},
		{"v1.2", noRepo}, {digest, noRepo}, {"a/v1.2", acceptable},
		{"a@" + digest + "0", badDigest}, {"a@" + digest[:70] + "G", badDigest}, {"a@" + digest[7:], badDigest}, {"a:sha256:00", badDigest},
		{"#a", `"" is not a registry host`}, {"a_b.io/c", `"a_b.io" is not a registry host`}, {"a.io:x/c", `"a.io:x" is not a registry host`},
		{"a:.v", `the tag ".v"` + badTag}, {"a:-v", `the tag "-v"` + badTag}, {"a:v+1", `the tag "v+1"` + badTag},
		{"a:" + long[:129], `the tag "` + long[:129] + `"` + badTag}, {"a:" + long[:128], acceptable}, {"a:v", acceptable},
		{"A/b", `the repository "A/b"` + badRepo}, {"a/b-", `the repository "a/b-"` + badRepo}, {"a/b..c", `the repository "a/b..c"` + badRepo},
		{long, `the repository "` + long + `"` + badRepo}, {long[:255], acceptable},
	} {
		var got string
		if _, err := imageref.Parse(c.text); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestImageKeepsItsSpelling(t *testing.T) {
	for text, want := range map[string]imageref.Image{
		"acme/a":                      {Repository: "acme/a"},
		"localhost/a":                 {Host: "localhost", Repository: "a"},
		"Reg.io#acme/a:v1":            {Host: "Reg.io", Repository: "acme/a", Tag: "v1", Enroot: true},
		"reg:5000/a:v1@" + digest:     {Host: "reg:5000", Repository: "a", Tag: "v1", Digest: digest},
		"index.docker.io/a@" + digest: {Host: "index.docker.io", Repository: "a", Digest: digest},
	} {
		if got, err := imageref.Parse(text); err != nil || got != want || got.String() != text {
			t.Errorf("%s reads as %#v, %v, and is written %s", text, got, err, got)
		}
	}
}

func TestWhichTagsFloat(t *testing.T) {
	for tag, want := range map[string]bool{
		"": true, "Latest": true, "nightly": true, "dev": true, "main": true, "rocm-latest": true,
		"v1": false, "nightly-0a1b": false,
	} {
		if got := (imageref.Image{Repository: "a", Tag: tag}).Floats(); got != want {
			t.Errorf("%q floats: %t", tag, got)
		}
	}
}

func TestWhenImagesAreTheSame(t *testing.T) {
	parse := func(text string) imageref.Image {
		image, err := imageref.Parse(strings.NewReplacer("ONE", digest, "TWO", "sha256:"+strings.Repeat("2", 64)).Replace(text))
		if err != nil {
			t.Fatal(err)
		}
		return image
	}
	for _, c := range []struct {
		a, b            string
		same, sameBuild bool
	}{
		{"a", "INDEX.docker.io#library/a:latest", true, true},
		{"a:v1", "a:v2", false, false},
		{"a:v1", "a:v1@ONE", true, true},
		{"a:v1", "a:v2@ONE", false, false},
		{"a:v1@ONE", "b:v2@ONE", true, true},
		{"a:v1@ONE", "a:v1@TWO", false, false},
		{"a:v1", "a@ONE", true, false},
		{"a:v1", "b@ONE", false, false},
		{"acme/a:v1", "reg.io/acme/a@ONE", false, false},
	} {
		for _, pair := range [][2]imageref.Image{{parse(c.a), parse(c.b)}, {parse(c.b), parse(c.a)}} {
			same := pair[0].Same(pair[1])
			sameBuild := pair[0].SameBuild(pair[1])
			if same != c.same || sameBuild != c.sameBuild {
				t.Errorf("%s and %s: same %t, same build %t", pair[0], pair[1], same, sameBuild)
			}
		}
	}
}
