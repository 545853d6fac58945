package duplicatepoint_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/duplicatepoint"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, duplicatepoint.Rule) }
