package appendonly_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/appendonly"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, appendonly.Rule) }
