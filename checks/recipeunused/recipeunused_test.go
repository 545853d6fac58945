package recipeunused_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipeunused"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipeunused.Rule) }
