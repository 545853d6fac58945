package prlink_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/prlink"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, prlink.Rule) }
