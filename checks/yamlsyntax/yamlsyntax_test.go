package yamlsyntax_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/yamlsyntax"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, yamlsyntax.Rule) }
