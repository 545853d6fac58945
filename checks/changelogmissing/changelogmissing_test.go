package changelogmissing_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changelogmissing"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, changelogmissing.Rule) }
