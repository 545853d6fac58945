package git

import "testing"

func TestAddressesOnGitHub(t *testing.T) {
	for _, url := range []string{
		"https://github.com/lab/bench", "https://user:se/c@ret@github.com/lab/bench/", "http://www.github.com/lab/bench.git/",
		"https://GitHub.com:443/lab/bench", "git://github.com/lab/bench.git", "https://token@github.com/lab/bench",
		"git@github.com:lab/bench.git", "git@github.com:/lab/bench", "github.com:lab/bench", "org-123@github.com:lab/bench.git",
		"ssh://git@github.com/lab/bench.git", "git+ssh://git@github.com:22/lab/bench", "ssh://git@github.com:/lab/bench",
		"ssh://git@ssh.github.com:443/lab/bench.git", "git@ssh.github.com:lab/bench.git", "[git@ssh.github.com:443]:lab/bench.git",
		"git@github.com-work:lab/bench.git", "github_work:lab/bench", "git@work-github.com:lab/bench", "git@work.github.com:lab/bench",
	} {
		if address := parseAddress(url); !address.isGitHub() || address.repository() != "lab/bench" {
			t.Errorf("%s is read as %+v", url, address)
		}
	}
}

func TestOtherAddresses(t *testing.T) {
	for _, url := range []string{
		"https://github.com.example/lab/bench", "https://example.test/github.com/lab/bench", "https://github.com/lab", "../bench",
		"git@github.example.com:lab/bench", "https://notgithub.com/lab/bench", "https://github.com@example.test/lab/bench",
		"https://example.test/x@github.com/lab/bench", "https://github-work/lab/bench", "file:///github.com/lab/bench", "git@work:lab/bench",
	} {
		if address := parseAddress(url); address.isGitHub() && address.repository() != "" {
			t.Errorf("%s is read as %+v", url, address)
		}
	}
}
