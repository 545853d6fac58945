package recipevariant_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipevariant"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipevariant.Rule) }
