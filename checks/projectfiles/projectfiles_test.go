package projectfiles_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/projectfiles"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, projectfiles.Rule) }
