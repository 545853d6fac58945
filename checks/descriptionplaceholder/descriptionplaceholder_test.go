package descriptionplaceholder_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/descriptionplaceholder"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, descriptionplaceholder.Rule) }
