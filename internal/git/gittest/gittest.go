// Package gittest sets up the environment for tests that run git.
package gittest

import (
	"os"
	"path/filepath"
	"strings"
)

// Isolate clears the variables of git, GitHub and pre-commit, so that tests started by a hook or a CI job do not use that job's repository.
func Isolate() {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "GIT") || strings.HasPrefix(name, "PRE_COMMIT") {
			_ = os.Unsetenv(name)
		}
	}
	if dir, err := os.UserCacheDir(); err == nil && os.Getenv("GOCACHE") == "" {
		_ = os.Setenv("GOCACHE", filepath.Join(dir, "go-build")) // Go's build cache must stay usable after XDG_CACHE_HOME changes
	}
	// The user's cache of learnt engines must not affect a test, and no source may be fetched from a real host.
	_ = os.Setenv("XDG_CACHE_HOME", filepath.Join(os.DevNull, "cache"))
	_ = os.Setenv("GIT_ALLOW_PROTOCOL", "file:http")
	for _, setting := range Settings {
		name, value, _ := strings.Cut(setting, "=")
		_ = os.Setenv(name, value)
	}
}

// Settings are environment variables that keep the user's git configuration out of the tests.
var Settings = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}
