// Package gittest holds what the tests that run git share.
package gittest

import (
	"os"
	"path/filepath"
	"strings"
)

// Isolate keeps a hook or a CI job that runs the tests from steering them into its own repository.
func Isolate() {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "GIT") || strings.HasPrefix(name, "PRE_COMMIT") {
			_ = os.Unsetenv(name)
		}
	}
	if dir, err := os.UserCacheDir(); err == nil && os.Getenv("GOCACHE") == "" {
		_ = os.Setenv("GOCACHE", filepath.Join(dir, "go-build")) // a test that builds keeps Go's cache
	}
	// What the user has learnt must not decide a test, and no source may be fetched from a real host.
	_ = os.Setenv("XDG_CACHE_HOME", filepath.Join(os.DevNull, "cache"))
	_ = os.Setenv("GIT_ALLOW_PROTOCOL", "file:http")
	for _, setting := range Settings {
		name, value, _ := strings.Cut(setting, "=")
		_ = os.Setenv(name, value)
	}
}

// Settings keep the user's own configuration out of the tests.
var Settings = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}
