package descriptionconcurrency_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/descriptionconcurrency"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, descriptionconcurrency.Rule) }
