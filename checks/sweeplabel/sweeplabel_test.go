package sweeplabel_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/sweeplabel"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, sweeplabel.Rule) }
