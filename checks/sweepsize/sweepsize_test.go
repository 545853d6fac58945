package sweepsize_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/sweepsize"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, sweepsize.Rule) }
