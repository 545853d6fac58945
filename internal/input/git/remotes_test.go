package git

import "testing"

func TestRepositoryIn(t *testing.T) {
	for url, want := range map[string]string{
		"https://github.com/lab/bench":              "lab/bench",
		"https://user:secret@github.com/lab/bench/": "lab/bench",
		"git@github.com:lab/bench.git":              "lab/bench",
		"ssh://git@github.com/lab/bench.git":        "lab/bench",
		"https://github.com.example/lab/bench":      "",
		"https://example.test/github.com/lab/bench": "",
		"https://github.com/lab":                    "",
		"../bench":                                  "",
	} {
		if got := repositoryIn(url); got != want {
			t.Errorf("repositoryIn(%q) = %q, want %q", url, got, want)
		}
	}
}
