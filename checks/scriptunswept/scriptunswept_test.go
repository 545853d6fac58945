package scriptunswept_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/scriptunswept"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, scriptunswept.Rule) }
