package recipetopology_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipetopology"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipetopology.Rule) }
