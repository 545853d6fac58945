package capacity_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/capacity"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, capacity.Rule) }
