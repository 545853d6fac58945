package scriptmissing_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/scriptmissing"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, scriptmissing.Rule) }
