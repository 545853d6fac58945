package changeloghistory_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changeloghistory"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, changeloghistory.Rule) }
