package concurrencyundocumented_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/concurrencyundocumented"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, concurrencyundocumented.Rule) }
