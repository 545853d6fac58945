package prlinkpending_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/prlinkpending"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, prlinkpending.Rule) }
