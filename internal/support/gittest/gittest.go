// Package gittest holds what the tests that run git share.
package gittest

import (
	"os"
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
