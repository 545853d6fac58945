package enginedeprecated_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/enginedeprecated"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, enginedeprecated.Rule) }
