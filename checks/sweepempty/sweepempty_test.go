package sweepempty_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/sweepempty"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, sweepempty.Rule) }
