package recipereference_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipereference"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipereference.Rule) }
