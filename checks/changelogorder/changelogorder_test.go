package changelogorder_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changelogorder"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, changelogorder.Rule) }
