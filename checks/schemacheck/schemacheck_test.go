package schemacheck_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/schemacheck"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, schemacheck.Rule) }
