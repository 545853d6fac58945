package changelogformat_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changelogformat"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, changelogformat.Rule) }
