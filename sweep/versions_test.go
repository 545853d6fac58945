package sweep

import "testing"

func TestVersionFollowsTag(t *testing.T) {
	const stays = "(stays)"
	for _, c := range []struct{ version, oldTag, newTag, want string }{
		{"0.5.17", "v0.5.17", "v0.5.18", "0.5.18"},
		{"v0.5.17", "0.5.17-cu130", "0.5.18.post1-cu130", "v0.5.18.post1"},
		{"0.5.17-cu130", "v0.5.17-cu130", "v0.5.18-cu130", "0.5.18-cu130"},
		{"v1.3.0-dev.1", "1.3.0-dev.1-cuda13", "1.4.0-dev.2-cuda13", "v1.4.0-dev.2"},
		{"v1.3.0-dev.1", "1.3.0-dev.1-cuda13", "1.4.0", "v1.4.0"},
		{"v1.3.0-dev.1", "1.3.0-dev.1-cuda13", "1.4.0-dev.2-cuda14", ""},
		{"0.5.17", "v0.5.17-cu130", "nightly-77e01b2bb-cu130", ""},
		{"0.5.17", "v0.5.17", "nightly-77e01b2bb", "nightly-77e01b2bb"},
		{"1.3.0rc18", "1.3.0rc18", "1.3.0rc24", "1.3.0rc24"},
		{"nightly-20260805-211ee642", "nightly-20260805-211ee642", "nightly-20260901-aa1ee642", "nightly-20260901-aa1ee642"},
		{"13c59a3", "nightly-13c59a3aa", "nightly-20260901-77e01b2bb", "77e01b2"},
		{"13c59a3", "nightly-13c59a3aa", "v0.27.0", "0.27.0"},
		{"0.5.17", "v0.5.17-cu130", "nightly-77e01b2bb", ""},
		{"0.5.17", "v0.5.17", "latest", ""},
		{"0.5.17", "v0.5.17-cu130", "rocm7.x-.5-0.6.0", "0.6.0"},
		{"0.5.17", "v0.5.17-cu130", "20260901-0.6.0", "0.6.0"},
		{"13c59a3aabb", "nightly-13c59a3aa", "nightly-77e01b2bb", "77e01b2bb"},
		{"13c59", "nightly-13c59a3aa", "nightly-77e01b2bb", stays},
		{"13c59a3", "v0.5.17", "v0.5.18", stays},
		{"0.5.1", "v0.5.17", "v0.5.18", stays},
		{"1.3.0", "1.3.0rc18", "1.3.0rc24", stays},
		{"dev", "dev", "v1.0", stays},
		{"", "", "v1.0", stays},
	} {
		got := stays
		if (Image{Tag: c.oldTag}).holdsVersion(c.version) {
			got = followVersion(c.version, c.oldTag, c.newTag)
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
