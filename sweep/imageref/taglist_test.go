package imageref

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

func TestReleasesAreOrderedByTheirNumbers(t *testing.T) {
	ascending := strings.Fields(`0.5.1-rc0.pre1 0.5.1-rc0.pre3 0.5.1rc0 v0.9.0 v0.9.0.1 v0.9.2 v0.9.10 v0.10.0 1.3.0-dev.2 1.3.0-dev.10 1.3.0a1 1.3.0b1
		1.3.0rc9 1.3.0rc14.dev202701020000 1.3.0rc14 1.3.0rc14.post1 1.3.0rc14.post10 1.3.0-rc.15 1.3 1.3.0.post1.dev1 1.3.0.post1 1.3.1`)
	for i, a := range ascending {
		for j, b := range ascending {
			if got := ParseTag(a).Compare(ParseTag(b)); cmp.Compare(got, 0) != cmp.Compare(i, j) {
				t.Errorf("%s against %s gives %d", a, b, got)
			}
		}
	}
}

func TestCompareAcrossFamilies(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"v0.6.0-cu130", "v0.7.0", -1},
		{"v0.6.0-rocm720-mi35x", "v0.7.0-rocm720-mi35x-20270102", -1},
		{"v0.7.0-rocm720-mi35x", "v0.7.0-rocm720-mi35x-20270102", 0},
		{"nightly-dev-20270103-b123456", "nightly-dev-cu13-20270102-c123456", 1},
		{"v0.7.0", "nightly-dev-20270102-b123456", 0},
		{"nightly-b123456", "nightly-c123456", 0},
		{"demo-model-20270102", "demo-model-20270103", 0},
	} {
		if got := ParseTag(c.a).Compare(ParseTag(c.b)); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestNewest(t *testing.T) {
	for _, c := range []struct{ current, listed, want string }{
		{"v0.6.2-cu130", "v0.6.10-cu130 v0.6.9-cu130 v0.8.0 v0.8.0-cu129 v0.8.0-cu130-runtime latest-cu130", "v0.6.10-cu130"},
		{"v0.6.2", "v0.6.2.post1 v0.7.0rc1 v0.7.0.dev1 v0.7.0-cu130 v0.7.0.sig v0.7.0-20270102", "v0.6.2.post1"},
		{"v0.6.2", "v0.6.1 v0.6.2 0.6.2 v0.6.2.0", ""},
		{"v0.6.2-cu130-amd64", "v0.7.0-amd64-cu130", "v0.7.0-amd64-cu130"},
		{"v1.2.5", "1.3.0 v1.3 v1.3.0", "v1.3.0"},
		{"2.1.0rc9", "2.1.0rc10 2.2.0rc0.dev202701020000 2.2.0b1", "2.1.0rc10"},
		{"2.1.0rc9", "2.1.0rc10.post1 2.1.0", "2.1.0"},
		{"2.1.0rc0.dev202701020000", "2.1.0rc0.dev202701030000 2.0.0", "2.1.0rc0.dev202701030000"},
		{"2.1.0-dev.3-cuda13", "2.1.0-dev.10-cuda13 2.2.0-dev.1 2.2.0-demo-dev.1-cuda13", "2.1.0-dev.10-cuda13"},
		{"2.1.0-demo-v4-dev.1", "2.1.0-demo-v4-dev.2 2.2.0-other-dev.1 2.2.0", "2.1.0-demo-v4-dev.2"},
		{"2.1.0", "2.2.0-demo-dev.1 2.2.0-dev.1", ""},
		{
			"v0.6.1-rocm720-mi35x-20270102",
			"v0.6.2rc0-rocm720-mi35x-20270110 v0.6.3-rocm720-mi35x-20270105 v0.6.3-rocm700-mi35x-20270120 v0.7.0-rocm720-mi35x v0.6.3-rocm720-mi35x-20279999",
			"v0.6.2rc0-rocm720-mi35x-20270110",
		},
		{
			"nightly-dev-20270102-b123456",
			"nightly-dev-20270103-20123456 nightly-dev-cu12-20270104-c123456 nightly-20270105-c123456",
			"nightly-dev-20270103-20123456",
		},
		{"nightly-dev-20270102-b123456", "nightly-dev-20270102-c123456", ""},
		{"nightly_202701021030", "nightly_202701020930 nightly_202701021130 nightly_202701031130-demo", "nightly_202701021130"},
		{"nightly-b123456", "nightly-c123456", ""},
		{"demo-model-20270102", "demo-model-20270103", ""},
		{"rocm7.2_ubuntu24.04_atom0.1.3", "rocm7.2_ubuntu24.04_atom0.1.4", ""},
		{"v1.0", "v1.1\x1b[2J v1.2/x v99999999999999999999.0", ""},
	} {
		listed := strings.Fields(c.listed)
		for range 2 {
			if got := NewTagList(listed).Newest(ParseTag(c.current)); got != c.want {
				t.Errorf("%+v: got %q", c, got)
			}
			slices.Reverse(listed)
		}
	}
}

func TestNewerInOtherBuild(t *testing.T) {
	for _, c := range []struct{ current, listed, want string }{
		{"v0.6.0-cu130", "v0.6.0 v0.8.0 v0.8.0-cu129 v0.8.0-aarch64 v0.9.0rc1 v0.9.0-rocm720-mi30x v0.9.0-demo", "v0.8.0"},
		{"v0.6.0-cu130", "v0.8.0 v0.8.0-cu130", ""},
		{"v0.6.0-cu130", "v0.6.0 nightly-dev-20270102-b123456", ""},
		{"v0.6.0-rocm700-mi30x", "v0.9.0 v0.8.0-rocm720-mi35x v0.7.0-rocm720-mi30x", "v0.7.0-rocm720-mi30x"},
		{"v0.6.0", "v0.7.0-`id`", ""},
		{"nightly-dev-20270102-b123456", "v0.9.0", ""},
	} {
		image := Image{Repository: "acme/serve", Tag: c.current}
		if got := NewTagList(strings.Fields(c.listed)).NewerInOtherBuild(image); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestMovingTag(t *testing.T) {
	for text, want := range map[string]string{
		"nightly-b123456":                    "nightly",
		"cu134-nightly-b123456":              "cu134-nightly",
		"nightly-b123456-aarch64":            "nightly-aarch64",
		"nightly-" + strings.Repeat("1", 40): "nightly",
		"base-nightly-b123456":               "",
		"v0.6.0-b123456":                     "",
		"b123456":                            "",
		"nightly-20270102-b123456":           "",
	} {
		if got := ParseTag(text).MovingTag(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
