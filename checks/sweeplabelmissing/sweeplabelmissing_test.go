package sweeplabelmissing_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/sweeplabel"
	"github.com/sweeplint/sweeplint/checks/sweeplabelmissing"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, sweeplabelmissing.Rule, sweeplabel.Rule) }
