package engineargument_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/engineargument"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, engineargument.Rule) }
