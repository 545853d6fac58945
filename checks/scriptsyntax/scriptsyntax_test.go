package scriptsyntax_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/scriptsyntax"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, scriptsyntax.Rule) }
