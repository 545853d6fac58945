package recipemismatch_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipemismatch"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipemismatch.Rule) }
