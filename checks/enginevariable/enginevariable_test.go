package enginevariable_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/enginevariable"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, enginevariable.Rule) }
