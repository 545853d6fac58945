package runnerunknown_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/runnerunknown"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, runnerunknown.Rule) }
